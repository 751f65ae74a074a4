// Under fog of war, a client's unit must not aim at, or go on following, a unit that the client cannot see.
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import type { Aim } from "./aim.ts";

/** Whether the client `owner` had a unit in sight at `time`. Always true without fog, or if `owner` is no client. */
export function ownerSaw(world: World, owner: string, target: Body, time: number): boolean {
  return world.host?.sightOf(owner)?.saw(target, time) ?? true;
}

/** Whether an aim is at a unit that the owner of the aiming unit could not see at `time`. */
export function isAimHidden(
  world: World,
  { owner }: Body,
  { target, ignoresFog }: Aim,
  time: number,
): boolean {
  return target !== undefined && !ignoresFog && !ownerSaw(world, owner, target, time);
}

/** Whether the target of an order that is waiting has been out of sight at any time since it was aimed. */
export function hasLostSight(
  world: World,
  { owner }: Body,
  { target, ignoresFog }: Aim,
  aimedAt: number,
): boolean {
  const sight = target && !ignoresFog ? world.host?.sightOf(owner) : undefined;
  return sight !== undefined && sight.seenSince(target!) > aimedAt;
}
