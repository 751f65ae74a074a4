import { Room, definePlugins } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { CombatPlugin, CombatState, type Unit } from "colyseus-combat";
import { DAMAGE, HP, RADIUS, REACH, RANGE, TICK_MS, WINDUP_MS, type Workload } from "./workload.ts";

const State = schema({ combat: CombatState }, "OurState");

export const ours = (workload: Workload) => roomFor(workload, false);
export const lean = (workload: Workload) => roomFor(workload, true);

function roomFor({ attack: kind, speed }: Workload, isLean: boolean) {
  const timing = { damage: DAMAGE, windupMs: WINDUP_MS, cooldownMs: 1000 };
  const attack =
    kind === "melee"
      ? ({ ...timing, kind, range: REACH } as const)
      : ({ ...timing, kind: "ranged", range: RANGE, projectile: { motion: kind, speed } } as const);

  return new (class extends Room {
    override state = new State();
    override plugins = definePlugins([new CombatPlugin({ attacks: { attack }, lean: isLean })]);
    hits = 0;

    override onCreate() {
      this.plugins.combat.on("damage", () => this.hits++);
    }

    spawn(id: string, team: string, x: number, y: number) {
      return this.plugins.combat.spawn({ id, team, x, y, radius: RADIUS, hp: HP });
    }

    order({ id: unit, x, y }: Unit, angle: number) {
      const { combat } = this.plugins;
      if (kind === "straight") {
        const point = { x: x + Math.cos(angle) * RANGE, y: y + Math.sin(angle) * RANGE };
        return void combat.attack({ unit, attack: "attack", point });
      }
      const enemy = combat.nearestEnemy(unit, attack.range);
      if (enemy) combat.attack({ unit, attack: "attack", target: enemy.id });
    }

    step() {
      this.plugins.combat.step(TICK_MS);
    }
  })();
}
