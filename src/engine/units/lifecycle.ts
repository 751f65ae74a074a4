import type { Unit } from "../../schema/index.ts";
import { watch } from "../../schema/watch.ts";
import { CombatError } from "../../shared/combat-error.ts";
import type { Point } from "../../shared/geometry.ts";
import type { ReviveOptions } from "../config/combat.ts";
import { endStatuses } from "../hits/statuses.ts";
import { Body } from "../model/body.ts";
import { forgetMovement, noteOwner } from "../movement/drivers.ts";
import { forgetPushes } from "../movement/pushes.ts";
import { loseAsTarget } from "../projectiles/projectile.ts";
import { readAttackList } from "../world/attack-lists.ts";
import type { World } from "../world/world.ts";
import { addToOwner, readMaps, readMoveSpeed, readTraits } from "./game-writes.ts";

/** Gives a body to a unit that is in state. */
export function register(world: World, unit: Unit): Body {
  const body = new Body(unit, ++world.lastSerial, world.unread);
  body.fighter.isAlive = body.alive;
  world.bodies.set(body.id, body);
  place(world, body, unit);
  addToOwner(world, body);
  readTraits(world, body);
  readMaps(world, body);
  readAttackList(world, body);
  watch(unit, body);
  world.unread.addMoveSpeed(body, baseMoveSpeedOf(world, unit));
  readMoveSpeed(world, body);
  return body;
}

/** A unit from a restored state may have statuses, and its `moveSpeed` then includes theirs. */
function baseMoveSpeedOf({ rules }: World, { moveSpeed, statuses }: Unit): number {
  let factor = 1;
  for (const [name, { stacks }] of statuses ?? [])
    factor *= (rules.statuses.get(name)?.moveSpeed ?? 1) ** stacks;
  return factor > 0 ? moveSpeed / factor : 1;
}

/** The reverse of `register`. */
export function unregister(world: World, body: Body): void {
  watch(body.unit, undefined);
  body.alive = false;
  body.removed = true;
  world.bodies.delete(body.id);
  world.owners.remove(body.owner, body);
  noteOwner(world, body);
  world.space.remove(body);
  forgetPushes(world, body);
}

export function remove(world: World, body: Body): void {
  world.departed.add(body);
  unregister(world, body);
  endStatuses(world, body);
  const { seq } = world.emit({ type: "remove", seq: 0, at: 0, unit: body.id });
  world.reactions.unitLeft(world, body, "removed", seq);
  world.mirror.removeUnit(body, world.now);
}

/** Deleting from `state.units` is a Colyseus habit, so it counts as `remove`. */
export function removeDeleted(world: World): void {
  if (!hasDeleted(world)) return;
  for (const body of world.bodies.values()) if (isDeleted(world, body)) remove(world, body);
}

export function hasDeleted(world: World): boolean {
  return world.mirror.state.units.size < world.bodies.size;
}

export function isDeleted(world: World, body: Body): boolean {
  return hasDeleted(world) && !world.mirror.state.units.has(body.id);
}

export function revive(world: World, body: Body, options: ReviveOptions): void {
  const { hp = body.maxHp, x = body.x, y = body.y } = options;
  if (hp > body.maxHp)
    throw new CombatError(`revive.hp: must not be above the unit's \`maxHp\` of ${body.maxHp}`);
  body.life = ++world.lastSerial;
  body.alive = body.fighter.isAlive = true;
  body.hp = hp;
  body.fractions = undefined;
  body.damageCarry = body.healCarry = 0;

  place(world, body, { x, y });
  world.emit({ type: "revive", seq: 0, at: 0, unit: body.id, hp, x, y });
}

export function teleport(world: World, body: Body, { x, y }: Point): void {
  loseAsTarget(world, body);
  place(world, body, { x, y });
  world.emit({ type: "teleport", seq: 0, at: 0, unit: body.id, x, y });
}

function place(world: World, body: Body, point: Point): void {
  forgetPushes(world, body);
  forgetMovement(world, body);
  world.space.place(body, point);
  body.fighter.placedAt = world.now;
  world.fighterNotices.noteChange(body);
  world.mirror.position(body);
  world.reactions.unitMoved(world, body);
}
