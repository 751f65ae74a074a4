import type { CombatState, Unit } from "../../schema/index.ts";
import { setEntry } from "../../schema/maps.ts";
import { watch } from "../../schema/watch.ts";
import { cancelSwing, endSwing } from "../../shared/fighter/swing.ts";
import type { Writable } from "../../shared/writable.ts";
import { changeFighter } from "../attacks/outputs.ts";
import { dropPendingHits } from "../hits/pending.ts";
import { scheduleStatus, trackStatus, updateEffects } from "../hits/statuses.ts";
import { Mirror } from "../mirror/mirror.ts";
import type { Body } from "../model/body.ts";
import { land, tipAt } from "../projectiles/projectile.ts";
import { ZoneIndex } from "../space/zone-index.ts";
import { Agenda } from "../structures/agenda.ts";
import { Groups } from "../structures/groups.ts";
import type { World } from "../world/world.ts";
import { endZone } from "../zones/zone.ts";
import { readMoveSpeed } from "./game-writes.ts";
import { register, remove, unregister } from "./lifecycle.ts";
import { restoreUnsynced, saveUnsynced } from "./unsynced.ts";

// Moves a fight to another `CombatState`. Time and `seq` never go back.

/** Ends all that is in the fight, with events, and carries on in an empty state. No blow lands on the way. */
export function startNewMatch(world: World, state: CombatState): void {
  for (const body of world.bodies.values()) {
    changeFighter(world, body, (moment) => {
      cancelSwing(moment, "removed");
      endSwing(moment);
    });
  }
  for (const body of world.bodies.values()) dropPendingHits(world, body);
  for (const projectile of world.projectiles.values())
    land(world, projectile, tipAt(projectile, world.now), "removed");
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
  for (const body of world.bodies.values()) dropPendingHits(world, body);
  for (const body of world.bodies.values()) unregister(world, body);
  world.projectiles.clear();
  world.swept.clear();
  world.zones.clear();
  world.barriers = new ZoneIndex();
  world.traps = new ZoneIndex();
  moveTo(world, state);
  // Every id came with an event, so none that a client has seen is above `seq`.
  world.lastId = world.seq;

  for (const unit of state.units.values()) {
    const body = register(world, unit);
    world.mirror.endSwing(body, world.now);
    adoptStatuses(world, body);
  }
  restoreUnsynced(world, unsynced);
}

function adoptStatuses(world: World, body: Body): void {
  const { fighter, unit } = body;
  for (const [name, { stacks, since, until, shield, angle }] of [...(unit.statuses ?? [])]) {
    const rule = world.rules.statuses.get(name);
    fighter.facing = angle ?? fighter.facing;
    if (!rule) {
      world.mirror.status(body, name);
      continue;
    }
    const status = trackStatus(world, body, rule, {
      rule,
      stacks,
      since: since ?? until - rule.durationMs,
      until,
    });
    status.shield = shield;
    status.tickedAt = world.now;
    fighter.statuses = [...fighter.statuses, status.state];
    scheduleStatus(world, status);
  }
  readMoveSpeed(world, body);
  updateEffects(world, body);
}

function moveTo(world: World, state: CombatState): void {
  world.mirror = new Mirror(world, state, world.host?.isLean);
  world.agenda = new Agenda();
  world.claims.clear();
  world.openClaims = new Groups();
  world.setTime(Math.max(world.now, state.now));
  world.horizon = Math.max(world.horizon, world.now);
  world.seq = Math.max(world.seq, state.seq);
  world.mirror.seq(world.seq);
}

/** Puts another instance in the place of a body's unit. It is given the unit's values, and then `ownFields`. */
export function replaceInstance(world: World, body: Body, instance: Unit, ownFields: object): void {
  const values = { ...body.unit.toJSON(), ...ownFields };
  instance.swing = instance.readyAt = instance.statuses = instance.attacks = instance.resist = undefined;
  instance.restore(values);
  watch(body.unit, undefined);
  (body as Writable<Body>).unit = instance;
  setEntry(world.mirror.state.units, body.id, instance);
  watch(instance, body);
}
