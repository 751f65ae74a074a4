import { Room, definePlugins } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { CombatPlugin, CombatState, type CombatPluginOptions, type CombatEvents } from "colyseus-combat";
import type { Movement, Point } from "colyseus-combat/client";
import { seededRandom } from "../../../test/support/random.ts";

export const TICK_RATE = 30;
export const TICK_MS = 1000 / TICK_RATE;
/** World units a second, of the target and of a player who runs. */
export const RUN_SPEED = 6;
export const RADIUS = 0.5;
/** The target runs about within `PEN_RADIUS` of this point. */
export const PEN: Point = { x: 12, y: 0 };
const PEN_RADIUS = 4;
const MEAN_MS_BETWEEN_TURNS = 1000;

const common = { damage: 1, range: 30, cooldownMs: 500 };
export const ATTACKS = {
  // It reaches the whole pen, so that every blow has an HP drop to be timed against.
  slash: { ...common, kind: "melee", windupMs: 400, recoveryMs: 100 },
  arc: { ...common, kind: "melee", range: 2, arcDegrees: 120, windupMs: 150, recoveryMs: 100 },
  rifle: { ...common, kind: "ranged", windupMs: 0, projectile: { motion: "instant" } },
  arrow: {
    ...common,
    kind: "ranged",
    windupMs: 300,
    projectile: { motion: "straight", speed: 40, offset: 0.75 },
  },
} as const;
export type AttackName = keyof typeof ATTACKS;

/** `key` is 0 in a frame with no order. */
export const Frame = schema(
  {
    moveX: t.float32(),
    moveY: t.float32(),
    key: t.uint32(),
    at: t.float64(),
    ahead: t.boolean(),
    attack: t.string(),
    angle: t.float64(),
  },
  "YardFrame",
);
const State = schema({ combat: CombatState }, "YardState");

export function move(unit: { x: number; y: number }, input: { moveX: number; moveY: number }, dt: number) {
  unit.x += input.moveX * RUN_SPEED * dt;
  unit.y += input.moveY * RUN_SPEED * dt;
}

export const movement = { step: (unit, input, { dt }) => move(unit, input, dt) } satisfies Movement<{
  moveX: number;
  moveY: number;
}>;

/** Steers a runner, once a tick. It turns at random, and back when it has strayed from `centre`. */
export function wanderer(centre: Point, seed: number) {
  const random = seededRandom(seed);
  let heading = 0;
  return ({ x, y }: Point) => {
    const homeward = Math.atan2(centre.y - y, centre.x - x);
    const hasStrayed = Math.hypot(centre.x - x, centre.y - y) > PEN_RADIUS;
    if (hasStrayed && Math.cos(heading - homeward) < 0.5) heading = homeward + 2 * random() - 1;
    else if (random() < TICK_MS / MEAN_MS_BETWEEN_TURNS) heading = 2 * Math.PI * random();
    return { moveX: Math.cos(heading), moveY: Math.sin(heading) };
  };
}

export type Yard = InstanceType<ReturnType<typeof yardClass>>;

/** A room with one player, "me", and one "target" that cannot die. With one seed, the target runs one course. */
export const yardClass = (maxBackdateMs: number, seed: number, rules: Partial<CombatPluginOptions> = {}) =>
  class extends Room {
    override state = new State();
    inputs = this.defineInput(Frame, { tickRate: TICK_RATE });
    override plugins = definePlugins([new CombatPlugin({ attacks: ATTACKS, maxBackdateMs, ...rules })]);
    readonly swings: CombatEvents["swing"][] = [];
    readonly hits: CombatEvents["damage"][] = [];
    readonly launches: CombatEvents["launch"][] = [];
    readonly steer = wanderer(PEN, seed);

    override onCreate() {
      const { combat } = this.plugins;
      combat.on("swing", (event) => this.swings.push(event));
      combat.on("launch", (event) => this.launches.push(event));
      combat.on("damage", (event) => this.hits.push(event));
      combat.spawn({ id: "target", hp: 1e6, radius: RADIUS, ...PEN });
    }

    admit(owner: string, at: Point): void {
      this.plugins.combat.spawn({ id: "me", owner, hp: 100, radius: RADIUS, ...at });
    }

    tick(dtMs: number): void {
      const { combat } = this.plugins;
      const [me, target] = [combat.unit("me"), combat.unit("target")!];
      move(target, this.steer(target), dtMs / 1000);
      for (const input of me && !rules.movement ? this.inputs.get(me.owner).drain() : []) {
        const { key, at, ahead, angle } = input;
        const attack = input.attack as AttackName;
        if (key) combat.attack({ unit: "me", attack, angle, key, at, ahead, bufferMs: 150 });
        move(me!, input, dtMs / 1000);
      }
      combat.step(dtMs);
    }
  };
