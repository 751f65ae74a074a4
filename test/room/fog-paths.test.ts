import { describe, expect, it } from "@jest/globals";
import { shot, slash, wallAt } from "../support/fight.ts";
import { watchedFight } from "../support/watched-fight.ts";

const burn = { radius: 2, everyMs: 500, durationMs: 5000, damage: 1 };
const self = { kind: "cast", targets: "self", windupMs: 0, cooldownMs: 1000 };
const instant = { speed: undefined };
const rules = {
  vision: { radius: 10, canSee: (_viewer, target) => !target.statuses?.has("stealth") },
  statuses: { stealth: { durationMs: Infinity } },
  attacks: {
    arrow: shot("straight", { speed: 30 }),
    seeker: shot("homing", { speed: 100_000 }, { range: 2000 }),
    mortar: shot("lob", { speed: 30, splash: { radius: 1 } }),
    rifle: shot("instant", instant),
    zap: shot("instant", { ...instant, chain: { count: 1, range: 20 } }),
    beam: shot("instant", instant, { damage: 1, channel: { everyMs: 100, durationMs: 500 } }),
    meteor: { kind: "cast", range: 30, windupMs: 0, cooldownMs: 1000, zone: burn },
    aura: { ...self, zone: { ...burn, follows: true } },
    dash: { ...self, dash: { distance: 30, durationMs: 300 } },
    shove: { ...slash, range: 20, windupMs: 0, knockback: { distance: 30, durationMs: 300 } },
  },
};
const me = { x: 0, owner: "me", attacks: Object.keys(rules.attacks) };
const hide = (f, target) => f.combat.applyStatus({ target, status: "stealth" });
const endOf = ({ x, y, angle, distance }) => ({
  x: x + Math.cos(angle) * distance,
  y: y + Math.sin(angle) * distance,
});
const near = (x, y) => ({ x: expect.closeTo(x, 1), y: expect.closeTo(y, 1) });

/** Returns a function that gives the distance from the origin of the farthest position or path that the client has had. */
function measureReach(f) {
  const points = [];
  const { room } = f.connection;
  room.onStateChange(() => room.state.combat.units.forEach(({ x, y }) => points.push({ x, y })));
  f.view.on("*", (event) => {
    points.push(event, event.point);
    if (event.type === "push" || event.type === "launch") points.push(event.target ? event : endOf(event));
  });
  return () =>
    Math.max(...points.filter((point) => point?.x !== undefined).map(({ x, y }) => Math.hypot(x, y)));
}

describe("nothing over a tenth beyond sight is sent when a unit", () => {
  const orc = (f) => f.combat.unit("orc");
  const order = (f, attack, aim) => expect(f.combat.attack({ unit: "orc", attack, ...aim }).ok).toBe(true);
  const moveFar = (f) => (orc(f).x = 812);

  it.each([
    ["is moved far by a write", moveFar],
    ["runs away fast", (f) => (f.hooks.beforeStep = (dtMs) => (orc(f).x += dtMs * 0.04))],
    ["dashes away", (f) => order(f, "dash", { angle: 0 })],
    ["is knocked away", (f) => f.combat.attack({ unit: "me", attack: "shove", target: "orc" })],
    ["is pushed away", (f) => f.combat.push({ unit: "orc", angle: 0, distance: 30, durationMs: 300 })],
    ["is moved far and shoots", (f) => (moveFar(f), order(f, "arrow", { angle: 0 }))],
    ["is moved far and dashes", (f) => (moveFar(f), order(f, "dash", { angle: 0 }))],
    ["is moved far and casts an aura", (f) => (moveFar(f), order(f, "aura"))],
    [
      "is moved far and struck by a chain",
      (f) => (moveFar(f), f.combat.fire({ attack: "zap", from: { x: 800, y: 0 }, target: "orc" })),
    ],
    [
      "is moved far and struck by a homing shot",
      (f) => (f.combat.fire({ attack: "seeker", from: { x: 0, y: 0 }, target: "orc" }), moveFar(f)),
    ],
    ["aims at a point in the fog", (f) => order(f, "meteor", { point: { x: 25, y: 0 } })],
    ["lobs at a hidden unit", (f) => order(f, "mortar", { target: "elf" })],
    ["fires a rifle into the fog", (f) => order(f, "rifle", { angle: 0.1 })],
    ["fires a beam into the fog", (f) => order(f, "beam", { angle: 0.1 })],
  ])("%s", async (_what, act) => {
    const f = await watchedFight(rules, { me, orc: 9, elf: 25 });
    const reach = measureReach(f);
    act(f);
    await f.run(1500);
    expect(reach()).toBeLessThanOrEqual(11);
  });

  it("is moved far just before a client asks for a snapshot", async () => {
    const f = await watchedFight(rules, { me, orc: 9 });
    const snapshots = [];
    f.view.dispose();
    f.connection.room.onMessage("combat:events", ({ snapshot }) => snapshot && snapshots.push(snapshot));
    const receive = f.room._onMessage.bind(f.room);
    f.room._onMessage = (...message) => (moveFar(f), receive(...message));
    f.connection.room.send("combat:subscribe", {});
    await f.run(300);
    expect(snapshots).toHaveLength(1);
    expect(Math.max(...snapshots[0].units.map(({ x }) => x))).toBeLessThanOrEqual(11);
  });
});

