import { describe, expect, it } from "@jest/globals";
import { cookbook } from "../golden/cookbook.ts";
import { wallAt } from "../support/fight.ts";
import { ownFight } from "../support/own-fight.ts";
import { openReplay } from "../support/replays.ts";
import { memorySink } from "../support/wild-fight.ts";

// The cookbook's recipes, played at 150 ms by the client that owns "a".

const { attacks, statuses } = cookbook;
const raycast = wallAt(12);
const play = (units, list, options = {}) =>
  ownFight(
    { attacks, statuses, raycast, ...options },
    { ...units, a: { owner: "me", attacks: list } },
    { view: { raycast } },
  );
const at = (x) => ({ point: { x, y: 0 } });
const byB = (f, attack, aim = { target: "a" }) => f.combat.attack({ unit: "b", attack, ...aim });
const claimed = (attack) => ({ ...attack, authority: "client" });

it("shows a shared cooldown on an attack that the unit gains while it runs", async () => {
  const f = await play({ b: 1.5 }, ["smite"]);
  void f.view.attack({ attack: "smite", target: "b" });
  await f.run(400);
  f.combat.unit("a").attacks.push("scorch");
  await f.run(400);
  const { cooldowns } = f.view.units.get("a");
  expect(cooldowns.get("scorch")).toEqual({ readyAt: cooldowns.get("smite").readyAt, durationMs: 1500 });
});

describe("the view predicts", () => {
  it.each([400, 420, 440])("a cleanse %d ms into a stun, and the freedom that it gives", async (ms) => {
    const f = await play({ b: 1.5 }, ["cleanse", "jab"]);
    f.combat.applyStatus({ target: "a", status: "stunned", durationMs: 5000 });
    await f.run(ms);
    const from = f.frames.length;
    void f.view.attack({ attack: "cleanse" });
    await f.run(30);
    void f.view.attack({ attack: "jab", angle: 0 });
    await f.run(30);
    expect([f.of("swing").length, f.shown("swing").map(({ attack }) => attack)]).toEqual([
      0,
      ["cleanse", "jab"],
    ]);
    await f.run(1000);
    expect([f.frames.slice(from).filter(({ units }) => units.a.statuses.stunned), f.hp("b")]).toEqual([
      [],
      90,
    ]);
  });

  it("that a silence refuses a spell", async () => {
    const f = await play({ b: 2 }, ["smite"]);
    f.combat.applyStatus({ target: "a", status: "silenced" });
    await f.run(300);
    expect(await f.view.attack({ attack: "smite", target: "b" })).toEqual({ ok: false, reason: "disabled" });
  });

  it("a global cooldown", async () => {
    const f = await play({ b: 2 }, ["smite", "scorch"]);
    void f.view.attack({ attack: "scorch", target: "b" });
    const { readyAt } = (await f.nextFrame()).units.a.cooldowns.smite;
    await f.run(500);
    expect([readyAt, f.view.units.get("a").cooldowns.get("smite").readyAt]).toEqual([
      f.of("swing")[0].startAt + 1500,
      readyAt,
    ]);
  });

  it("each step of a combo, for a key that is held down", async () => {
    const f = await play({ b: 1.5 }, ["jab"]);
    f.hooks.afterFrame = () => void f.view.attack({ attack: "jab", angle: 0 });
    await f.run(2500);
    const names = ["jab", "cross", "uppercut", "jab"];
    expect(f.shown("swing", "cancel")).toMatchObject(names.map((attack) => ({ attack, seq: 0 })));
    expect(f.of("swing").map(({ attack }) => attack)).toEqual(names);
  });
});

describe.each([
  ["a flurry", { b: 1.5 }, "flurry", { angle: 0 }, 3],
  ["a rush", { b: 4 }, "rush", { angle: 0 }, 1],
  ["a leap", { b: 5 }, "leap", at(4), 1],
  ["a boomerang", { b: 6 }, "boomerang", { angle: 0 }, 2],
  ["a ricochet", { b: { x: 4, y: 10 } }, "ricochet", { point: { x: 12, y: 6 } }, 1],
  ["a trap", { b: 4 }, "trap", at(4), 1],
])("%s", (_, units, attack, aim, hits) => {
  it("has blow and HP in one frame for a spectator, and in a replay", async () => {
    const f = await play(units, [attack]);
    const spectator = await f.sim.join({ sessionId: "spectator", link: "broadband" });
    const sink = memorySink();
    const recording = f.combat.record(sink);
    await f.run(500);
    void f.view.attack({ attack, ...aim });
    await f.run(2500);
    await recording.stop();
    f.sim.check();
    expect(spectator.view.metrics).toMatchObject({ hits, sameFrameHits: hits });
    expect([
      f.shown("impact").filter(({ target }) => target === "b").length,
      f.view.units.get("b").hp,
    ]).toEqual([hits, f.hp("b")]);

    const { frames } = (await openReplay(sink.text())).play();
    const has =
      (type) =>
      ({ events }) =>
        events.some((event) => event.type === type && event.target === "b");
    expect(frames.filter(has("damage")).filter(has("impact"))).toHaveLength(hits);
  });
});

it.each([
  ["far from", 10],
  ["close to", 1],
])("a shot that turns %s its player is drawn without a gap", async (_, range) => {
  const f = await play({}, ["boomerang"], {
    attacks: { boomerang: { ...attacks.boomerang, windupMs: 0, range } },
  });
  void f.view.attack({ attack: "boomerang", angle: 0 });
  await f.run(2500);
  const [out, back] = f.shown("launch");
  expect([
    out.id < 0,
    back.continues,
    f.frameOf("launch", { id: back.id }).projectiles[back.id].continues,
  ]).toEqual([true, out.id, out.id]);
  expect(f.frames.map(({ projectiles }) => Math.min(Object.keys(projectiles).length, 1)).join("")).toMatch(
    /^0*1+0+$/,
  );
});

