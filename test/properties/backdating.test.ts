import assert from "node:assert/strict";
import { expect, it } from "@jest/globals";
import fc from "fast-check";
import { shot, slash } from "../support/fight.ts";
import { check } from "../support/property.ts";
import { unsteppedRoom } from "../support/simulated.ts";

const MAX_BACKDATE_MS = 300;
/** World units a ms. */
const SPEED = 0.006;
const attacks = {
  rifle: shot("instant", { speed: undefined }, { damage: 1, range: 3, cooldownMs: 130 }),
  dart: shot("straight", { speed: 50 }, { damage: 1, range: 3, windupMs: 350, cooldownMs: 400 }),
  sweep: { ...slash, damage: 1, arcDegrees: 360, windupMs: 100, cooldownMs: 250 },
  // Only its own length limits this one.
  combo: { ...slash, damage: 1, leeway: 0, windupMs: [40, 120], recoveryMs: 80, cooldownMs: 0 },
};
const PERIOD_MS = { rifle: 130, dart: 400, sweep: 250, combo: 200 };

const absurd = fc.constantFrom(NaN, Infinity, -Infinity, 1e300, -1e300, 2 ** 53, -1, 0.5, "7", null);
const sometimesAbsurd = (arbitrary) => fc.oneof({ weight: 9, arbitrary }, { weight: 1, arbitrary: absurd });
const move = fc.record({
  attack: fc.constantFrom(...Object.keys(attacks)),
  target: fc.constantFrom("near", "far"),
  lagMs: fc.oneof(fc.integer({ min: -100, max: 400 }), fc.constant(5000)),
  at: sometimesAbsurd(fc.constant(undefined)),
  key: sometimesAbsurd(fc.nat(3)),
  ahead: fc.boolean(),
  interrupt: fc.boolean(),
  repeat: fc.nat(9).map((n) => n === 5),
  stop: fc.nat(5).map((n) => n === 3),
  waitMs: fc.constantFrom(0, 10, 40, 110, 330),
  direction: fc.constantFrom(-1, 0, 1, 1),
});

/** The cheat walks along the x axis between two standing units, and sends whatever it likes. */
async function play(moves) {
  const units = { a: { owner: "me" }, near: { x: -2, hp: 1e6 }, far: { x: 6, hp: 1e6 } };
  const f = await unsteppedRoom({ attacks, maxBackdateMs: MAX_BACKDATE_MS }, units);
  f.until(1000);

  const xAt = new Map([[1000, 0]]);
  for (const { lagMs, at, stop, waitMs, direction, ...order } of moves) {
    if (stop) f.client.send("combat:stop");
    f.client.send("combat:attack", { ...order, at: at === undefined ? f.combat.now - lagMs : at });
    await f.sim.run(5);
    f.until(f.combat.now + waitMs, 10, (ms) => {
      xAt.set(f.combat.now + ms, (f.combat.unit("a").x += direction * SPEED * ms));
    });
  }
  return { ...f, xAt };
}

function checkRate({ of }) {
  for (const [attack, periodMs] of Object.entries(PERIOD_MS)) {
    const hasStruck = ({ id }) => of("damage", "miss").some(({ swing }) => swing === id);
    const swings = of("swing").filter((s) => s.attack === attack && (attack !== "combo" || hasStruck(s)));
    for (const [i, first] of swings.entries()) {
      assert.ok((first.startAt ?? first.at) >= first.at - MAX_BACKDATE_MS);
      for (const [more, last] of swings.slice(i).entries())
        assert.ok(more <= (last.at - first.at + MAX_BACKDATE_MS) / periodMs, `the rate of ${attack}`);
    }
  }
}

/** Returns how many hits went beyond their range, as measured from where the attacker was at the hit frame. */
function checkReach({ of, combat, xAt }) {
  const gains = of("damage").flatMap(({ attack, target, swing, hit, projectile }) => {
    const launch = of("launch").find(({ id }) => id === projectile);
    const time = launch
      ? (launch.startAt ?? launch.at)
      : of("swing").find(({ id }) => id === swing).hitAt[hit];
    const [before, after] = [Math.floor, Math.ceil].map((round) => xAt.get(round(time / 10) * 10) ?? 0);
    const x = before + ((after - before) * (time % 10)) / 10;
    return Math.abs(combat.unit(target).x - x) - 1 - attacks[attack].range;
  });
  assert.ok(Math.max(...gains) <= SPEED * MAX_BACKDATE_MS + 1e-3, `a gain of ${Math.max(...gains)}`);
  return gains.filter((gain) => gain > 0.1).length;
}

it("no `at`, `key` or `ahead` gains rate of fire, or more reach than a walk of maxBackdateMs", async () => {
  const counts = { backdated: 0, beyondRange: 0 };
  await check(
    fc.asyncProperty(fc.array(move, { minLength: 20, maxLength: 60, size: "max" }), async (moves) => {
      const f = await play(moves);
      checkRate(f);
      counts.beyondRange += checkReach(f);
      counts.backdated += f.of("swing").filter(({ startAt }) => startAt !== undefined).length;
    }),
    100,
  );
  expect(counts.backdated).toBeGreaterThan(100);
  expect(counts.beyondRange).toBeGreaterThan(5);
});
