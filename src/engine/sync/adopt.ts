import type { CombatState } from "../../schema/index.ts";
import { endSwing } from "../attacks/ending.ts";
import { Agenda } from "../core/agenda.ts";
import type { World } from "../core/world.ts";
import { sumEffects } from "../statuses/effects.ts";
import { addStatus } from "../statuses/statuses.ts";
import type { Body } from "../units/body.ts";
import { register, unregister } from "../units/lifecycle.ts";
import { StateWriter } from "./state-writer.ts";

/**
 * Carries on in another `CombatState`, such as the copy that devMode restores. Time, `seq`, units, cooldowns
 * and statuses are kept; swings, orders, pushes, projectiles and zones are dropped. A blank state is given the old units.
 */
export function adopt(world: World, state: CombatState): void {
  const isBlank = state.seq === 0 && state.units.size === 0;
  const before = new Map(world.bodies);
  for (const body of world.bodies.values()) {
    unregister(world, body);
    if (isBlank) world.writer.moveUnitTo(state, body);
  }

  world.writer = new StateWriter(state, world.host?.isLean);
  world.agenda = new Agenda();
  world.projectiles.clear();
  world.swept.clear();
  world.claims.clear();
  world.zones.clear();
  world.setTime((world.horizon = Math.max(world.now, state.now)));
  world.writer.seq((world.seq = Math.max(world.seq, state.seq)));
  // Every id came with an event, so none that a client has seen is above `seq`.
  world.lastId = world.seq;

  for (const unit of state.units.values()) {
    const body = register(world, unit);
    endSwing(world, body);
    keepUnsynced(body, before.get(unit.id));
    for (const [name, synced] of [...(unit.statuses ?? [])]) {
      const rule = world.rules.statuses.get(name);
      body.facing = synced.angle ?? body.facing;
      if (rule) addStatus(world, body, rule, synced);
      else world.writer.removeStatus(body, name);
    }
    sumEffects(world, body);
  }
}

/** Magazines are in no state, and a lean one has no cooldowns either. They carry over within one process. */
function keepUnsynced(body: Body, old: Body | undefined): void {
  for (const [attack, kept] of old?.cooldowns ?? []) {
    const synced = body.cooldowns?.get(attack);
    (body.cooldowns ??= new Map()).set(attack, synced ? { ...kept, readyAt: synced.readyAt } : kept);
  }
}
