import { Room, definePlugins } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { CombatPlugin, CombatState, type CombatEvents } from "colyseus-combat";
import { seededRandom } from "../../test/support/random.ts";

export const ROWS = ["melee", "homing", "straight", "confirmed"] as const;
export type Row = (typeof ROWS)[number];

const LANES = 20;
const LANE_WIDTH = 100;
const SHOT_RANGE = 12;
const SHOT_SPEED = 40;
const WINDUP_MS = 300;
/** World units a second. */
const RUN_SPEED = 4;
const REVIVE_MS = 1500;

const shot = { kind: "ranged", damage: 5, range: 20, windupMs: WINDUP_MS, cooldownMs: 800 } as const;
const State = schema({ combat: CombatState }, "RangeState");

/**
 * Lanes that each have one attacker and one target, which runs to and fro, dies and is revived. A target is
 * hit by one attacker only, so each drop of its drawn HP can be matched to a hit without reading any event.
 */
export class Range extends Room {
  override state = new State();
  override plugins = definePlugins([
    new CombatPlugin({
      attacks: {
        melee: { kind: "melee", damage: 5, range: 3, windupMs: 400, recoveryMs: 200, cooldownMs: 800 },
        homing: { ...shot, projectile: { motion: "homing", speed: SHOT_SPEED } },
        straight: { ...shot, projectile: { motion: "straight", speed: SHOT_SPEED } },
        confirmed: { ...shot, authority: "client", projectile: { motion: "straight", speed: SHOT_SPEED } },
      },
    }),
  ]);
  readonly hits: CombatEvents["damage"][] = [];
  #row: Row = "melee";
  #random = seededRandom(7);
  #lanes: { attacker: string; target: string; home: number; pace: number; diedAt: number }[] = [];
  #firing = false;

  open(row: Row, shooter: string): void {
    const { combat } = this.plugins;
    this.#row = row;
    this.#firing = true;
    combat.on("damage", (event) => this.hits.push(event));
    for (let lane = 0; lane < LANES; lane++) {
      const [attacker, target, y] = [`a${lane}`, `t${lane}`, lane * LANE_WIDTH];
      // Each has its own speed, so that hits fall at every phase of a tick, a patch and a frame.
      const unit = combat.spawn({ id: attacker, owner: shooter, team: "a", hp: 100, x: 0, y });
      unit.attackSpeed = 0.9 + 0.2 * this.#random();
      combat.spawn({ id: target, team: "t", hp: 200, x: row === "melee" ? 2 : SHOT_RANGE, y });
      this.#lanes.push({ attacker, target, home: y, pace: RUN_SPEED, diedAt: 0 });
    }
  }

  ceaseFire(): void {
    this.#firing = false;
    for (const { attacker } of this.#lanes) this.plugins.combat.stop(attacker);
  }

  tick(dtMs: number): void {
    const { combat } = this.plugins;
    for (const lane of this.#lanes) {
      const target = combat.unit(lane.target)!;
      if (!target.alive) {
        if (combat.now - lane.diedAt > REVIVE_MS) combat.revive(target.id);
        continue;
      }
      lane.diedAt = combat.now;
      const strayed = (target.y - lane.home) * Math.sign(lane.pace) > (this.#row === "melee" ? 2 : 8);
      if (strayed || this.#random() < dtMs / 3000) lane.pace *= -1;
      target.y += (lane.pace * dtMs) / 1000;
    }
    combat.step(dtMs);
    if (this.#firing) for (const lane of this.#lanes) this.#aim(lane.attacker, lane.target, lane.pace);
  }

  /** A repeat starts each swing at its own ms, as an auto-attack does. Straight shots lead their target. */
  #aim(unit: string, id: string, pace: number): void {
    const { combat } = this.plugins;
    const target = combat.unit(id)!;
    if (!target.alive) return void combat.stop(unit);
    const lead = (pace * WINDUP_MS) / 1000 + (pace * SHOT_RANGE) / SHOT_SPEED;
    const isStraight = this.#row === "straight" || this.#row === "confirmed";
    const aim = isStraight ? { point: { x: target.x, y: target.y + lead } } : { target: id };
    combat.attack({ unit, attack: this.#row, ...aim, repeat: true });
  }
}
