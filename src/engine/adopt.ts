import type { CombatState } from "../schema/index.ts";
import { deleteEntry, setEntry } from "../schema/maps.ts";
import { Agenda } from "./agenda.ts";
import { discharge, enlist } from "./lifecycle.ts";
import { ProjectileSlots } from "./projectile-slots.ts";
import { sumEffects, trackStatus } from "./statuses.ts";
import { endSwing } from "./swing.ts";
import type { World } from "./world.ts";

/**
 * Carries on in another `CombatState`, such as the copy that devMode restores. Time, `seq`, units, cooldowns
 * and statuses are kept; swings, orders and projectiles are dropped. A blank state is given the old units.
 */
export function adopt(world: World, state: CombatState): void {
  const isBlank = state.seq === 0 && state.units.size === 0;
  for (const body of world.bodies.values()) {
    discharge(world, body);
    if (!isBlank) continue;
    deleteEntry(world.state.units, body.id);
    setEntry(state.units, body.id, body.unit);
  }
  for (const key of [...state.projectiles.keys()]) deleteEntry(state.projectiles, key);

  world.state = state;
  world.slots = new ProjectileSlots(state.projectiles);
  world.agenda = new Agenda();
  world.flown.clear();
  world.claims.clear();
  state.now = world.horizon = world.now = Math.max(world.now, state.now);
  state.seq = world.seq = Math.max(world.seq, state.seq);
  // Every id came with an event, so none that a client has seen is above `seq`.
  world.lastId = world.seq;

  for (const unit of state.units.values()) {
    const body = enlist(world, unit);
    endSwing(world, body);
    for (const [name, synced] of [...(unit.statuses ?? [])]) {
      const rule = world.rules.statuses.get(name);
      if (rule) trackStatus(world, body, rule, synced);
      else deleteEntry(unit.statuses!, name);
    }
    sumEffects(world, body);
  }
}
