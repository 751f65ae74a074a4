import { drainShields } from "../../shared/shields.ts";
import type { StatusRule } from "../config/status.ts";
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
    if (status.shield === 0 && isOnlyShield(status.rule)) endStatus(world, status, causedBy);
  }
}

function isOnlyShield({ shield, everyMs, stun, invulnerable, attackSpeed, moveSpeed }: StatusRule): boolean {
  return shield > 0 && !everyMs && !stun && !invulnerable && attackSpeed === 1 && moveSpeed === 1;
}
