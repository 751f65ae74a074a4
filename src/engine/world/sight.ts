// Under fog of war, a client's unit must not aim at, or go on following, a unit that the client cannot see.
import type { Body } from "../model/body.ts";
import type { World } from "./world.ts";

/** Whether the client `owner` had a unit in sight at `time`. Always true without fog, or if `owner` is no client. */
export function ownerSaw(world: World, owner: string, target: Body, time: number): boolean {
  return world.host?.sightOf(owner)?.saw(target, time) ?? true;
}
