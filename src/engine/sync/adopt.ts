import type { CombatState, Unit } from "../../schema/index.ts";
import { setEntry } from "../../schema/maps.ts";
import { watch } from "../../schema/watch.ts";
import type { Writable } from "../../shared/writable.ts";
import { cancelSwing, endSwing } from "../attacks/ending.ts";
import { Agenda } from "../core/agenda.ts";
import type { World } from "../core/world.ts";
import { land } from "../projectiles/projectile.ts";
import { sumEffects } from "../statuses/effects.ts";
import { addStatus } from "../statuses/statuses.ts";
import type { Body } from "../units/body.ts";
import { register, remove, unregister } from "../units/lifecycle.ts";
import { endZone } from "../zones/zone.ts";
import { StateWriter } from "./state-writer.ts";
import { restoreUnsynced, saveUnsynced } from "./unsynced.ts";

// Moves a fight to another `CombatState`. Time and `seq` never go back.

/** Ends all that is in the fight, with events, and carries on in an empty state. No blow lands on the way. */
export function startNewMatch(world: World, state: CombatState): void {
  for (const body of world.bodies.values()) {
    cancelSwing(world, body, "removed");
    endSwing(world, body);
  }
  for (const projectile of world.projectiles.values())
    land(world, projectile, projectile.tipAt(world.now), "removed");
  for (const zone of world.zones.values()) endZone(world, zone, "removed");
  for (const body of world.bodies.values()) remove(world, body);
  moveTo(world, state);
}

/**
 * Carries on in a copy of the state, such as the one that devMode restores. Units, cooldowns and statuses are kept;
 * swings, orders, pushes, projectiles and zones are dropped, with no events.
 */
export function adopt(world: World, state: CombatState): void {
  const unsynced = saveUnsynced(world);
  for (const body of world.bodies.values()) unregister(world, body);
  world.projectiles.clear();
  world.swept.clear();
  world.zones.clear();
  moveTo(world, state);
  // Every id came with an event, so none that a client has seen is above `seq`.
  world.lastId = world.seq;

  for (const unit of state.units.values()) {
    const body = register(world, unit);
    endSwing(world, body);
    for (const [name, synced] of [...(unit.statuses ?? [])]) {
      const rule = world.rules.statuses.get(name);
      body.facing = synced.angle ?? body.facing;
      if (rule) addStatus(world, body, rule, synced);
      else world.writer.removeStatus(body, name);
    }
    sumEffects(world, body);
  }
  restoreUnsynced(world, unsynced);
}

function moveTo(world: World, state: CombatState): void {
  world.writer = new StateWriter(state, world.host?.isLean);
  world.agenda = new Agenda();
  world.claims.clear();
  world.setTime(Math.max(world.now, state.now));
  world.horizon = Math.max(world.horizon, world.now);
  world.writer.seq((world.seq = Math.max(world.seq, state.seq)));
}

/** Puts another instance in the place of a body's unit. It is given the unit's values, and then `ownFields`. */
export function replaceInstance(world: World, body: Body, instance: Unit, ownFields: object): void {
  const values = { ...body.unit.toJSON(), ...ownFields };
  instance.swing = instance.readyAt = instance.statuses = instance.attacks = instance.resist = undefined;
  instance.restore(values);
  watch(body.unit, undefined);
  (body as Writable<Body>).unit = instance;
  setEntry(world.writer.state.units, body.id, instance);
  watch(instance, body);
}
