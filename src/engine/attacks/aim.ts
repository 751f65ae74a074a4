import type { AimOrder } from "../../protocol/messages.ts";
import { angleTo, normalAngle, type Point } from "../../shared/geometry.ts";
import { canBeAimedAt } from "../../shared/order-checks.ts";
import type { Attack } from "../config/attack.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import { sourceOf } from "../units/source.ts";

/** What a swing is aimed at: one life of a unit, a point, a direction, or nothing. At most one is present. */
export interface Aim {
  readonly target: Body | undefined;
  readonly targetLife: number;
  readonly point: Point | undefined;
  readonly angle: number | undefined;
}

/** Undefined if it names a unit that is not there. A `target` comes before a `point`, and that before an `angle`. */
export function aimOf(world: World, given: AimOrder): Aim | undefined {
  if (given.target !== undefined) {
    const target = world.bodies.get(given.target);
    return target && { target, targetLife: target.life, point: undefined, angle: undefined };
  }
  const { point } = given;
  return { target: undefined, targetLife: 0, point, angle: point ? undefined : given.angle };
}

/** The target, if it is still the life that was aimed at. */
export function livingTarget({ target, targetLife }: Aim): Body | undefined {
  return target?.alive && target.life === targetLife ? target : undefined;
}

export function isValidAim(world: World, body: Body, attack: Attack, aim: Aim): boolean {
  const { target, point, angle } = aim;
  if (!target) return canBeAimedAt(attack.aim, point || angle !== undefined ? "point" : "none");
  return (
    livingTarget(aim) !== undefined &&
    canBeAimedAt(attack.aim, target === body ? "self" : "other") &&
    world.hooks.canStrike(attack.targets, sourceOf(body), target)
  );
}

/** The direction of an aim from `origin`, with its target where it was at `time`. */
export function directionOf(
  world: World,
  { target, point, angle }: Aim,
  origin: Point,
  time: number,
): number {
  if (angle !== undefined) return normalAngle(angle);
  return angleTo(origin, target ? world.space.positionAt(target, time) : (point ?? origin));
}
