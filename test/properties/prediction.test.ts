import assert from "node:assert/strict";
import { expect, it } from "@jest/globals";
import fc from "fast-check";
import { anyAttack } from "../support/any-abilities.ts";
import { wallAt } from "../support/fight.ts";
import { ownFight } from "../support/own-fight.ts";
import { check } from "../support/property.ts";

// On a steady link, a player gives random commands among units that do nothing. What the view predicts must be what the
// server then does.

const pick = fc.constantFrom;
const NAMES = ["x", "y", "z"];
const TWO_FRAMES_MS = 35;
const raycast = wallAt(7);

/** Each bears on what its unit can do. None makes another unit act, as a parry that punishes would. */
const statuses = {
  stun: { durationMs: 210, stun: true },
  poison: { durationMs: 450, moveSpeed: 0 },
  parry: { durationMs: 700, guard: { arcDegrees: 200, reduction: 0.5 } },
  block: { durationMs: 500, attackSpeed: 0.6, stacking: "ignore" },
  ghost: { durationMs: 330, moveSpeed: 0.5 },
  rage: { durationMs: 800, attackSpeed: 1.5, stacking: "stack", maxStacks: 2 },
  wary: { durationMs: 600, immuneTo: ["stun", "poison"] },
  hushed: { durationMs: 450, tags: ["curse"], blocks: ["spell"] },
  steady: { durationMs: 500, immuneTo: ["push", "curse"] },
  mirror: { durationMs: 900, guard: { reflects: true } },
};

/** A zone or a splash that catches its own attacker is a hit like any other, which only the server knows of. */
function sparingItsAttacker(attack) {
  const { zone, kind, targets } = attack;
  return {
    ...attack,
    ...(zone && { zone: { ...zone, applies: undefined } }),
    ...(kind === "ranged" && targets !== "enemies" && { applies: undefined, clears: undefined }),
  };
}

const attack = fc
  .tuple(anyAttack, pick(false, false, true), fc.boolean())
  .map(([attack, isImmediate, turnable]) => ({
    ...sparingItsAttacker(attack),
    ...(isImmediate &&
      attack.kind === "melee" &&
      !attack.channel &&
      !attack.charge && { policy: "immediate" }),
    turnable,
  }));

const aim = pick(
  { target: "b" },
  { target: "c" },
  { target: "d" },
  { target: "a" },
  { angle: 0.1 },
  { angle: 2 },
  { point: { x: 3, y: 1 } },
  {},
);
const command = fc.oneof(
  {
    weight: 6,
    arbitrary: fc
      .tuple(
        pick(...NAMES),
        aim,
        pick({}, {}, {}, {}, { interrupt: true }, { interrupt: true }, { repeat: true }),
      )
      .map(([attack, aim, flags]) => ["attack", { attack, ...aim, ...flags }]),
  },
  fc.tuple(pick("aim", "release"), aim),
  fc.tuple(pick("release", "stop")),
  fc.tuple(pick("reload"), pick(...NAMES)),
);

const session = fc.record({
  attacks: fc
    .tuple(attack, attack, attack, pick(0, 0, 1, 2))
    .map(([x, y, z, links]) => [
      links > 0 ? { ...x, followUp: { attack: "y", withinMs: 300 } } : x,
      links > 1 ? { ...y, followUp: { attack: "z", withinMs: 500 } } : y,
      z,
    ]),
  oneWayMs: pick(10, 40, 75),
  script: fc.array(fc.tuple(pick(17, 17, 50, 120, 250, 400), command), { minLength: 30, maxLength: 30 }),
});

async function play({ attacks, oneWayMs, script }) {
  const hp = 1e6;
  const f = await ownFight(
    { attacks: Object.fromEntries(NAMES.map((name, i) => [name, attacks[i]])), statuses, raycast },
    {
      a: { owner: "me", hp, team: "red" },
      b: { x: 2.2, hp },
      c: { x: 8.3, y: 1, hp },
      d: { x: -1.3, y: 2.9, hp, team: "red" },
    },
    { link: { oneWayMs, jitterMs: 0 }, view: { raycast }, warmUpMs: 800 },
  );
  for (const [waitMs, [method, argument]] of [...script, [0, ["stop"]]]) {
    void f.view[method](argument);
    await f.run(waitMs);
  }
  await f.run(1500);
  return f;
}

/** A view draws a straight line between two patches, so it misplaces a unit whose push has ended between them. */
function hasBorderlineReach(f) {
  const isNearPushEnd = (time) =>
    f.of("push").some(({ at, durationMs }) => Math.abs(at + durationMs - time) < 70);
  return f
    .shown("cancel")
    .filter(({ reason }) => ["too-close", "out-of-range", "blocked"].includes(reason))
    .some(({ swing }) => isNearPushEnd(f.shown("swing").find(({ id }) => id === swing).at));
}

/** At the limit of backdating, a swing's start depends on the very ms in which its order arrives, which no view can know. */
const hasBorderlineLead = (f) => f.of("swing").some(({ at, startAt = at }) => at - startAt > 295);

const timesOf = ({ attack, at, startAt = at, hitAt, endAt }) => ({ attack, startAt, hitAt, endAt });
const byStart = (a, b) => a.startAt - b.startAt || a.attack.localeCompare(b.attack);

it("the view draws the server's swings at the server's times, and takes none back", async () => {
  const seen = { swings: 0, predicted: 0, late: 0 };
  await check(
    fc.asyncProperty(fc.noShrink(session), async (session) => {
      const f = await play(session);
      f.sim.check();
      fc.pre(!hasBorderlineReach(f) && !hasBorderlineLead(f));
      const madeUp = f.shown().filter(({ seq }) => seq === 0);
      assert.deepEqual(
        madeUp.filter(({ type }) => type === "cancel" || type === "land"),
        [],
        "nothing is taken back",
      );
      assert.deepEqual(f.shown("swing").map(timesOf).sort(byStart), f.of("swing").map(timesOf).sort(byStart));
      assert.equal(f.shown("launch").length, f.of("launch").length);
      for (const { time, events } of f.frames)
        for (const { seq, at, startAt = at } of events.filter(({ type }) => type === "swing")) {
          seen.swings++;
          if (seq === 0) seen.predicted++;
          if (time - startAt > TWO_FRAMES_MS) seen.late++;
        }
    }),
    100,
  );

  expect(seen.predicted).toBeGreaterThan(200);
  // A swing whose start depends on just when its order arrives is drawn only once the server has told of it.
  expect(seen.late / seen.swings).toBeLessThan(0.05);
}, 600_000);
