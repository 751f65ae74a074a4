import type { Claim, HitResult } from "../../protocol/messages.ts";
import { clamp, distance, nearestOnDisc, type Point } from "../../shared/geometry.ts";
import { Trajectory, roundUp } from "../../shared/trajectory.ts";
import { timer } from "../core/timer.ts";
import type { World } from "../core/world.ts";
import { resultOf } from "../damage/outcomes.ts";
import type { Body } from "../units/body.ts";
import { hitBody } from "./hits.ts";
import { isValidTarget, land, type ActiveProjectile } from "./projectile.ts";
import { flyOnServer } from "./sweep.ts";

/** A claim may be off by this much flight, on top of the target's radius. */
const SLACK_MS = 50;
/** For this long after a projectile expires, a claim is told so, rather than that it is unknown. */
const REMEMBER_MS = 5000;

/** A projectile whose hits a client confirms. The record outlives it, to answer repeated and late claims. */
export interface ClaimRecord {
  readonly projectile: ActiveProjectile;
  readonly expiresAt: number;
  /** By target id. */
  readonly accepted: Map<string, HitResult>;
}

export type Rejection =
  "unknown-projectile" | "not-owner" | "invalid-target" | "too-early" | "off-path" | "blocked" | "expired";

export function awaitClaims(world: World, projectile: ActiveProjectile): void {
  const { id } = projectile;
  const expiresAt = roundUp(projectile.trajectory.spentAt + world.host!.maxRewindMs);
  world.claims.set(id, { projectile, expiresAt, accepted: new Map() });
  world.agenda.schedule(timer("claimExpiry", projectile, id), expiresAt);
  world.agenda.schedule(timer("claimForgetting", id, id), expiresAt + REMEMBER_MS);
}

export function expireUnclaimed(world: World, projectile: ActiveProjectile): void {
  if (projectile.landed || world.swept.has(projectile)) return;
  land(world, projectile, projectile.tipAt(world.now), "unconfirmed");
}

/** The owner has left, so the server flies its projectiles. A unit that one has already passed is hit now. */
export function takeOverProjectiles(world: World, owner: string): void {
  for (const { projectile } of world.claims.values()) {
    if (projectile.trajectory.flight.claimant === owner && !projectile.landed) flyOnServer(world, projectile);
  }
}

/** Deals the hit that `claimant` reports, if it is plausible. A rejection changes nothing. */
export function confirm(world: World, claimant: string, claim: Claim): HitResult | Rejection {
  const { now } = world;
  const record = world.claims.get(claim.projectile);
  if (!record) return "unknown-projectile";
  const { projectile, accepted } = record;
  if (projectile.trajectory.flight.claimant !== claimant) return "not-owner";
  if (now >= record.expiresAt) return "expired";
  const earlier = accepted.get(claim.target);
  if (earlier) return earlier;

  const claimedAt = claim.at ?? now;
  const body = world.bodies.get(claim.target);
  if (!body || !canClaim(world, projectile, body)) return "invalid-target";
  if (projectile.landed) return projectile.hits === 0 ? "invalid-target" : "expired";
  if (claimedAt < now - world.host!.maxRewindMs) return "expired";
  if (claimedAt < projectile.trajectory.at || claimedAt > now + SLACK_MS) return "too-early";
  if (claimedAt < body.placement.since) return "invalid-target";

  const at = Math.min(claimedAt, now);
  const contact = checkPath(world, projectile, body, at);
  if (typeof contact === "string") return contact;
  (projectile.passed ??= new Set()).add(body);
  const result = resultOf(hitBody(world, projectile, body, contact, Math.round(at)), body);
  accepted.set(claim.target, result);
  return result;
}

function canClaim(world: World, projectile: ActiveProjectile, body: Body): boolean {
  const { target, use } = projectile;
  return (
    body.alive &&
    (target ? body === target : body !== use.source.body) &&
    isValidTarget(world, projectile, body)
  );
}

/** Compares the projectile with the target as both were at time `at`. Returns the point of contact. */
function checkPath(world: World, projectile: ActiveProjectile, body: Body, at: number): Point | Rejection {
  // Without its wall, so that a claim beyond the wall is told the real cause.
  const path = new Trajectory({ ...projectile.trajectory.flight, distance: projectile.fullDistance });
  if (at > path.spentAt + SLACK_MS) return "expired";
  const target = { ...(body.history ?? body.stride).positionAt(at), radius: body.radius };
  const tip = path.tipAt(at, target);
  const reach = body.radius + path.radius + (body.radius + path.pace * SLACK_MS);

  if (distance(tip, target) > reach) {
    const ahead = (target.x - path.x) * path.vx + (target.y - path.y) * path.vy;
    const nearestAt = clamp(path.at + ahead / path.pace ** 2, at, path.spentAt);
    const stillAhead = path.homing || distance(path.tipAt(nearestAt, target), target) <= reach;
    return stillAhead ? "too-early" : "off-path";
  }
  const contact = nearestOnDisc(target, body.radius + path.radius, tip);
  return path.motion.stopsAtWalls && world.hooks.isBlocked(path, contact) ? "blocked" : contact;
}
