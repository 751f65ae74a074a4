import type { Timed } from "../../protocol/messages.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";

/**
 * Whether an order or a command comes from the client that owns the unit, and not from the game itself. A message always
 * has an `at` by the time that it gets here. A room that passes on its input frames gives the view's `at` or `key`.
 */
export function isFromClient(world: World, { owner }: Body, { at, key }: Timed): boolean {
  return (at ?? key) !== undefined && world.host?.isClient(owner) === true;
}
