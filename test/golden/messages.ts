import { simulate } from "colyseus-combat/testing";
import { combatRoom } from "../support/combat-room.ts";
import { startLog } from "./log-line.ts";
import { attacks as serverAttacks, confirmedAttacks, statuses, turnableAttacks } from "./rules.ts";

const TICK_MS = 50;
const attacks = { ...serverAttacks, ...confirmedAttacks, ...turnableAttacks };

/**
 * Plays `[time, message, payload]` from a client that has no view, in a room with the default options. Its unit
 * stands at the origin, with two foes in a row before it. A payload may be a function of the latest launch.
 */
async function messages(script, hero = { attacks: Object.keys(attacks) }) {
  const errors = [];
  const sim = await simulate(combatRoom({ attacks, statuses, seed: 1 }));
  const { combat } = sim.room.plugins;
  const client = await sim.join({ sessionId: "me", link: { oneWayMs: 0 }, view: false });
  const finish = startLog(combat);
  let launch;
  combat.on("launch", (event) => (launch = event));
  combat.spawn({ id: "hero", owner: "me", team: "red", hp: 100, x: 0, y: 0, ...hero });
  combat.spawn({ id: "near", team: "blue", hp: 100, x: 2, y: 0, attacks: ["flush", "bomb"] });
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
    client.room.send(`combat:${type}`, typeof payload === "function" ? payload(launch) : payload);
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
