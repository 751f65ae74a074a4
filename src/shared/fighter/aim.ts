import { angleTo, normalAngle } from "../geometry.ts";
import { gapTo, isInReach, isTooClose, reachOf } from "../reach.ts";
import type { Surroundings } from "./moment.ts";
import type { AttackRules } from "./rules.ts";
import type { Aim } from "./state.ts";

/** Keeps only one way of aiming: `target` takes precedence over `point`, and `point` over `angle`. */
export function aimOf({ target, point, angle }: Aim): Aim {
  return target !== undefined ? { target } : point ? { point } : angle !== undefined ? { angle } : {};
}

export function hasAim({ target, point, angle }: Aim): boolean {
  return (target ?? point ?? angle) !== undefined;
}

/** Whether an attack accepts this aim at all, wherever the target stands. */
export function isValidAim(
  attack: AttackRules,
  aim: Aim,
  around: Pick<Surroundings, "isAlive" | "canStrike"> & { readonly id: string | undefined },
): boolean {
  if (aim.target === undefined) return hasAim(aim) ? attack.aim.point : attack.aim.none;
  if (!around.isAlive(aim) || (aim.target === around.id && !attack.aim.self)) return false;
  return attack.targets === "self" || around.canStrike(attack, aim);
}

/**
 * Whether an aim is at a unit that the player could not see at `time`, or that has spawned, revived or teleported
 * since.
 */
export function isAimEarly(aim: Aim, time: number, around: Surroundings): boolean {
  return aim.target !== undefined && around.visibleFrom(aim, time) > time;
}

/** Checks the fog, the range and the line of sight of a valid aim, as the units stood at `time`. */
export function whyUnreachable(
  attack: AttackRules,
  aim: Aim,
  time: number,
  aheadMs: number,
  around: Surroundings,
): string | undefined {
  if (isAimEarly(aim, time, around)) return "invalid-target";
  if (aim.target === around.id || attack.targets === "self") return undefined;
  const target = aim.target === undefined ? undefined : around.targetAt(aim, time);
  // An aim at a point that is too far falls short, so only `minRange` can refuse it.
  const to = target ?? (attack.minRange ? aim.point : undefined);
  if (!to) return undefined;
  const from = around.origin(time, aheadMs);
  if (attack.minRange && isTooClose(gapTo(from, to, target?.radius ?? 0) - around.radius, attack.minRange))
    return "too-close";
  if (!target) return undefined;
  if (!isInReach(from, reachOf(around.radius, attack.range), target, target.radius)) return "out-of-range";
  return attack.aim.needsSight && around.isBlocked(from, target, time) ? "blocked" : undefined;
}

/** The direction of an aim, as the units stood at `time`. An aim at nothing, or at oneself, has none. */
export function directionOf(
  aim: Aim,
  time: number,
  aheadMs: number,
  around: Surroundings,
): number | undefined {
  const { target, point, angle } = aim;
  if (angle !== undefined) return normalAngle(angle);
  const to = target === undefined || target === around.id ? point : around.targetAt(aim, time);
  return to && angleTo(around.origin(time, aheadMs), to);
}
