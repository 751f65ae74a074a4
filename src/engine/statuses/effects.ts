import { clamp } from "../../shared/geometry.ts";
import { FOREVER, MAX_SIZE } from "../../shared/swing-timing.ts";
import { scheduleRetry } from "../attacks/standing-orders.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import { updateDefence } from "./defence.ts";

/** Works out what a unit's statuses come to, after any of them or its base speed has changed. */
export function sumEffects(world: World, body: Body): void {
  const { stunnedUntil: wasStunnedUntil, rootedUntil: wasRootedUntil } = body;
  let damageDealt = 1;
  let haste = 1;
  let moveFactor = 1;
  body.stunnedUntil = 0;
  body.rootedUntil = body.baseMoveSpeed === 0 ? FOREVER : Math.min(wasRootedUntil, world.now);
  for (const { rule, stacks, until } of body.statuses?.values() ?? []) {
    if (rule.stun) body.stunnedUntil = Math.max(body.stunnedUntil, until);
    if (rule.moveSpeed === 0) body.rootedUntil = Math.max(body.rootedUntil, until);
    damageDealt *= Math.min(rule.damageDealt ** stacks, MAX_SIZE);
    haste *= clamp(rule.attackSpeed ** stacks, 1 / MAX_SIZE, MAX_SIZE);
    moveFactor *= Math.min(rule.moveSpeed ** stacks, MAX_SIZE);
  }
  body.haste = haste;
  body.damageDealt = damageDealt;
  body.moveFactor = moveFactor;
  updateDefence(world, body);
  // The field's setter multiplies the base speed by `moveFactor`, as it does for the game's writes.
  world.writer.moveSpeed(body, body.baseMoveSpeed);
  if (wasStunnedUntil > 0 && body.stunnedUntil === 0) body.freeSince = world.now;
  if (body.stunnedUntil !== wasStunnedUntil || body.rootedUntil !== wasRootedUntil)
    scheduleRetry(world, body);
}
