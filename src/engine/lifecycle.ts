import { CombatError } from "../shared/combat-error.ts";
import type { Point } from "../shared/geometry.ts";
import { PositionHistory } from "../shared/position-history.ts";
import type { Unit } from "../schema/index.ts";
import { releaseEntry } from "../schema/maps.ts";
import { watch } from "../schema/watch.ts";
import { Body } from "./body.ts";
import { leaveFight } from "./death.ts";
import { loseChasers, noticeArrival } from "./shot.ts";
import { endStatuses } from "./statuses.ts";
import type { World } from "./world.ts";
import { readTraits } from "./writes.ts";

/** Gives a body to a unit that is in state. */
export function enlist(world: World, unit: Unit): Body {
  const body = new Body(unit, ++world.lastSerial, world.now, world.written);
  world.bodies.set(body.id, body);
  world.owners.add(body);
  readTraits(world, body);
  arrive(world, body);
  watch(unit, body);
  return body;
}

/** The reverse of `enlist`. */
export function discharge(world: World, body: Body): void {
  watch(body.unit, undefined);
  body.alive = false;
  body.removed = true;
  world.bodies.delete(body.id);
  world.owners.remove(body);
  world.index.remove(body);
}

export function remove(world: World, body: Body): void {
  discharge(world, body);
  endStatuses(world, body);
  world.emit({ type: "remove", seq: 0, at: 0, unit: body.id });
  leaveFight(world, body, "removed");
  releaseEntry(world.state.units, body.id);
}

/** Deleting from `state.units` is a Colyseus habit, so it counts as `remove`. */
export function removeDeleted(world: World): void {
  const { units } = world.state;
  if (units.size >= world.bodies.size) return;
  for (const body of world.bodies.values()) if (!units.has(body.id)) remove(world, body);
}

export function revive(world: World, body: Body, options: { hp?: number; x?: number; y?: number }): void {
  const { hp = body.maxHp, x = body.x, y = body.y } = options;
  if (hp > body.maxHp)
    throw new CombatError(`revive.hp: must not be above the unit's \`maxHp\` of ${body.maxHp}`);
  body.life++;
  body.unit.alive = body.alive = true;
  body.unit.hp = body.hp = hp;
  body.place({ x, y }, world.now);
  arrive(world, body);
  world.emit({ type: "revive", seq: 0, at: 0, unit: body.id, hp, x, y });
}

export function teleport(world: World, body: Body, { x, y }: Point): void {
  loseChasers(body);
  body.place({ x, y }, world.now);
  arrive(world, body);
  world.emit({ type: "teleport", seq: 0, at: 0, unit: body.id, x, y });
}

/** A body is somewhere that it did not walk to. */
function arrive(world: World, body: Body): void {
  if (world.host && world.rules.hasClaims) body.track = new PositionHistory(world.now, body.x, body.y);
  world.index.update(body, world.now);
  noticeArrival(world, body);
}
