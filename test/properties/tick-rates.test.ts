import { expect, it } from "@jest/globals";
import fc from "fast-check";
import { ABILITY_STATUSES, anyAttack } from "../support/any-abilities.ts";
import { fight } from "../support/fight.ts";
import { check } from "../support/property.ts";
import { RULES } from "../support/wild-fight.ts";

const ids = ["a", "b", "c", "d"];
const units = {
  a: { x: 0, team: "red" },
  b: { x: 2.1, y: 0.3, team: "blue" },
  c: { x: 3.7, y: -1.9, team: "red" },
  d: { x: 1.3, y: 2.9, team: "blue" },
  walled: 10,
};
const id = fc.constantFrom(...ids);

const CALLS = {
  repeat: (combat, unit, target) => combat.attack({ unit, attack: unit, target, repeat: true }),
  late: (combat, unit, target) => combat.attack({ unit, attack: unit, target, at: combat.now - 200 }),
  aim: (combat, unit, target) => combat.aim(unit, { target }),
  release: (combat, unit) => combat.release(unit),
  reload: (combat, unit) => combat.reload(unit, unit),
  fire: (combat, unit, target) => combat.fire({ attack: unit, source: unit, from: { x: 1, y: 1 }, target }),
};
/** A wait in ms, and then a call. */
const call = fc.tuple(fc.nat(600), fc.constantFrom(...Object.keys(CALLS)), id, id);

/** Each unit has the attack of its own name. The units stand, so their pushes only raise events. */
function logAt(dtMs, definitions, calls) {
  const attacks = Object.fromEntries(ids.map((id, i) => [id, definitions[i]]));
  const statuses = { ...RULES.statuses, ...ABILITY_STATUSES };
  const options = { attacks, statuses, raycast: RULES.raycast, pushes: "game", maxBackdateMs: 300 };
  const { combat, until, log } = fight(options, units);
  ids.forEach((unit, i) => CALLS.repeat(combat, unit, ids[(i + 1) % ids.length]));
  for (const [waitMs, name, unit, target] of calls) {
    until(combat.now + waitMs, dtMs);
    CALLS[name](combat, unit, target);
  }
  until(combat.now + 2000, dtMs);
  // Where a projectile stops is worked out from the start of a step, so its last digits may differ.
  return log.map((event) =>
    JSON.stringify(event, (_, value) => (typeof value === "number" ? Number(value.toFixed(4)) : value)),
  );
}

it("among standing units, any combination of parts gives the same log at any tick rate", () => {
  let events = 0;
  check(
    fc.property(
      fc.array(anyAttack, { minLength: 4, maxLength: 4 }),
      fc.array(call, { maxLength: 10 }),
      (definitions, calls) => {
        const log = logAt(50, definitions, calls);
        events += log.length;
        for (const dtMs of [7, Infinity]) expect(logAt(dtMs, definitions, calls)).toEqual(log);
      },
    ),
    30,
  );
  expect(events).toBeGreaterThan(1500);
});
