import { EPSILON, along, angleTo, distance, type Point } from "../../../shared/geometry.ts";
import { clearDistance } from "../../../shared/launch.ts";
import { gapTo, isInReach, isTooClose, reachOf } from "../../../shared/reach.ts";
import type { World } from "../../core/world.ts";
import { applyHit } from "../../damage/apply-hit.ts";
import { hitOf, type Hit } from "../../damage/hit.ts";
import { miss } from "../../damage/outcomes.ts";
import { notifyLanding } from "../../parts/part.ts";
import type { Body } from "../../units/body.ts";
import { livingSource, sourceOf } from "../../units/source.ts";
import { livingTarget } from "../aim.ts";
import type { HitFrame } from "./kind.ts";

// What the kinds that act at once, with no projectile, have in common.

/** The hit of a hit frame, on whichever unit it reaches. */
export function directHit(frame: HitFrame<unknown>): Hit {
  const { use, cause, impactAt, time, causedBy, attacker } = frame;
  const hit = hitOf(frame, cause, impactAt, time);
  if (attacker && use.attack.behaviour.isBlow) hit.from = { ...hit.from!, isBlow: true };
  hit.flushed = causedBy !== undefined;
  hit.causedBy = causedBy;
  return hit;
}

/** Strikes the unit that a hit frame is for, if it is still at most `leeway` beyond the range, or misses. */
export function strikeTarget(
  world: World,
  frame: HitFrame<unknown>,
  leeway = frame.use.stats.range / 2,
): void {
  const { use, aim, cause, time } = frame;
  const hit = directHit(frame);
  const isForSelf = use.attack.targets === "self";
  const target = isForSelf ? livingSource(use.source) : livingTarget(aim);
  const reason = !target ? "target-lost" : isForSelf ? undefined : whyMissed(world, frame, target, leeway);
  if (!target || reason) return void miss(world, hit, isForSelf ? use.source?.body : aim.target, reason!);

  const point = world.space.positionAt(target, time);
  const { type, seq } = applyHit(world, target, hit);
  if (type !== "miss") notifyLanding(world, { use, cause, point, time, causedBy: seq });
}

/** Why a hit frame cannot reach its target: its side, its distance, or a wall. */
export function whyMissed(
  world: World,
  frame: HitFrame<unknown>,
  target: Body,
  leeway: number,
): string | undefined {
  const { use, origin, radius, time, attacker } = frame;
  if (!canStrike(world, frame, target)) return "invalid-target";
  if (target === attacker) return undefined;
  if (!use.attack.behaviour.isBlow && hasComeTooClose(world, frame, target)) return "too-close";
  const position = world.space.positionAt(target, time);
  if (!isInReach(origin, reachOf(radius, use.stats.range + leeway), position, target.radius))
    return "out-of-range";
  return world.hooks.isBlocked(origin, position) ? "blocked" : undefined;
}

/** Whether the target of a later hit frame has come within `minRange`. An attack with a dash closes in by itself. */
export function hasComeTooClose(world: World, frame: HitFrame<unknown>, target: Body): boolean {
  const { index, use, origin, radius, time, attacker } = frame;
  const { minRange, dash } = use.attack;
  if (index === 0 || !minRange || dash || target === attacker) return false;
  return isTooClose(gapTo(origin, world.space.positionAt(target, time), target.radius) - radius, minRange);
}

/** The attack has not left its attacker's hand, so it goes by the side that the attacker is on now. */
export function canStrike(world: World, { use, attacker }: HitFrame<unknown>, target: Body): boolean {
  return world.hooks.canStrike(use.attack.targets, attacker ? sourceOf(attacker) : use.source, target);
}

/** The spot on the ground that a hit frame is aimed at: within its range, and on this side of any wall. */
export function groundPoint(
  world: World,
  { use, origin, radius, aim, angle, time }: HitFrame<unknown>,
): Point {
  const aimedAt = aim.target ? world.space.positionAt(aim.target, time) : aim.point;
  const direction = aim.point && distance(origin, aim.point) >= EPSILON ? angleTo(origin, aim.point) : angle;
  const wanted = Math.min(aimedAt ? distance(origin, aimedAt) : Infinity, reachOf(radius, use.stats.range));
  return along(origin, direction, clearDistance(origin, direction, wanted, world.hooks.clearance));
}
