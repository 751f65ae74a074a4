import type { Claim, HitResult } from "../../protocol/messages.ts";
import { clamp } from "../../shared/geometry.ts";
import { defenceAt } from "../hits/defence.ts";
import type { Body } from "../model/body.ts";
import type { PendingHit } from "../model/hit.ts";
import type { ActiveProjectile } from "../model/projectile.ts";
import type { World } from "../world/world.ts";
import { firstBlock } from "./barriers.ts";
import { checkClaim, SLACK_MS } from "./claim-check.ts";
import { contactOnPath } from "./contacts.ts";
import { hitBody } from "./hits.ts";
import { isValidTarget, tipAt } from "./projectile.ts";
import { hasExpired, noteDealt } from "./unclaimed.ts";

export type Rejection =
  "unknown-projectile" | "not-owner" | "invalid-target" | "too-early" | "off-path" | "blocked" | "expired";

/** Deals the hit that `claimant` reports, if it is plausible. A rejection changes nothing. */
export function confirm(world: World, claimant: string, claim: Claim): HitResult | PendingHit | Rejection {
  const { now } = world;
  const record = world.claims.get(claim.projectile);
  if (!record) return "unknown-projectile";
  const { projectile, dealt } = record;
  if (record.claimant !== claimant) return "not-owner";
  if (hasExpired(world, record)) return "expired";
  const claimedAt = claim.at ?? now;
  const body = world.bodies.get(claim.target);
  const seenAt = clamp(claimedAt, now - world.host!.maxRewindMs, now);
  const sight = world.host!.sightOf(claimant);
  if (sight && !(body && sight.saw(body, seenAt))) return "invalid-target";
  const earlier = dealt.get(claim.target);
  if (earlier) return earlier;
  if (!body || !canClaim(world, projectile, body)) return "invalid-target";
  if (projectile.landed === "blocked") return "blocked";
  if (projectile.landed) return projectile.hits === 0 ? "invalid-target" : "expired";
  if (claimedAt < now - world.host!.maxRewindMs) return "expired";
  if (claimedAt < projectile.trajectory.at || claimedAt > now + SLACK_MS) return "too-early";
  if (claimedAt < body.placement.since) return "invalid-target";

  const at = Math.min(claimedAt, now, latestClaimTime(world, projectile));
  if (at < now - world.host!.maxRewindMs) return "expired";
  if (defenceAt(world, body, Math.round(at), true).intangible) return "invalid-target";
  const contact = checkClaim(world, projectile, body, at);
  if (typeof contact === "string") return contact;
  // A claim's tolerance must not reach through a barrier. A contact that the server has found itself needs no such
  // check.
  if (
    world.barriers.size > 0 &&
    !projectile.passed?.has(body) &&
    firstBlock(world, projectile, { start: tipAt(projectile, at), end: contact, from: at, to: at })
  )
    return "blocked";
  (projectile.passed ??= new Set()).add(body);
  noteDealt(record, body, hitBody(world, projectile, body, contact, Math.round(at)));
  record.unclaimed = record.unclaimed.filter((other) => other.body !== body);
  return dealt.get(claim.target)!;
}

/** A homing projectile stays on its target once it is there, so without this a claim could name any later time. */
function latestClaimTime(world: World, projectile: ActiveProjectile): number {
  const { target, trajectory } = projectile;
  const from = Math.max(trajectory.at, world.now - world.host!.maxRewindMs - SLACK_MS - 1);
  return ((target && contactOnPath(world, projectile, target, from, world.now)?.at) ?? Infinity) + SLACK_MS;
}

function canClaim(world: World, projectile: ActiveProjectile, body: Body): boolean {
  const { target, frame } = projectile;
  return (
    body.alive &&
    (target ? body === target : body !== frame.source?.body) &&
    isValidTarget(world, projectile, body)
  );
}
