import { describe, expect, it } from "@jest/globals";
import { projectilePosition } from "colyseus-combat";
import { fight, shot, wallAt } from "../support/fight.ts";

/** Unit `a`, at the origin, fires once. */
function fire(attack, units, aim = { point: { x: 100, y: 0 } }, options = {}) {
  const f = fight({ attacks: { shot: attack }, ...options }, { a: { team: "a", owner: "ann" }, ...units });
  expect(f.combat.attack({ unit: "a", attack: "shot", ...aim }).ok).toBe(true);
  return { ...f, outcomes: () => f.lines("damage", "heal", "miss", "land") };
}

describe("a projectile", () => {
  it.each([
    ["walks", (f) => (f.combat.unit("b").y = 0)],
    ["teleports", (f) => f.combat.teleport("b", { x: 20, y: 0 })],
    ["grows", (f) => (f.combat.unit("b").radius = 5)],
  ])("that has crossed empty ground hits a unit that %s into its way, and none behind it", (_, move) => {
    const f = fire(shot("straight"), { b: { x: 20, y: 5 }, behind: { x: 5, y: 0.6 } });
    f.until(1000);
    f.combat.unit("behind").y = 0;
    move(f);
    f.until(3500);
    expect(f.of("damage").map(({ target }) => target)).toEqual(["b"]);
  });

  it("leaves the attacker's centre at the hit frame, and has not moved at its launch time", () => {
    const { combat, until, of } = fire(
      shot("straight", {}, { windupMs: 300 }),
      { a: { x: 1.5, y: 2 } },
      { point: { x: 1.5, y: 9 } },
    );
    until(299);
    expect(combat.state.projectiles.size).toBe(0);
    until(300);
    const [projectile] = combat.state.projectiles.values();
    for (const flight of [projectile, of("launch")[0]]) {
      expect(projectilePosition(flight, 0)).toEqual({ x: 1.5, y: 2 });
      expect(projectilePosition(flight, 300)).toEqual({ x: 1.5, y: 2 });
      expect(projectilePosition(flight, 800).y).toBeCloseTo(7);
      expect(projectilePosition(flight, 1e9).y).toBeCloseTo(32.5);
    }
  });

  it("shares one counter with swings", () => {
    const { of } = fire(shot("straight", { count: 2 }), {});
    expect(of("swing", "launch").map(({ id }) => id)).toEqual([1, 2, 3]);
  });

  it("flies on when its source is removed, and is credited as the source was", () => {
    const { combat, until, spawn, of } = fire(
      shot("homing", {}, { damage: 100 }),
      { b: { x: 5.5, team: "b" } },
      { target: "b" },
    );
    until(200);
    combat.remove("a");
    spawn("a", { x: -9, team: "b", owner: "bob" });
    until(1000);
    expect(of("damage")).toMatchObject([{ at: 500, source: "a", hp: 0 }]);
    expect(of("death")).toMatchObject([{ killer: "a", killerOwner: "ann", killerTeam: "a" }]);
  });

  it("keeps the side that it was launched for", () => {
    const { combat, until, hp } = fire(shot("straight"), { b: { x: 5, team: "b" } });
    combat.unit("a").team = "b";
    until(1000);
    expect(hp("b")).toBe(80);
  });

  it("launches once for each hit frame of a burst", () => {
    const { until, lines } = fire(shot("straight", {}, { windupMs: [100, 200] }), {});
    until(300);
    expect(lines("launch")).toEqual(["100 launch", "200 launch"]);
  });

  it.each([
    [3, 90, [-45, 0, 45]],
    [1, 90, [0]],
    [4, 360, [-135, -45, 45, 135]],
  ])("fans %i over %i degrees evenly", (count, spreadDegrees, degrees) => {
    const { of } = fire(shot("straight", { count, spreadDegrees }), {});
    expect(of("launch").map(({ angle }) => Math.round((angle * 180) / Math.PI))).toEqual(degrees);
  });

  it("is flown by a bare engine even if a client would confirm it", () => {
    const { until, hp } = fire(shot("straight", {}, { authority: "client" }), { b: 5 });
    until(1000);
    expect(hp("b")).toBe(80);
  });
});

