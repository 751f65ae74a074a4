import { simulate } from "colyseus-combat/testing";
import { combatRoom } from "../support/combat-room.ts";
import { startLog } from "./log-line.ts";
import { attacks as serverAttacks, confirmedAttacks, statuses, turnableAttacks } from "./rules.ts";
import { WIRE_FORMAT } from "../../src/protocol/messages.ts";
import * as defences from "../support/defences.ts";

const TICK_MS = 50;
const attacks = { ...serverAttacks, ...confirmedAttacks, ...turnableAttacks };

/**
 * Plays `[time, message, payload]` from a client that has no view, in a room with the default options. Its unit
 * stands at the origin, with two foes in a row before it. A payload may be a function of the latest launch. With
 * "suffer" in place of a message, it is an order for the nearer foe.
 */
async function messages(
  script,
  hero = { attacks: Object.keys(attacks) },
  rules = { attacks, statuses },
  near = ["flush", "bomb"],
) {
  const errors = [];
  const sim = await simulate(combatRoom({ ...rules, seed: 1 }));
  const { combat } = sim.room.plugins;
  const client = await sim.join({ sessionId: "me", link: { oneWayMs: 0 }, view: false });
  const finish = startLog(combat);
  client.room.onMessage("*", () => {});
  let launch;
  combat.on("launch", (event) => (launch = event));
  combat.spawn({ id: "hero", owner: "me", team: "red", hp: 100, x: 0, y: 0, ...hero });
  combat.spawn({ id: "near", team: "blue", hp: 100, x: 2, y: 0, attacks: near });
  combat.spawn({ id: "far", team: "blue", hp: 100, x: 6, y: 0, resist: { fire: 0.5 } });

  const deliver = (ms) => sim.run(ms).catch(({ name }) => errors.push(`onError was given a ${name}`));
  async function until(time) {
    await deliver(2);
    while (combat.now < time) {
      combat.step(TICK_MS);
      sim.room.broadcastPatch();
      await deliver(TICK_MS);
    }
  }

  for (const [time, type, payload] of script) {
    await until(time);
    if (type === "suffer") combat.attack({ unit: "near", ...payload });
    else client.room.send(`combat:${type}`, typeof payload === "function" ? payload(launch) : payload);
  }
  await until(script.at(-1)[0] + 4000);
  const log = [...finish(), ...errors];
  await sim.dispose();
  return log;
}

export const heldOrders = () =>
  messages([
    [0, "attack", { attack: "flush", target: "near" }],
    [300, "attack", { attack: "arrow", target: "far" }], // Held until the swing ends.
    [600, "attack", { attack: "flush", target: "near" }], // Too early to hold.
    [800, "attack", { attack: "flush", target: "near" }], // Held until the cooldown ends.
    [1200, "attack", { attack: "bolt", target: "far" }],
    [1250, "stop", {}], // Drops the held order.
    [2000, "attack", { attack: "cancel", target: "near", repeat: true }],
    [3100, "attack", { attack: "bomb", point: { x: 6, y: 1 }, interrupt: true }],
    [3500, "attack", { unit: "far", attack: "arrow", target: "hero" }], // Not its own.
  ]);

const claim = (target, flownMs) => (launch) => ({ projectile: launch.id, target, at: launch.at + flownMs });

export const claims = () =>
  messages([
    [0, "attack", { attack: "dart", target: "far" }],
    [400, "confirm", claim("near", 150)],
    [450, "confirm", claim("near", 150)], // Twice.
    [800, "confirm", claim("far", 550)],
    [1000, "attack", { attack: "seeker", target: "far" }],
    [1800, "confirm", claim("far", 550)],
    [2000, "attack", { attack: "dart", point: { x: 0, y: 9 } }],
    [2800, "confirm", claim("far", 550)], // Nowhere near.
    [3000, "attack", { attack: "seeker", target: "near" }], // Never claimed, as the next two are not.
    [4000, "attack", { attack: "flare", target: "near" }],
    [5000, "attack", { attack: "pebble", target: "near" }],
    [8000, "attack", { attack: "dart", target: "far" }],
    [8800, "claims", ({ id, at }) => ({ targets: ["near", "far"], claims: [id, 0, at + 150, 0, 1, 400] })],
  ]);

/** The player's unit has no list of attacks. */
export const clientOrders = () =>
  messages(
    [
      [0, "attack", { attack: "sweep", angle: Math.PI }],
      [300, "aim", { angle: 0 }], // Just before the blow lands.
      [1000, "attack", { attack: "bomb", target: "far" }], // Listed for a unit that nobody owns.
      [2000, "attack", { attack: "feint", angle: Math.PI }],
      [2300, "aim", { angle: 0 }],
    ],
    {},
  );

const threats = {
  ...defences.attacks,
  combo: { ...defences.THREATS.blow, windupMs: [200, 300] },
  hex: { kind: "cast", range: 9, windupMs: 200, cooldownMs: 100, applies: ["staggered"] },
  pool: {
    kind: "cast",
    range: 9,
    windupMs: 0,
    cooldownMs: 100,
    zone: { radius: 1, durationMs: 200, everyMs: 200, damage: 5 },
  },
  rocket: {
    ...defences.THREATS.arrow,
    projectile: { motion: "straight", speed: 20, splash: { radius: 9 } },
    targets: "all",
  },
};

/** The client subscribes as a view does, so the hits on its unit wait for it. */
export const pendingHits = () =>
  messages(
    [
      [0, "subscribe", { packing: WIRE_FORMAT }],
      [0, "suffer", { attack: "blow", target: "hero" }],
      [700, "attack", { attack: "roll", at: 450 }], // In time.
      [1500, "suffer", { attack: "blow", target: "hero" }],
      [2150, "drawn", { at: 2010 }], // It did nothing.
      [2500, "suffer", { attack: "combo", target: "hero" }],
      [2900, "attack", { attack: "parry", angle: 0, at: 2650 }], // The second blow would never have been struck.
      [4000, "suffer", { attack: "arrow", target: "hero" }],
      [4500, "attack", { attack: "roll", at: 4300 }],
      [5500, "suffer", { attack: "beam", target: "hero" }], // Nothing is heard of the rest, so they wait for their limit.
      [6500, "suffer", { attack: "hex", target: "hero" }],
      [8000, "suffer", { attack: "pool", point: { x: 0, y: 0 } }],
      [9000, "suffer", { attack: "rocket", target: "far" }],
    ],
    { attacks: Object.keys(defences.DEFENCES) },
    { attacks: threats, statuses: defences.statuses },
    Object.keys(threats).slice(3),
  );
