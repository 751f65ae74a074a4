import { drainShields } from "../../shared/shields.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import { endStatus } from "./statuses.ts";

/** Returns how much of `amount` the unit's shields took. */
export function absorb(world: World, body: Body, amount: number): number {
  if (!body.statuses?.size) return 0;
  let absorbed = 0;
  for (const [status, share] of drainShields(body.statuses, amount)) {
    absorbed += share;
    if (share > 0) world.writer.status(status);
  }
  return absorbed;
}

/** A status that is only a shield ends when that is used up. */
export function endSpentShields(world: World, body: Body, causedBy: number): void {
  for (const status of body.statuses!.values()) {
    if (status.shield === 0 && status.rule.isOnlyShield) endStatus(world, status, causedBy);
  }
}
