import { CombatEngine } from "colyseus-combat";
import * as abilities from "./abilities.ts";
import { brawl } from "./brawl.ts";
import * as cookbook from "./cookbook.ts";
import { startLog } from "./log-line.ts";
import { claims, clientOrders, heldOrders, pendingHits } from "./messages.ts";
import { attacks, hooks, raycast } from "./rules.ts";

/** Under each melee policy, the attacker is left alone, killed, removed, stunned and stopped in its windup. */
function policies() {
  const statuses = { stun: { durationMs: 300, stun: true } };
  const { flush, cancel, delayed, immediate } = attacks;
  const combat = new CombatEngine({ attacks: { flush, cancel, delayed, immediate }, statuses, seed: 1 });
  const finish = startLog(combat);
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
  return finish();
}

const short = (seed, using, options) => () => brawl({ seed, ms: 8000, units: 4, using, options });

/** By the name of its log, a function that gives its lines. Most fights are short, so a corrected result changes few. */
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
  ...abilities,
  "cookbook-blades": cookbook.blades,
  "cookbook-defence": cookbook.defence,
  "cookbook-guns": cookbook.guns,
  "cookbook-spells": cookbook.spells,
  "cookbook-tricks": cookbook.tricks,
  "cookbook-control": cookbook.control,
  "cookbook-rebounds": cookbook.rebounds,
  "cookbook-hooks": cookbook.hooks,
  "held-orders": heldOrders,
  claims,
  "client-orders": clientOrders,
  "pending-hits": pendingHits,
};