describe("a push", () => {
  it("of another's unit is told up to the edge of sight, at its true speed", async () => {
    const f = await watchedFight(rules, { me, orc: 5.5 });
    f.combat.attack({ unit: "orc", attack: "dash", angle: 0 });
    await f.run(500);
    expect(f.shown("push")).toMatchObject([{ x: 5.5, distance: 5, durationMs: 50 }]);
  });

  it("of the client's own unit is told whole", async () => {
    const f = await watchedFight(rules, { me });
    f.combat.attack({ unit: "me", attack: "dash", angle: 0 });
    await f.run(500);
    expect(f.shown("push")).toMatchObject([{ distance: 30 }]);
  });

  it("of a unit that has just hidden is not told, and neither is where it ends", async () => {
    const f = await watchedFight(rules, { me, orc: 2 });
    hide(f, "orc");
    f.combat.push({ unit: "orc", angle: 0, distance: 6, durationMs: 100 });
    await f.run(500);
    expect(f.shown("push")).toEqual([]);
    expect(Math.max(...f.frames.map(({ units }) => units.orc?.x ?? 0))).toBeLessThanOrEqual(3);
  });
});

it("tells a player's own lob at a point whole, and draws no burst for another's that leaves sight", async () => {
  const f = await watchedFight(rules, { me, orc: 5, elf: 25 });
  f.combat.attack({ unit: "orc", attack: "mortar", target: "elf" });
  await f.run(1200);
  expect(f.shown("launch", "land", "impact")).toMatchObject([
    { type: "launch", source: "orc", distance: 5 },
    { type: "land", reason: "out-of-sight", x: 10 },
  ]);
  void f.view.attack({ attack: "mortar", point: { x: 0, y: 20 } });
  await f.run(300);
  expect(f.shown("launch")[1]).toMatchObject({ source: "me", distance: 20 });
});

describe.each(["rifle", "beam"])("a %s from the fog", (attack) => {
  const fire = async (units, aim, options = {}, prepare?) => {
    const f = await watchedFight({ ...rules, ...options }, { me, ...units });
    await prepare?.(f);
    f.combat.attack({ unit: "sniper", attack, ...aim });
    await f.run(900);
    const drawn = f.frames.flatMap(({ projectiles }) => Object.values(projectiles));
    return { f, drawn, launch: f.shown("launch")[0], land: f.shown("land")[0] };
  };

  it("is drawn from the edge of sight to the unit that it hits, in the frame of the damage", async () => {
    const { f, launch, drawn } = await fire({ sniper: 12 }, { target: "me" });
    expect(launch).toMatchObject({ ...near(10, 0), source: "", motion: "instant", attack });
    expect(drawn[0]).toMatchObject(near(0.5, 0));
    expect(f.frameOf("launch")).toBe(f.frameOf("damage"));
    expect(f.shown("launch")).toHaveLength(f.of("damage").length);
    expect(f.shown("impact")).toHaveLength(f.of("damage").length);
    expect(JSON.stringify(f.frames)).not.toContain("sniper");
  });

  it("is the same line from any distance, whether it crosses the sight, runs out in it, or ends on a hidden unit", async () => {
    for (const units of [{}, { elf: { x: -12, y: 6 } }]) {
      for (const x of [12, 17, 29]) {
        const { launch, land } = await fire({ sniper: { x, y: 6 }, ...units }, { angle: Math.PI });
        expect([launch, endOf(launch), land]).toMatchObject([near(8, 6), near(-8, 6), near(-8, 6)]);
      }
    }
  });

  it("does not start at a shooter that hides within sight", async () => {
    const vanish = (f) => (hide(f, "sniper"), f.run(400));
    const { launch } = await fire({ sniper: 4 }, { target: "me" }, {}, vanish);
    expect(launch).toMatchObject(near(10, 0));
  });

  it("is not drawn if it is stopped before it comes into sight, or stays behind a wall", async () => {
    expect((await fire({ sniper: 20, elf: 15 }, { angle: Math.PI })).launch).toBeUndefined();
    const behindWall = { sniper: { x: 6, y: 12 } };
    expect((await fire(behindWall, { angle: -Math.PI / 2 }, { raycast: wallAt(3) })).launch).toBeUndefined();
  });

  it("is drawn when it kills the only unit that saw it", async () => {
    const vision = { radius: (unit) => (unit.alive ? 10 : 0) };
    const { launch } = await fire({ me: { ...me, hp: 1 }, sniper: 12 }, { target: "me" }, { vision });
    expect(launch).toMatchObject(near(10, 0));
  });
});

it("draws the hitscan and the beam of a unit in sight when they end in the fog", async () => {
  const f = await watchedFight(rules, { me, orc: 4, elf: -4 });
  f.combat.attack({ unit: "orc", attack: "rifle", angle: 0 });
  f.combat.attack({ unit: "elf", attack: "beam", angle: Math.PI });
  await f.run(400);
  expect(f.frames.flatMap(({ projectiles }) => Object.values(projectiles))[0]).toMatchObject(near(10, 0));
  expect(f.view.units.get("elf").swing.beam).toBeGreaterThanOrEqual(6);
});

it.each([0, 34, 67])(
  "launches and lands a lob once, though it leaves sight just at a look (after %i ms)",
  async (ms) => {
    const mortar = shot("lob", { speed: 18, splash: { radius: 1 } });
    const f = await watchedFight({ ...rules, attacks: { ...rules.attacks, mortar } }, { me, ally: 1 });
    await f.run(ms);
    f.combat.attack({ unit: "ally", attack: "mortar", point: { x: 17.55, y: 0 } });
    await f.run(2000);
    expect(f.shown("launch", "land").map(({ type }) => type)).toEqual(["launch", "land"]);
  },
);
