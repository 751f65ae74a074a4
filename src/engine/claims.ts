import { Trajectory, roundUp } from "../shared/trajectory.ts";
import { clamp, distance, nearestOnDisc, type Point } from "../shared/geometry.ts";
import type { Claim, HitResult } from "../protocol/messages.ts";
import { Phase, Timer } from "./agenda.ts";
import type { Body } from "./body.ts";
import type { Shot } from "./shot.ts";
import { hit } from "./shot-hits.ts";
import { resultOf } from "./strike.ts";
import type { World } from "./world.ts";

/** A claim may be off by this much flight, on top of the target's radius. */
const SLACK_MS = 50;
/** For this long after a shot expires, a claim is told so, rather than that the shot is unknown. */
const REMEMBER_MS = 5000;

/** A shot whose hits a client confirms. It outlives the shot, to answer repeated and late claims. */
export interface ClaimRecord {
  readonly shot: Shot;
  readonly expiresAt: number;
  /** By target id. */
  readonly accepted: Map<string, HitResult>;
}

export type Rejection =
  "unknown-projectile" | "not-owner" | "invalid-target" | "too-early" | "off-path" | "blocked" | "expired";

export function awaitClaims(world: World, shot: Shot): void {
  const { id } = shot.course.flight;
  const expiresAt = roundUp(shot.course.spentAt + world.host!.maxRewindMs);
  world.claims.set(id, { shot, expiresAt, accepted: new Map() });
  world.agenda.schedule(new Timer(Phase.hit, id, () => expire(world, shot)), expiresAt);
  world.agenda.schedule(new Timer(Phase.hit, id, () => world.claims.delete(id)), expiresAt + REMEMBER_MS);
}

function expire(world: World, shot: Shot): void {
  if (!shot.landed && !world.flown.has(shot)) shot.land(shot.tipAt(world.now), "unconfirmed");
}

/** The owner has left, so the server flies its shots. A unit that one has already passed is hit now. */
export function takeOverShots(world: World, owner: string): void {
  for (const { shot } of world.claims.values()) {
    if (shot.course.flight.claimant === owner && !shot.landed) shot.fly();
  }
}

/** Deals the hit that `claimant` reports, if it is plausible. A rejection changes nothing. */
export function confirm(world: World, claimant: string, claim: Claim): HitResult | Rejection {
  const { now } = world;
  const record = world.claims.get(claim.projectile);
  if (!record) return "unknown-projectile";
  const { shot, accepted } = record;
  if (shot.course.flight.claimant !== claimant) return "not-owner";
  if (now >= record.expiresAt) return "expired";
  const earlier = accepted.get(claim.target);
  if (earlier) return earlier;

  const claimedAt = claim.at ?? now;
  const body = world.bodies.get(claim.target);
  if (!body || !isValidTarget(shot, body)) return "invalid-target";
  if (shot.landed) return shot.hits === 0 ? "invalid-target" : "expired";
  if (claimedAt < now - world.host!.maxRewindMs) return "expired";
  if (claimedAt < shot.course.at || claimedAt > now + SLACK_MS) return "too-early";
  if (claimedAt < body.placedAt) return "invalid-target";

  const at = Math.min(claimedAt, now);
  const contact = checkPath(world, shot, body, at);
  if (typeof contact === "string") return contact;
  (shot.passed ??= new Set()).add(body);
  const result = resultOf(hit(world, shot, body, contact, Math.round(at)), body);
  accepted.set(claim.target, result);
  return result;
}

function isValidTarget(shot: Shot, body: Body): boolean {
  return (
    body.alive && (shot.target ? body === shot.target : body !== shot.source.body) && shot.canStrike(body)
  );
}

/** Compares the shot with the target as both were at time `at`. Returns the point of contact. */
function checkPath(world: World, shot: Shot, body: Body, at: number): Point | Rejection {
  // Without its wall, so that a claim beyond the wall is told the real cause.
  const course = new Trajectory({ ...shot.course.flight, distance: shot.fullDistance });
  if (at > course.spentAt + SLACK_MS) return "expired";
  const target = { ...body.track!.positionAt(at), radius: body.radius };
  const tip = course.tipAt(at, target);
  const reach = body.radius + course.radius + (body.radius + course.pace * SLACK_MS);

  if (distance(tip, target) > reach) {
    const along = (target.x - course.x) * course.vx + (target.y - course.y) * course.vy;
    const nearestAt = clamp(course.at + along / course.pace ** 2, at, course.spentAt);
    const stillAhead = course.homing || distance(course.tipAt(nearestAt, target), target) <= reach;
    return stillAhead ? "too-early" : "off-path";
  }
  const contact = nearestOnDisc(target, body.radius + course.radius, tip);
  return !course.homing && world.hooks.isBlocked(course, contact) ? "blocked" : contact;
}
