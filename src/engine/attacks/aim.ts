import type { Point } from "../../shared/geometry.ts";
import { canBeAimedAt } from "../../shared/order-checks.ts";
import type { Attack } from "../config/attack.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import { sourceOf } from "../units/source.ts";

/** What a swing is aimed at: one life of a unit, or a point, or nothing. */
export interface Aim {
  readonly target: Body | undefined;
  readonly targetLife: number;
  readonly point: Point | undefined;
}

/** The target, if it is still the life that was aimed at. */
export function livingTarget({ target, targetLife }: Aim): Body | undefined {
  return target?.alive && target.life === targetLife ? target : undefined;
}

export function isValidAim(world: World, body: Body, attack: Attack, aim: Aim): boolean {
  const { target, point } = aim;
  if (!target) return canBeAimedAt(attack.aim, point ? "point" : "none");
  return (
    livingTarget(aim) !== undefined &&
    canBeAimedAt(attack.aim, target === body ? "self" : "other") &&
    world.hooks.canStrike(attack.targets, sourceOf(body), target)
  );
}
