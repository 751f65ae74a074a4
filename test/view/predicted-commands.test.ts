import { describe, expect, it } from "@jest/globals";
import { ABILITIES, WITH_ABILITIES } from "../support/abilities.ts";
import { shot, slash, wallAt } from "../support/fight.ts";
import { SLOW, ownFight } from "../support/own-fight.ts";

// The view runs the server's own fighter. These are the cases in which a guess of its own would go wrong.

const hitscan = (projectile = {}, attack = {}) =>
  shot("instant", { speed: undefined, ...projectile }, { damage: 1, cooldownMs: 100, ...attack });
const blink = {
  kind: "cast",
  targets: "self",
  windupMs: 0,
  cooldownMs: 600,
  dash: { distance: 5, durationMs: 50 },
};
const own = (attacks, units, rules = {}, setup = {}) =>
  ownFight({ ...WITH_ABILITIES, attacks: { ...ABILITIES, ...attacks }, ...rules }, units, setup);
const madeUp = (f, type) => f.shown(type).filter(({ seq }) => seq === 0);
const xs = (f) => f.frames.map(({ units }) => units.a.x);
const largestStepBack = (values) => Math.max(...values.map((value, i) => (values[i - 1] ?? value) - value));

/** Gives an order in every frame for a while, and then lets the fight settle. */
async function hold(f, order, ms) {
  f.hooks.afterFrame = () => void f.view.attack(order);
  await f.run(ms);
  f.hooks.afterFrame = () => {};
  await f.run(800);
}

it.each(["lan", "broadband", "mobile"])(
  "a beam that is held on a runner as it is drawn hits it, on %s",
  async (link) => {
    const beam = hitscan({}, { channel: { everyMs: 100, durationMs: 4000 } });
    const f = await own({ beam }, { b: { x: 10, y: -18 } }, {}, { link, prepare: runB });
    const angle = () => Math.atan2(f.view.units.get("b").y, 10);
    void f.view.attack({ attack: "beam", angle: angle() });
    f.hooks.afterFrame = () => void f.view.aim({ angle: angle() });
    await f.run(4800);
    expect(f.of("damage").length / f.of("damage", "miss").length).toBeGreaterThanOrEqual(0.95);
    // Each is seen to land on the runner, not where it was when the player aimed.
    for (const { events, units } of f.frames)
      for (const { x, y } of events.filter(({ type }) => type === "impact"))
        expect(Math.hypot(x - units.b.x, y - units.b.y)).toBeLessThan(0.75);
  },
);

function runB({ room, hooks }) {
  hooks.beforeStep = (dtMs) => (room.plugins.combat.unit("b").y += (6 * dtMs) / 1000);
}

describe("no impact is drawn that the server does not deal", () => {
  const raycast = wallAt(1.2);
  const hostile = () => false;
  it.each([
    ["for a shot with a spread", hitscan({ inaccuracyDegrees: 12 }), 10, {}, {}],
    ["behind a wall that the view knows", hitscan(), 10, { raycast }, { raycast }],
    ["behind a wall that it does not know", hitscan(), 10, { raycast }, {}],
    [
      "for an arrow at such a wall",
      shot("straight", { speed: 200 }, { cooldownMs: 100 }),
      3,
      { raycast },
      {},
    ],
    ["for an arc at such a wall", { ...slash, windupMs: 20, arcDegrees: 90 }, 2, { raycast }, {}],
    ["on a friend by a rule that it does not know", hitscan(), 10, { hostile }, {}],
  ])("%s", async (_, x, b, rules, view) => {
    const f = await own({ x }, { b }, rules, { view });
    await hold(f, { attack: "x", angle: 0 }, 3000);
    expect(madeUp(f, "swing").length).toBe(f.of("swing").length);
    expect(f.of("damage").length).toBeLessThan(f.of("swing").length);
    expect(f.shown("impact").length).toBe(f.of("damage").length);
  });

  it("for a target that steps back from a blow with no `leeway`", async () => {
    const f = await own({ x: { ...slash, windupMs: 100, leeway: 0 } }, { b: 2.9 });
    f.hooks.beforeStep = (dtMs) => (f.combat.unit("b").x += (3 * dtMs) / 1000);
    await f.run(150);
    void f.view.attack({ attack: "x", target: "b" });
    await f.run(800);
    expect(f.of("miss")).toMatchObject([{ reason: "out-of-range" }]);
    expect([madeUp(f, "swing").length, f.shown("impact").length]).toEqual([1, 0]);
  });
});

