import { CombatEngine } from "colyseus-combat";
import { startLog } from "./log-line.ts";

const STEP_MS = 50;

/**
 * A short scripted fight in a bare engine. `units` gives, by id, each one's x or its spawn options. All have 100 HP,
 * and "a" stands at the origin on a team of its own. `script` is `[time, (combat) => ...]` pairs, in order.
 */
export function duel(title, options, units, script, endAt = script.at(-1)[0] + 2000) {
  const combat = new CombatEngine(options);
  const finish = startLog(combat);
  const speeds = [];
  for (const [id, unit] of Object.entries({ a: 0, ...units })) {
    const { walksUp = 0, ...given } = typeof unit === "number" ? { x: unit } : unit;
    const team = id === "a" ? "red" : "blue";
    speeds.push([combat.spawn({ id, team, hp: 100, maxHp: 100, x: 0, y: 0, ...given }), walksUp]);
  }

  function until(time) {
    while (combat.now < time) {
      const dtMs = Math.min(STEP_MS, time - combat.now);
      for (const [unit, speed] of speeds) if (speed) unit.y += (speed * unit.moveSpeed * dtMs) / 1000;
      combat.step(dtMs);
    }
  }

  const refusals = [];
  for (const [time, act] of script) {
    until(time);
    const result = act(combat);
    if (result === false || result?.ok === false)
      refusals.push(`Refused at ${time}: ${result.reason ?? false}`);
  }
  until(endAt);
  return [`# ${title}`, ...finish(), ...refusals, ""];
}

/** Steps of a script. An order is for "a", along the x axis, unless it says otherwise. */
export const order =
  (attack, more = {}) =>
  (combat) =>
    combat.attack({ unit: "a", attack, angle: 0, ...more });
export const apply = (target, status, more) => (combat) => combat.applyStatus({ target, status, ...more });
export const hurt = (target, amount, more) => (combat) => combat.damage({ target, amount, ...more });
export const kill = (target) => hurt(target, 1000);