describe("a homing projectile", () => {
  const atB = { target: "b" };

  it("touches the target's edge, at a time that is rounded up, past other units", () => {
    const { until, outcomes, of } = fire(
      shot("homing", { speed: 30, radius: 0.25 }),
      { b: 10.75, c: 5 },
      atB,
    );
    until(1000);
    expect(outcomes()).toEqual(["334 damage b 20", "334 land hit"]);
    expect(of("land")[0]).toMatchObject({ x: 10, y: 0 });
  });

  it("stays on the line from its launch point to where the target is now", () => {
    const { combat, until, outcomes } = fire(shot("homing"), { b: 10 }, atB);
    const b = combat.unit("b").assign({ x: 0, y: 20.5 });
    until(500);
    const [projectile] = combat.state.projectiles.values();
    expect(projectilePosition(projectile, 500, b)).toEqual({ x: 0, y: 5 });
    expect(projectilePosition(projectile, 5000, b)).toEqual({ x: 0, y: 20 });
    until(3000);
    expect(outcomes()[0]).toBe("2000 damage b 20");
  });

  it.each([
    ["dies and is revived", ({ combat, kill, until }) => (kill("b"), until(600), combat.revive("b"))],
    ["is removed and replaced", ({ combat, spawn }) => (combat.remove("b"), spawn("b", 10.5))],
    ["teleports", ({ combat }) => combat.teleport("b", { x: 0, y: 8 })],
  ])("ends where it is when its target %s", (_, change) => {
    const f = fire(shot("homing"), { b: 10.5 }, atB);
    f.until(300);
    change(f);
    f.until(3000);
    expect(f.lines("miss", "land")).toEqual(["300 miss b target-lost", "300 land target-lost"]);
    expect(f.of("land")[0]).toMatchObject({ x: 3, y: 0 });
    expect(f.hp("b")).toBe(100);
    expect(f.combat.state.projectiles.size).toBe(0);
  });

  it.each([
    [3000, 3000],
    [undefined, 450],
  ])("gives up on a faster target: with a lifetime of %s, at %i", (lifetimeMs, endAt) => {
    const { combat, until, outcomes } = fire(shot("homing", { speed: 200, lifetimeMs }), { b: 20 }, atB);
    until(5000, 50, (ms) => (combat.unit("b").x += ms / 4));
    expect(outcomes()).toEqual([`${endAt} miss b expired`, `${endAt} land expired`]);
  });

  it("is not launched at a target that died in the windup", () => {
    const { until, kill, lines } = fire(shot("homing", {}, { windupMs: 300 }), { b: 5 }, atB);
    kill("b");
    until(1000);
    expect(lines("launch", "miss")).toEqual(["300 miss b target-lost"]);
  });

  it("spares a target that has changed sides", () => {
    const { combat, until, outcomes } = fire(shot("homing"), { b: 5.5 }, atB);
    combat.unit("b").team = "a";
    until(1000);
    expect(outcomes()).toEqual(["500 miss b invalid-target", "500 land invalid-target"]);
  });
});

