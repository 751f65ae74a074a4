import type { Claim, HitResult } from "../../protocol/messages.ts";
import { clamp } from "../../shared/geometry.ts";
import { roundUp } from "../../shared/trajectory.ts";
import { ownerSaw } from "../attacks/sight.ts";
import { timer } from "../core/timer.ts";
import type { World } from "../core/world.ts";
import { resultOf } from "../damage/outcomes.ts";
import { defenceAt } from "../statuses/defence.ts";
import type { Body } from "../units/body.ts";
import { SLACK_MS, checkClaim } from "./claim-check.ts";
import { candidates, contactWith } from "./contacts.ts";
import { endFlight, hitBody } from "./hits.ts";
import { isValidTarget, land, type ActiveProjectile } from "./projectile.ts";
import { flyOnServer } from "./sweep.ts";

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
  const expiresAt = Math.max(roundUp(projectile.trajectory.spentAt + world.host!.maxRewindMs), world.now);
  world.claims.set(id, { projectile, expiresAt, accepted: new Map() });
  if (projectile.endsAtWall && projectile.use.attack.projectile.splash)
    world.agenda.schedule(
      timer("wallReached", projectile, id),
      Math.max(roundUp(projectile.trajectory.spentAt), world.now),
    );
  if (projectile.use.attack.onUnconfirmed === "fly") flyOnServer(world, projectile, world.host!.maxRewindMs);
  world.agenda.schedule(timer("claimExpiry", projectile, id), expiresAt);
  world.agenda.schedule(timer("claimForgetting", id, id), expiresAt + REMEMBER_MS);
}

/** A burst on a wall needs no claim. It waits only if a claim may still show that it never got there. */
export function burstUnlessClaimable(world: World, projectile: ActiveProjectile): void {
  if (projectile.landed || (world.swept.has(projectile) && projectile.lagMs === 0)) return;
  const from = Math.max(projectile.trajectory.at, world.now - world.host!.maxRewindMs);
  const isClaimable = (body: Body) =>
    contactWith(world, projectile, body, from, world.now) !== undefined &&
    isValidTarget(world, projectile, body);
  if (!candidates(world, projectile, from, world.now).some(isClaimable)) endFlight(world, projectile);
}

export function expireUnclaimed(world: World, projectile: ActiveProjectile): void {
  if (projectile.landed || world.swept.has(projectile)) return;
  if (projectile.endsAtWall) endFlight(world, projectile);
  else land(world, projectile, projectile.tipAt(world.now), "unconfirmed");
}

/** The owner has left, so the server flies its projectiles. A unit that one has already touched is hit now. */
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
  const claimedAt = claim.at ?? now;
  const body = world.bodies.get(claim.target);
  const seenAt = clamp(claimedAt, now - world.host!.maxRewindMs, now);
  if (body && !ownerSaw(world, claimant, body, seenAt)) return "invalid-target";
  const earlier = accepted.get(claim.target);
  if (earlier) return earlier;
  if (!body || !canClaim(world, projectile, body)) return "invalid-target";
  if (projectile.landed === "blocked") return "blocked";
  if (projectile.landed) return projectile.hits === 0 ? "invalid-target" : "expired";
  if (claimedAt < now - world.host!.maxRewindMs) return "expired";
  if (claimedAt < projectile.trajectory.at || claimedAt > now + SLACK_MS) return "too-early";
  if (claimedAt < body.placement.since) return "invalid-target";

  const at = Math.min(claimedAt, now, latestClaimTime(world, projectile));
  if (at < now - world.host!.maxRewindMs || projectile.passed?.has(body)) return "expired";
  if (defenceAt(body, Math.round(at)).intangible) return "invalid-target";
  const contact = checkClaim(world, projectile, body, at);
  if (typeof contact === "string") return contact;
  (projectile.passed ??= new Set()).add(body);
  const result = resultOf(hitBody(world, projectile, body, contact, Math.round(at)), body);
  accepted.set(claim.target, result);
  return result;
}

/** A homing projectile stays on its target once it is there, so without this a claim could name any later time. */
function latestClaimTime(world: World, projectile: ActiveProjectile): number {
  const { target, trajectory } = projectile;
  const from = Math.max(trajectory.at, world.now - world.host!.maxRewindMs - SLACK_MS - 1);
  return ((target && contactWith(world, projectile, target, from, world.now)?.at) ?? Infinity) + SLACK_MS;
}

function canClaim(world: World, projectile: ActiveProjectile, body: Body): boolean {
  const { target, use } = projectile;
  return (
    body.alive &&
    (target ? body === target : body !== use.source?.body) &&
    isValidTarget(world, projectile, body)
  );
}
