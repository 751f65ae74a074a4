import type { AimOrder, FogExempt } from "../../protocol/messages.ts";
import { angleTo, normalAngle, type Point } from "../../shared/geometry.ts";
import { canBeAimedAt } from "../../shared/order-checks.ts";
import { gapTo, isInReach, reachOf } from "../../shared/reach.ts";
import type { Attack } from "../config/attack.ts";
import type { Stats } from "../config/stats.ts";
import type { World } from "../core/world.ts";
import { updateDefence } from "../statuses/defence.ts";
import type { Body } from "../units/body.ts";
import { sourceOf, type Source } from "../units/source.ts";
import { originAt } from "./backdating.ts";
import { isAimHidden } from "./sight.ts";
import type { StandingOrder } from "./standing-orders.ts";

/** What a swing is aimed at: one life of a unit, a point, a direction, or nothing. At most one is present. */
export interface Aim {
  readonly target: Body | undefined;
  readonly targetLife: number;
  readonly point: Point | undefined;
  readonly angle: number | undefined;
  /** The game has allowed it to follow a `target` that the unit's owner cannot see. */
  readonly ignoresFog: boolean;
}

/** Undefined if it names a unit that is not there. A `target` comes before a `point`, and that before an `angle`. */
export function aimOf(world: World, given: AimOrder & FogExempt): Aim | undefined {
  const { ignoreFog: ignoresFog = false } = given;
  if (given.target !== undefined) {
    const target = world.bodies.get(given.target);
    return target && { target, targetLife: target.life, point: undefined, angle: undefined, ignoresFog };
  }
  const { point } = given;
  return { target: undefined, targetLife: 0, point, angle: point ? undefined : given.angle, ignoresFog };
}

export function hasAim({ target, point, angle }: Aim): boolean {
  return target !== undefined || point !== undefined || angle !== undefined;
}

/** The target, if it is still the life that was aimed at. */
export function livingTarget({ target, targetLife }: Aim): Body | undefined {
  return target?.alive && target.life === targetLife ? target : undefined;
}

export function isValidAim(world: World, body: Body, attack: Attack, aim: Aim): boolean {
  return isValidAimFrom(world, aim.target && sourceOf(body), attack, aim);
}

export function isValidAimFrom(world: World, source: Source | undefined, attack: Attack, aim: Aim): boolean {
  const { target } = aim;
  if (!target) return canBeAimedAt(attack.aim, hasAim(aim) ? "point" : "none");
  if (!livingTarget(aim) || !canBeAimedAt(attack.aim, target === source?.body ? "self" : "other"))
    return false;
  return attack.targets === "self" || world.hooks.canStrike(attack.targets, source, target);
}

/** Checks the fog, the range and the line of sight of a valid aim, as the units stood at `time`. */
export function whyUnreachable(
  world: World,
  body: Body,
  { attack, aim, aheadMs }: Pick<StandingOrder, "attack" | "aim" | "aheadMs">,
  stats: Stats,
  time: number,
): string | undefined {
  const { target, point } = aim;
  if (isAimHidden(world, body, aim, time)) return "invalid-target";
  if (target === body || attack.targets === "self" || (!target && (!point || attack.parts.length === 0)))
    return undefined;
  // It has teleported, or begun a new life, since the player saw it.
  if (target && target.placement.since > time) return "invalid-target";
  const from = originAt(world, body, time, aheadMs);
  const to = target ? world.space.positionAt(target, time) : point!;
  for (const part of attack.parts) {
    const reason = part.refusal?.(attack, gapTo(from, to, target?.radius ?? 0) - body.radius);
    if (reason) return reason;
  }
  // An aim at a point that is too far falls short.
  if (!target) return undefined;
  if (!isInReach(from, reachOf(body.radius, stats.range), to, target.radius)) return "out-of-range";
  return attack.aim.needsSight && world.hooks.isBlocked(from, to) ? "blocked" : undefined;
}

/** The direction of an aim from `origin`, with its target where it was at `time`. An aim at oneself has none. */
export function directionOf(
  world: World,
  body: Body | undefined,
  aim: Aim,
  origin: Point,
  time: number,
): number | undefined {
  const { target, point, angle } = aim;
  if (angle !== undefined) return normalAngle(angle);
  const to = target ? (target === body ? undefined : world.space.positionAt(target, time)) : point;
  return to && angleTo(origin, to);
}

/** A guard faces the unit's latest aim. */
export function face(world: World, body: Body, angle: number): void {
  body.facing = angle;
  if (body.defence.guards.length === 0) return;
  updateDefence(world, body);
  for (const status of body.statuses!.values()) if (status.rule.guard) world.writer.status(status);
}