describe("a straight projectile", () => {
  it.each([
    [{ far: { x: 70, radius: 5 }, near: { x: 30, radius: 5 } }],
    [{ near: { x: 30, radius: 5 }, far: { x: 70, radius: 5 } }],
  ])("hits the nearest of two that it crosses in one tick, in either spawn order", (units) => {
    const { until, outcomes } = fire(shot("straight", { speed: 2000 }, { range: 500 }), units);
    until(500);
    expect(outcomes()).toEqual(["13 damage near 20", "13 land hit"]);
  });

  it("hits a unit that runs across its path within one tick", () => {
    const { combat, outcomes } = fire(shot("straight"), { b: { x: 5, y: -50 } });
    combat.unit("b").y = 50;
    combat.step(1000);
    expect(outcomes()).toEqual(["496 damage b 20", "496 land hit"]);
  });

  it("does not hit a unit that teleports across its path", () => {
    const { combat, until, hp } = fire(shot("straight"), { b: { x: 5, y: -50 } });
    combat.teleport("b", { x: 5, y: 50 });
    until(1000, 1000);
    expect(hp("b")).toBe(100);
  });

  it("pierces, striking each unit once and passing allies and the dead", () => {
    const units = { b: 2.5, ally: { x: 3, team: "a" }, dead: 4, c: { x: 9, radius: 3 }, d: 15.5, e: 20 };
    const { until, kill, outcomes } = fire(shot("straight", { pierce: 2 }), units);
    kill("dead");
    until(5000);
    expect(outcomes().slice(1)).toEqual([
      "200 damage b 20",
      "600 damage c 20",
      "1500 damage d 20",
      "1500 land hit",
    ]);
  });

  it("ends its range beyond the attacker's edge, with no miss if it pierced somebody", () => {
    const { until, outcomes, of } = fire(shot("straight", { pierce: 5 }), { b: 31, c: 31.01 });
    until(5000);
    expect(outcomes()).toEqual(["3050 damage b 20", "3050 land out-of-range"]);
    expect(of("land")[0].x).toBe(30.5);
  });

  it("ends at its lifetime if that comes first", () => {
    const { until, outcomes } = fire(shot("straight", { lifetimeMs: 700 }), { b: 20 });
    until(5000);
    expect(outcomes()).toEqual(["700 miss expired", "700 land expired"]);
  });

  it("stops at a wall", () => {
    const { until, outcomes } = fire(shot("straight"), { b: 9 }, undefined, { raycast: wallAt(8) });
    until(5000);
    expect(outcomes()).toEqual(["800 miss blocked", "800 land blocked"]);
  });

  it("splashes only the near side of a wall that it hits", () => {
    const { until, outcomes } = fire(
      shot("straight", { splash: { radius: 3 } }),
      { near: { x: 7, y: 2 }, far: 9 },
      undefined,
      {
        raycast: wallAt(8),
      },
    );
    until(5000);
    expect(outcomes()).toEqual(["800 damage near 20", "800 land blocked"]);
  });

  it("is aimed at where its target is at the hit frame", () => {
    const { combat, until, hp } = fire(shot("straight", {}, { windupMs: 300 }), { b: 5 }, { target: "b" });
    combat.unit("b").assign({ x: 0, y: 5 });
    until(1000);
    expect(hp("b")).toBe(80);
  });

  it("strikes a unit that it starts inside at once", () => {
    expect(fire(shot("straight"), { b: 0.2 }).outcomes()).toEqual(["0 damage b 20", "0 land hit"]);
  });

  it.each([
    ["spawned", ({ spawn }) => spawn("c", 8.5)],
    ["teleported", ({ combat }) => combat.teleport("aside", { x: 8.5, y: 0 })],
    ["grown", ({ combat }) => (combat.unit("aside").radius = 5)],
  ])("hits a unit that a handler has %s into its path in the middle of a step", (_, change) => {
    const f = fire(shot("straight", { pierce: 1 }), { b: 2.5, aside: { x: 11, y: 4 }, last: 12 });
    f.combat.on("damage", ({ target }) => target === "b" && change(f));
    f.combat.step(3000);
    expect(f.of("damage").map(({ at }) => at)).toEqual([200, 800]);
    expect(f.hp("last")).toBe(100);
  });

  it("flies past a unit that was killed after its contact was planned", () => {
    const { combat, kill, outcomes } = fire(shot("straight", { pierce: 1 }), { b: 2.5, c: 5, d: 8.5 });
    combat.on("damage", ({ target }) => target === "b" && kill("c"));
    combat.step(3000);
    expect(outcomes().slice(2)).toEqual(["800 damage d 20", "800 land hit"]);
  });
});

describe("splash", () => {
  const lob = shot("lob", { splash: { radius: 4, falloff: 0.5 } }, { damage: 40, range: 12 });

  it("of a lob reaches to units' edges with falloff, after it has flown over units and walls", () => {
    const units = {
      under: 2,
      centre: 10,
      half: 12.5,
      rim: { x: 10, y: 4.5 },
      out: 14.6,
      ally: { x: 10, team: "a" },
    };
    const { until, outcomes, of } = fire(lob, units, { point: { x: 10, y: 0 } }, { raycast: wallAt(3) });
    until(2000);
    expect(outcomes()).toEqual([
      "1000 damage centre 40",
      "1000 damage half 30",
      "1000 damage rim 20",
      "1000 land arrived",
    ]);
    expect(of("damage").every(({ splash }) => splash)).toBe(true);
  });

  it("is stopped by a wall", () => {
    const { until, outcomes } = fire(lob, { b: 12 }, { point: { x: 10, y: 0 } }, { raycast: wallAt(11) });
    until(2000);
    expect(outcomes()).toEqual(["1000 miss arrived", "1000 land arrived"]);
  });

  it("of a lob falls at its range when the point is further", () => {
    const { until, of } = fire(lob, {});
    until(2000);
    expect(of("land")).toMatchObject([{ at: 1200, x: 12, y: 0 }]);
  });

  it("of a direct hit gives the unit struck one full hit", () => {
    const { until, outcomes } = fire(shot("straight", { splash: { radius: 2, falloff: 1 } }), {
      b: 5.5,
      c: 6.5,
    });
    until(2000);
    expect(outcomes()).toEqual(["500 damage b 20", "500 damage c 10", "500 land hit"]);
  });
});
