import { distance, type Point } from "../../shared/geometry.ts";
import { gapTo, groundPoint, isInReach, isTooClose, leewayOf, reachOf } from "../../shared/reach.ts";
import { applyHit } from "../hits/apply-hit.ts";
import { strikeArea } from "../hits/area.ts";
import { hitOf } from "../hits/hit.ts";
import { miss, touch } from "../hits/outcomes.ts";
import { contactSeq } from "../hits/pending.ts";
import type { Body } from "../model/body.ts";
import type { Hit, HitFrame } from "../model/hit.ts";
import { livingSource, livingTarget, sourceOf } from "../world/sources.ts";
import type { World } from "../world/world.ts";
import { leaveZone } from "../zones/zone.ts";

// The attacks that act at once, with no projectile: blows, arcs and casts.

/** Strikes the unit that a hit frame is for, or misses it. */
export function strikeTarget(world: World, frame: HitFrame): void {
  const { attack, source, cause, time, index } = frame;
  const hit = directHit(frame);
  const isForSelf = attack.targets === "self";
  const target = isForSelf ? livingSource(source) : livingTarget(frame.target);
  const reason = !target
    ? "target-lost"
    : isForSelf
      ? undefined
      : whyMissed(world, frame, target, leewayOf(attack, index));
  if (!target || reason) return void miss(world, hit, isForSelf ? source?.body : frame.target?.body, reason!);

  const point = attack.zone && world.space.positionAt(target, time);
  const result = applyHit(world, target, hit);
  const isMiss = "outcome" in result && result.outcome.type === "miss";
  if (point && !isMiss) leaveZone(world, frame, { cause, point, time, causedBy: contactSeq(result) });
}

/** Strikes every unit in an arc. */
export function strikeArc(world: World, frame: HitFrame): void {
  const { attack, origin, radius, angle, cause, time } = frame;
  const { arcDegrees, arcHits, range } = attack;
  const arc = { origin, angle, arcDegrees: arcDegrees!, arcHits, reach: reachOf(radius, range) };
  const isFor = (body: Body) => !frame.struck?.has(body) && canStrike(world, frame, body);
  const hit = directHit(frame);
  const causedBy = world.seq + 1;
  const area = { centre: origin, radius: arc.reach, arc, time, isFor };
  if (strikeArea(world, area, ({ body }) => applyHit(world, body, hit)) === 0)
    miss(world, hit, frame.target?.body, "no-target");
  if (!attack.zone) return;
  const point = arcDegrees === 360 ? origin : spotOf(world, frame);
  leaveZone(world, frame, { cause, point, time, causedBy });
}

/** Acts on a point of the ground. */
export function strikeGround(world: World, frame: HitFrame): void {
  const { cause, time } = frame;
  const point = spotOf(world, frame);
  const { seq } = touch(world, { ...directHit(frame), point }, undefined);
  leaveZone(world, frame, { cause, point, time, causedBy: seq });
}

/** The hit of a hit frame, on whichever unit it reaches. */
function directHit(frame: HitFrame): Hit {
  const { attack, cause, impactAt, time, causedBy, attacker } = frame;
  const hit = hitOf(frame, cause, impactAt, time);
  if (attacker && attack.kind === "melee") hit.from = { ...hit.from!, isBlow: true };
  hit.flushed = causedBy !== undefined;
  hit.causedBy = causedBy;
  return hit;
}

/** Why a hit frame cannot reach its target: its side, its distance, or a wall. */
export function whyMissed(world: World, frame: HitFrame, target: Body, leeway: number): string | undefined {
  const { attack, origin, radius, time, attacker } = frame;
  if (!canStrike(world, frame, target)) return "invalid-target";
  if (frame.struck?.has(target)) return "no-target";
  if (target === attacker) return undefined;
  if (attack.kind !== "melee" && hasComeTooClose(world, frame, target)) return "too-close";
  const position = world.space.positionAt(target, time);
  if (!isInReach(origin, reachOf(radius, attack.range + leeway), position, target.radius))
    return "out-of-range";
  return world.hooks.isBlocked(origin, position, time) ? "blocked" : undefined;
}

/** Whether the target of a later hit frame has come within `minRange`. An attack with a dash closes in by itself. */
export function hasComeTooClose(world: World, frame: HitFrame, target: Body): boolean {
  const { index, attack, origin, radius, time, attacker } = frame;
  const { minRange, dash } = attack;
  if (index === 0 || !minRange || dash || target === attacker) return false;
  return isTooClose(gapTo(origin, world.space.positionAt(target, time), target.radius) - radius, minRange);
}

/** Uses the attacker's present side, which may differ from its side when the windup began. */
function canStrike(world: World, { attack, source, attacker }: HitFrame, target: Body): boolean {
  return world.hooks.canStrike(attack.targets, attacker ? sourceOf(attacker) : source, target);
}

/** The spot on the ground that a hit frame is aimed at. */
function spotOf(world: World, { attack, origin, radius, target, point, angle, time }: HitFrame): Point {
  const aimedAt = target ? world.space.positionAt(target.body, time) : point;
  const wanted = Math.min(aimedAt ? distance(origin, aimedAt) : Infinity, reachOf(radius, attack.range));
  return groundPoint(origin, point, angle, wanted, world.hooks.wallsAt(time));
}
