import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { CombatPlugin, CombatState, FoggedCombatState } from "colyseus-combat";
import { CombatView } from "colyseus-combat/client";

export const SPEED = 6;
export const STEP_MS = 1000 / 30;
/** A wall one unit thick runs along y at this x. */
export const WALL_X = 40;

export const Input = schema({ x: t.float32(), y: t.float32() }, "WalkerInput");

export const movement = {
  step(unit, input, { dt, moveSpeed, push }) {
    unit.x += input.x * SPEED * moveSpeed * dt + push.x;
    unit.y += input.y * SPEED * moveSpeed * dt + push.y;
    // Simple collision code, which a long push would tunnel through.
    const depth = unit.radius + 0.5 - Math.abs(unit.x - (WALL_X + 0.5));
    if (depth > 0) unit.x += unit.x < WALL_X + 0.5 ? -depth : depth;
  },
};

const atOnce = { kind: "cast", targets: "self", windupMs: 0 };
const spell = { kind: "cast", range: 1000, windupMs: 100, cooldownMs: 100 };
export const rules = {
  maxBackdateMs: 300,
  attacks: {
    roll: {
      ...atOnce,
      recoveryMs: 300,
      cooldownMs: 700,
      applies: ["rolling"],
      dash: { distance: 3, durationMs: 300 },
    },
    blink: { ...atOnce, cooldownMs: 500, dash: { distance: 5, durationMs: 50 } },
    lunge: {
      kind: "melee",
      damage: 1,
      range: 2,
      arcDegrees: 90,
      windupMs: 250,
      cooldownMs: 700,
      dash: { distance: 2, durationMs: 200 },
    },
    shield: {
      ...atOnce,
      cooldownMs: 500,
      applies: ["shielding"],
      channel: { everyMs: 100, durationMs: 10_000 },
    },
    brace: { ...atOnce, windupMs: 200, cooldownMs: 900, applies: ["braced"] },
    rifle: {
      kind: "ranged",
      damage: 1,
      range: 30,
      windupMs: 0,
      cooldownMs: 300,
      projectile: { motion: "instant" },
    },
    arrow: {
      kind: "ranged",
      damage: 1,
      range: 30,
      windupMs: 300,
      cooldownMs: 500,
      projectile: { motion: "straight", speed: 40 },
    },
    root: { ...spell, applies: ["rooted"] },
    stun: { ...spell, applies: ["stunned"] },
    slow: { ...spell, applies: ["slowed"] },
    shove: { ...spell, damage: 1, knockback: { distance: 4, durationMs: 400 } },
  },
  statuses: {
    rolling: { durationMs: 300, moveSpeed: 0 },
    shielding: { durationMs: 120, moveSpeed: 0.5 },
    braced: { durationMs: 450, moveSpeed: 0.25 },
    rooted: { durationMs: 800, moveSpeed: 0 },
    stunned: { durationMs: 800, stun: true },
    slowed: { durationMs: 800, moveSpeed: 0.4 },
  },
};

/** Each client gets a unit at the origin. The "bot" stands far behind them, so its shoves go towards +x. */
export function walkersRoom(
  options = {},
  input = Input,
  inputOptions = { sanitize: { x: [-1, 1], y: [-1, 1] } },
) {
  const State = schema({ combat: options.vision ? FoggedCombatState : CombatState }, "WalkersState");
  return class extends Room {
    state = new State();
    frames = input && this.defineInput(input, inputOptions);
    plugins = definePlugins([new CombatPlugin({ ...rules, movement, ...options })]);

    onCreate() {
      this.plugins.combat.spawn({ id: "bot", hp: 1e6, x: -200, y: 0, radius: 0.5 });
      this.setFixedTimestep(({ dtMs }) => this.tick(dtMs), 30);
    }

    tick(dtMs) {
      this.plugins.combat.step(dtMs);
    }

    onJoin({ sessionId: id }, { spectates = false }) {
      if (!spectates) this.plugins.combat.spawn({ id, owner: id, hp: 1e6, x: 0, y: 0, radius: 0.5 });
    }

    onDrop(client) {
      this.allowReconnection(client, 30).catch(() => {});
    }
  };
}

/** Joins a player whose `keys` move its unit. `drawn` gets the unit's place in each frame. */
export async function joinWalker(sim, link, { view = {}, ...join } = {}) {
  const keys = { x: 0, y: 0 };
  const client = await sim.join({
    link,
    view: (room) => new CombatView(room, { movement, input: () => keys, ...view }),
    ...join,
  });
  const drawn = [];
  client.onFrame(() => {
    const unit = client.view.units.get(client.sessionId);
    if (unit) drawn.push({ x: unit.x, y: unit.y, time: client.view.time });
  });
  await sim.run(1000);
  drawn.length = 0;
  return Object.assign(client, { keys, drawn, unit: sim.room.plugins.combat.unit(client.sessionId) });
}

/** How far a unit moved along an axis in each frame. */
export const strides = (drawn, axis = "x") => drawn.slice(1).map((place, i) => place[axis] - drawn[i][axis]);

/** The furthest that a unit was drawn behind a place that it had reached. */
export function drawnBack(drawn, axis = "x") {
  let [furthest, back] = [-Infinity, 0];
  for (const place of drawn) {
    furthest = Math.max(furthest, place[axis]);
    back = Math.max(back, furthest - place[axis]);
  }
  return back;
}
