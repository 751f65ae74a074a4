import { CombatEngine } from "colyseus-combat";
import { brawl } from "./brawl.ts";
import { plainRoom } from "./plain-room.ts";
import { attacks, hooks, raycast } from "./rules.ts";

/** Under each melee policy, the attacker is left alone, killed, removed, stunned and stopped in its windup. */
function policies() {
  const statuses = { stun: { durationMs: 300, stun: true } };
  const { flush, cancel, delayed, immediate } = attacks;
  const combat = new CombatEngine({ attacks: { flush, cancel, delayed, immediate }, statuses, seed: 1 });
  const log = [];
  combat.on("*", (event) => log.push(event));
  const upsets = [
    () => {},
    () => combat.damage({ target: "a", source: "b", amount: 100 }),
    () => combat.remove("a"),
    () => combat.applyStatus({ target: "a", status: "stun" }),
    () => combat.stop("a"),
    () => combat.teleport("b", { x: 9, y: 0 }),
  ];
  for (const attack of ["flush", "cancel", "delayed", "immediate"]) {
    for (const upset of upsets) {
      combat.spawn({ id: "a", hp: 100, x: 0, y: 0 });
      combat.spawn({ id: "b", hp: 100, x: 1, y: 0 });
      combat.attack({ unit: "a", attack, target: "b" });
      combat.step(200);
      upset();
      for (let i = 0; i < 4; i++) combat.step(200);
      combat.remove("a");
      combat.remove("b");
    }
  }
  return log;
}

/** Plays `[time, message, payload]` from the client of a plain room. A payload may be a function of the log. */
async function messages(script) {
  const { client, log, until } = await plainRoom();
  for (const [time, type, payload] of script) {
    await until(time);
    client.send(`combat:${type}`, typeof payload === "function" ? payload(log) : payload);
  }
  await until(script.at(-1)[0] + 4000);
  return log;
}

const claim = (target, flownMs) => (log) => {
  const launch = log.findLast(({ type }) => type === "launch");
  return { projectile: launch.id, target, at: launch.at + flownMs };
};

const short = (seed, using, options) => () => brawl({ seed, ms: 8000, units: 4, using, options });

/** Each gives the events of a fight of its own, so that a corrected result rewrites few logs. */
export const SCENES = {
  policies,
  melee: short(1, ["flush", "cancel", "delayed", "immediate", "bless"]),
  "combos-and-arcs": short(2, ["combo", "sweep"], { meleePolicy: "delayed" }),
  homing: short(3, ["bolt", "wisp", "mend"]),
  straight: short(4, ["arrow", "fan", "burst"]),
  splash: short(5, ["rocket", "bomb"]),
  walls: short(6, ["sweep", "bolt", "arrow", "rocket", "bomb"], { raycast }),
  hooks: short(7, ["combo", "bolt", "arrow", "bomb"], hooks),
  long: () =>
    brawl({ seed: 8, ms: 40_000, units: 6, using: Object.keys(attacks), options: { raycast, ...hooks } }),

  "held-orders": () =>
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
    ]),

  claims: () =>
    messages([
      [0, "attack", { attack: "dart", target: "far" }],
      [400, "confirm", claim("near", 150)],
      [450, "confirm", claim("near", 150)], // Twice.
      [800, "confirm", claim("far", 550)],
      [1000, "attack", { attack: "seeker", target: "far" }],
      [1800, "confirm", claim("far", 550)],
      [2000, "attack", { attack: "dart", point: { x: 0, y: 9 } }],
      [2800, "confirm", claim("far", 550)], // Nowhere near.
      [3000, "attack", { attack: "seeker", target: "near" }], // Never claimed.
    ]),
};
