import { RoomPlugin, definePlugins, type Room } from "@colyseus/core";
import { CombatPlugin, type Point, type SpawnOptions, type Unit } from "colyseus-combat";
import { attacks, statuses } from "../../rooms/arena-rules.ts";
import { Arena } from "../../rooms/arena.ts";
import { distance, nearestEnemy } from "../load/tactics.ts";
import type { Contender } from "./contenders.ts";

/**
 * Stands in for the plugin, so that the arena's own code runs unchanged with no combat. It puts units in state,
 * and answers the bots' two questions with plain loops, as a game without the plugin would.
 */
class NoCombat extends RoomPlugin<Arena> {
  override readonly pluginName = "combat" as const;
  /** The bots time their turns by it. It is not synced. */
  now = 0;
  readonly #units: Unit[] = [];

  spawn({ attacks, ...fields }: SpawnOptions, unit: Unit): void {
    Object.assign(unit, fields, { maxHp: fields.hp }, attacks && { attacks });
    this.#units.push(unit);
    this.room.state.combat.units.set(unit.id, unit);
  }

  nearestEnemy(id: string): Unit | undefined {
    return nearestEnemy(this.room.state.combat.units.get(id)!, this.#units);
  }

  /** As the plugin's does, it gives those whose edge is within the radius, nearest first. */
  unitsWithin(point: Point, radius: number): Unit[] {
    return this.#units
      .filter((unit) => distance(unit, point) <= radius + unit.radius)
      .sort((a, b) => distance(a, point) - distance(b, point));
  }

  step(dtMs: number): void {
    this.now += dtMs;
  }

  attack(): void {}

  on(): void {}
}

class NoCombatArena extends Arena {
  override plugins = definePlugins([new NoCombat()]) as unknown as Arena["plugins"];
}

class LeanArena extends Arena {
  override plugins = definePlugins([new CombatPlugin({ attacks, statuses, lean: true })]);
}

export const ROOMS: Record<Contender, new () => Room> = {
  "no combat": NoCombatArena,
  default: Arena,
  lean: LeanArena,
};
