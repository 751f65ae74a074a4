import { clamp } from "../../shared/geometry.ts";
import { MAX_SIZE } from "../../shared/swing-timing.ts";
import { scheduleRetry } from "../attacks/standing-orders.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import { updateDefence } from "./defence.ts";

/** Works out what a unit's statuses come to, after any of them has changed. */
export function sumEffects(world: World, body: Body): void {
  const wasStunnedUntil = body.stunnedUntil;
  let damageDealt = 1;
  let haste = 1;
  let moveSpeed = 1;
  body.stunnedUntil = 0;
  for (const { rule, stacks, until } of body.statuses?.values() ?? []) {
    if (rule.stun) body.stunnedUntil = Math.max(body.stunnedUntil, until);
    damageDealt *= Math.min(rule.damageDealt ** stacks, MAX_SIZE);
    haste *= clamp(rule.attackSpeed ** stacks, 1 / MAX_SIZE, MAX_SIZE);
    moveSpeed *= Math.min(rule.moveSpeed ** stacks, MAX_SIZE);
  }
  body.haste = haste;
  body.damageDealt = damageDealt;
  updateDefence(world, body);
  world.writer.moveSpeed(body, moveSpeed);
  if (wasStunnedUntil > 0 && body.stunnedUntil === 0) body.freeSince = world.now;
  if (body.stunnedUntil !== wasStunnedUntil) scheduleRetry(world, body);
}