describe("the player's own dash", () => {
  const raycast = wallAt(1);
  it.each([[{ raycast }], [{}]])("stops at a wall, with the view's options %j", async (view) => {
    const f = await own({ blink }, {}, { raycast }, { view });
    void f.view.attack({ attack: "blink", angle: 0 });
    await f.run(1000);
    expect(Math.max(...xs(f))).toBeCloseTo(0.5, 2);
    expect(largestStepBack(xs(f))).toBeLessThan(0.01);
  });

  it.each([200, 450, 700, 900])(
    "is drawn once if its key is held through a stall of %i ms",
    async (stallMs) => {
      const f = await own({ roll: { ...ABILITIES.roll, ammo: undefined, cooldownMs: 5000 } }, {});
      f.connection.stall(stallMs);
      await hold(f, { attack: "roll", angle: 0 }, 1500);
      expect([f.of("swing").length, f.shown("swing").length]).toEqual([1, 1]);
      expect(Math.max(...xs(f))).toBeCloseTo(3, 1);
    },
  );

  it.each(["roll", "blink"])(
    "is never drawn backwards if the game's `position` places the unit: %s",
    async (attack) => {
      const synced = {};
      const position = () => synced.state?.units.get("a");
      const f = await own({ blink }, {}, {}, { view: { position } });
      synced.state = f.connection.room.state.combat;
      void f.view.attack({ attack, angle: 0 });
      await f.run(1000);
      expect(largestStepBack(xs(f))).toBe(0);
      expect(xs(f).at(-1)).toBeCloseTo(f.combat.unit("a").x);
    },
  );
});

describe("nothing is drawn of an order that the server will refuse", () => {
  it('an interrupt of a windup whose policy is "immediate"', async () => {
    const f = await own({ x: { ...slash, windupMs: 900, policy: "immediate" }, y: hitscan() });
    void f.view.attack({ attack: "x", target: "b" });
    await f.run(100);
    const result = f.view.attack({ attack: "y", target: "b", interrupt: true });
    await f.run(1200);
    expect(await result).toEqual({ ok: false, reason: "busy" });
    expect(f.shown("swing", "cancel").map(({ attack }) => attack)).toEqual(["x"]);
  });

  it("a channel that is started again just after its release", async () => {
    const f = await own({ x: hitscan({}, { cooldownMs: 0, channel: { everyMs: 500, durationMs: 5000 } }) });
    void f.view.attack({ attack: "x", target: "b" });
    await f.run(550);
    void f.view.release();
    await f.run(50);
    void f.view.attack({ attack: "x", target: "b" });
    await f.run(300);
    void f.view.stop();
    await f.run(1000);
    expect(madeUp(f, "cancel")).toEqual([]);
    expect([f.shown("swing").length, f.shown("impact").length]).toEqual([
      f.of("swing").length,
      f.of("damage").length,
    ]);
  });

  it("one that the view's own `canAttack` refuses, by the unit's fields and the attack's `data`", async () => {
    const x = hitscan({}, { cooldownMs: 500, data: { mana: 60 } });
    const f = await own(
      { x },
      { b: 5 },
      { canAttack: ({ unit, data }) => unit.mana >= data.mana || "no-mana" },
      {
        view: { fields: ["mana"], canAttack: ({ unit, data }) => unit.fields.mana >= data.mana || "no-mana" },
      },
    );
    f.combat.on("swing", () => (f.combat.unit("a").mana -= 60));
    await hold(f, { attack: "x", target: "b" }, 20);
    await hold(f, { attack: "x", target: "b" }, 500);
    expect([madeUp(f, "swing").length, madeUp(f, "cancel").length, f.of("swing").length]).toEqual([1, 0, 1]);
  });
});