it("a continuation, a barrier and a trap survive a late join, a reconnection and a replay's seek", async () => {
  const slow = { ...attacks.boomerang, projectile: { ...attacks.boomerang.projectile, speed: 5 } };
  const f = await play({ b: { y: 20 } }, ["boomerang"], { attacks: { ...attacks, boomerang: slow } });
  const sink = memorySink();
  const recording = f.combat.record(sink);
  void f.view.attack({ attack: "boomerang", angle: 0 });
  for (const attack of ["windWall", "trap"])
    f.combat.fire({ attack, source: "b", from: { x: 0, y: 20 }, angle: 0 });
  await f.run(2200);
  f.connection.drop(300);
  await f.run(400);
  const late = await f.sim.join({ sessionId: "late", link: "broadband" });
  await f.run(900);
  await recording.stop();
  const replay = await openReplay(sink.text());
  replay.view.seek(3000);
  replay.next();

  for (const { projectiles, zones } of [f.view, late.view, replay.view]) {
    expect([...projectiles.values()]).toMatchObject([
      { id: f.of("launch")[1].id, continues: expect.any(Number) },
    ]);
    expect([...zones.values()]).toMatchObject([{ blocksProjectiles: true }, { hidden: true }]);
  }
});

it("a pending hit that proves to be reflected goes back as a backdated launch", async () => {
  const f = await play({ b: 10 }, ["deflect"]);
  byB(f, "ricochet");
  await f.sim.until(() => [...f.view.projectiles.values()][0]?.x < 2);
  void f.view.attack({ attack: "deflect", angle: 0 });
  await f.run(1500);
  const [[pending], [first, second]] = [f.of("pending"), f.of("launch")];
  expect(second).toMatchObject({ continues: first.id, source: "a", startAt: pending.impactAt });
  expect([f.hp("a"), f.hp("b")]).toEqual([100, 85]);
});

describe("a client-confirmed shot is judged as the server's own", () => {
  it.each([
    ["at a barrier", { b: 9 }, "ricochet", (f) => byB(f, "windWall", at(5)), 100],
    ["just before a barrier", { b: 4 }, "ricochet", (f) => byB(f, "windWall", at(6.5)), 85],
    ["just before a wall", { b: 11 }, "ricochet", () => {}, 85],
    ["out and back", { b: 9.5 }, "boomerang", () => {}, 70],
    [
      "at a guard that reflects",
      { b: 6 },
      "ricochet",
      (f) => f.combat.applyStatus({ target: "b", status: "mirror" }),
      100,
    ],
  ])("%s", async (_, units, attack, prepare, hp) => {
    const results = [];
    for (const define of [(given) => given, claimed]) {
      const mirror = { durationMs: 9000, guard: { reflects: true } };
      const f = await play(units, [attack], {
        attacks: { ...attacks, [attack]: define(attacks[attack]) },
        statuses: { ...statuses, mirror },
      });
      prepare(f);
      await f.run(600);
      void f.view.attack({ attack, angle: 0 });
      await f.run(3000);
      const impacts = f.shown("impact").filter(({ projectile }) => projectile).length;
      results.push({ a: f.hp("a"), b: f.hp("b"), lands: f.of("land").map(({ reason }) => reason), impacts });
      await f.sim.dispose();
    }
    expect(results).toEqual([{ ...results[0], b: hp }, results[0]]);
  });
});

it("a claim is not lost to a barrier that was backdated over it", async () => {
  const ricochet = claimed({ ...attacks.ricochet, projectile: { motion: "straight", speed: 40 } });
  const windWall = { ...attacks.windWall, windupMs: 0 };
  const f = await play({ b: 4 }, ["ricochet"], { attacks: { ricochet, windWall } });
  void f.view.attack({ attack: "ricochet", angle: 0 });
  await f.sim.until(() => f.of("launch").length > 0 && f.combat.now > f.of("launch")[0].at + 150);
  byB(f, "windWall", { ...at(3), at: f.combat.now - 300 });
  await f.run(2000);
  expect(f.hp("b")).toBe(85);
});

describe("under fog", () => {
  const vision = { radius: 8 };

  it("an enemy learns of a hidden trap only as it acts, and never of its cast's point", async () => {
    const f = await play({ b: 6 }, ["jab"], { vision });
    byB(f, "trap", at(3));
    await f.run(1000);
    expect(f.shown().map(({ type, point }) => [type, point])).toEqual([["swing", undefined]]);
    f.combat.unit("a").x = 3;
    await f.run(1000);
    expect(f.shown("zone", "damage", "zoneEnd")).toMatchObject([
      { x: 3 },
      { amount: 40 },
      { reason: "spent" },
    ]);
  });

  it.each(["a", "b"])("a trap of %s is seen from the start by its own side", async (unit) => {
    const f = await play({ b: { x: 5, team: "red" } }, ["trap"], { vision });
    f.combat.unit("a").team = "red";
    f.combat.attack({ unit, attack: "trap", ...at(3) });
    await f.run(1000);
    expect([...f.view.zones.values()]).toMatchObject([{ x: 3, hidden: true }]);
  });

  it("a shot is reflected back along its path, and not at a shooter that has moved on unseen", async () => {
    const f = await play({ b: 11 }, ["jab"], { vision });
    f.combat.applyStatus({ target: "a", status: "deflecting", durationMs: 2000 });
    byB(f, "ricochet");
    await f.run(300);
    f.combat.unit("b").y = 9;
    await f.run(1000);
    expect([f.of("launch")[1].angle, f.hp("b")]).toEqual([0, 100]);
  });
});
