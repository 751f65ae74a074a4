import { drainShields } from "../../shared/shields.ts";
import type { World } from "../world/world.ts";
import type { Body } from "../model/body.ts";
import { endStatus } from "./statuses.ts";

/** Returns how much of `amount` the unit's shields took. */
export function absorb(body: Body, amount: number): number {
  if (!body.statuses?.size) return 0;
  const shares = drainShields(body.statuses, amount, ({ state }) => state.until);
  return shares.reduce((sum, [, share]) => sum + share, 0);
}

/** A status that is only a shield ends when that is used up. */
export function endSpentShields(world: World, body: Body, causedBy: number): void {
  for (const status of body.statuses!.values()) {
    if (status.shield === 0 && status.rule.isOnlyShield) endStatus(world, status, causedBy);
  }
}