it("a `stop` in time ends the drawn windup in the next frame, and one that is too late does not", async () => {
  const f = await own({ x: { ...slash, windupMs: 600, cooldownMs: 0 } });
  for (const [waitMs, isStopped] of [
    [100, true],
    [550, false],
  ]) {
    void f.view.attack({ attack: "x", target: "b" });
    await f.run(waitMs);
    void f.view.stop();
    await f.nextFrame();
    expect((await f.nextFrame()).units.a.swing === undefined).toBe(isStopped);
    await f.run(1000);
  }
  expect(f.shown("cancel", "impact").map(({ type }) => type)).toEqual(["cancel", "impact"]);
});

it("a status that a unit gives itself is drawn from the key press, for its duration and without a break", async () => {
  const f = await own({});
  void f.view.attack({ attack: "roll", angle: 2 });
  const first = await f.nextFrame();
  await f.run(1000);
  const rolling = f.frames.filter(({ units }) => units.a.statuses.rolling);
  const [{ startAt, until }] = f.of("status");
  expect(rolling).toEqual(f.frames.filter(({ time }) => time >= first.time && time < until));
  expect(rolling[0].units.a.statuses.rolling).toMatchObject({ since: startAt, until: startAt + 400 });
});

it("another player's reload with the same `key` leaves this player's HUD alone", async () => {
  const f = await own({}, { b: { x: 5, owner: "you" } });
  await f.join("you", SLOW);
  f.combat.attack({ unit: "b", attack: "pistol", angle: 1 });
  await hold(f, { attack: "pistol", angle: 2 }, 20);
  f.frames.length = 0;
  const { key } = f.view.predict({ command: "aim", angle: 0 });
  void f.view.reload("pistol");
  await f.run(20);
  f.combat.reload("b", "pistol", { key: key + 1 });
  await f.run(1500);
  const isReloading = f.frames.map(({ time, units }) => units.a.cooldowns.pistol.readyAt > time);
  expect(isReloading.filter((value, i) => value !== isReloading[i - 1])).toEqual([true, false]);
});

it("after a reconnection, every order in the game's own input is predicted", async () => {
  const f = await own({ x: hitscan({}, { cooldownMs: 250 }) }, { b: 5 });
  const fire = async (count) => {
    for (let i = 0; i < count; i++) await (f.input({ attack: "x", angle: 0 }, { bufferMs: 150 }), f.run(270));
  };
  await fire(2);
  f.input({ attack: "x", angle: 0 });
  f.connection.drop();
  await f.sim.until(() => f.shown("reset").length > 0);
  await f.run(100);
  f.frames.length = 0;
  await fire(4);
  await f.run(500);
  expect([madeUp(f, "swing").length, f.shown("swing").length, madeUp(f, "cancel").length]).toEqual([4, 4, 0]);
});

it("an order at a unit that has only just appeared starts when it did, on the server and in the prediction", async () => {
  const f = await own({ x: slash }, {});
  f.spawn("new", 2);
  await f.sim.until(() => f.connection.room.state.combat.units.has("new"));
  expect(f.view.units.has("new")).toBe(false);
  const result = f.view.attack({ attack: "x", target: "new" });
  await f.run(1000);
  const [{ at: spawnedAt }] = f.of("spawn");
  expect(await result).toMatchObject({ ok: true });
  expect(f.of("swing")).toMatchObject([{ startAt: spawnedAt }]);
  expect(f.shown("swing", "cancel")).toMatchObject([{ seq: 0, at: spawnedAt, hitAt: [spawnedAt + 400] }]);
});
