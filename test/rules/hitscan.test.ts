import { describe, expect, it } from "@jest/globals";
import { CombatEngine } from "colyseus-combat";
import { lagged } from "../support/backdating.ts";
import { shot, wallAt } from "../support/fight.ts";

const rifle = (projectile = {}, attack = {}) => shot("instant", { speed: undefined, ...projectile }, attack);

describe.each([
  ["now", undefined, 1000],
  ["in the past", 800, 800],
])("an instant shot, fired %s", (_, at, impactAt) => {
  function fire(projectile, units, options = {}, attack = {}) {
    const f = lagged(rifle(projectile, attack), units, options);
    f.until(1000);
    f.order({ angle: 0, at });
    return { ...f, struck: () => f.of("damage").map(({ target }) => target) };
  }

  it("launches, hits the nearest unit and lands within the order, and is never in state", () => {
    const f = lagged(rifle(), { far: 20, b: 10 });
    const inState = [];
    f.combat.on("*", () => inState.push(...f.combat.state.projectiles.keys()));
    f.until(1000);
    f.order({ target: "far", at });
    expect(f.lines()).toEqual(["1000 swing a", "1000 launch", "1000 damage b 20", "1000 land hit"]);
    expect(f.of("damage", "land")).toMatchObject([{ impactAt }, { x: 9.5, y: 0 }]);
    expect(inState).toEqual([]);
  });

  it("ends at its range, beyond the shooter's edge", () => {
    expect(fire({}, { b: 31 }).struck()).toEqual(["b"]);
    expect(fire({}, { b: 31.01 }).of("miss", "land")).toMatchObject([
      { reason: "out-of-range" },
      { reason: "out-of-range", x: 30.5 },
    ]);
  });

  it("pierces units from the nearest on, whatever the order of their spawns", () => {
    expect(fire({ pierce: 2 }, { d: 20, c: 15, b: 5, e: 10 }).struck()).toEqual(["b", "e", "c"]);
  });

  it("meets a large unit's edge before a small unit whose centre is nearer", () => {
    expect(fire({}, { small: 9, large: { x: 10, radius: 3 } }).struck()).toEqual(["large"]);
  });

  it("is as wide as its radius", () => {
    const units = { grazed: { x: 5, y: 0.99 }, clear: { x: 8, y: -1.01 } };
    expect(fire({ radius: 0.5, pierce: 5 }, units).struck()).toEqual(["grazed"]);
  });

  it("passes allies, and spares what is behind the shooter", () => {
    const units = { a: { team: "red" }, mate: { x: 3, team: "red" }, behind: -0.9, b: 6 };
    expect(fire({ radius: 0.5 }, units).struck()).toEqual(["b"]);
  });

  it("fans out, and later pellets pass a unit that an earlier one killed", () => {
    const fan = fire({ count: 3, spreadDegrees: 90 }, { l: { x: 5, y: -5 }, m: 5, r: { x: 5, y: 5 } });
    expect(fan.struck().sort()).toEqual(["l", "m", "r"]);
    expect(fire({ count: 2 }, { weak: { x: 3, hp: 20 }, b: 6 }).struck()).toEqual(["weak", "b"]);
  });

  it("splashes round each unit that it strikes", () => {
    const f = fire({ splash: { radius: 2, falloff: 0.5 } }, { b: 5.5, c: { x: 5, y: 2.5 }, d: 9 });
    expect(f.lines("damage")).toEqual(["1000 damage b 20", "1000 damage c 10"]);
  });

  it("stops at a wall however wide it is, and bursts on the near side", () => {
    const units = { near: { x: 4, y: 2 }, beyond: 5.75 };
    const f = fire({ radius: 0.5, splash: { radius: 3 } }, units, { raycast: wallAt(5) });
    expect([f.struck(), f.of("land")]).toMatchObject([["near"], [{ reason: "blocked", x: 5 }]]);
  });

  it("is stopped by an invulnerable unit", () => {
    const statuses = { immune: { durationMs: 5000, invulnerable: true } };
    const f = lagged(rifle(), { tank: 3, b: 6 }, { statuses });
    f.combat.applyStatus({ target: "tank", status: "immune" });
    f.until(1000);
    f.order({ at });
    expect(f.lines("damage", "miss")).toEqual(["1000 miss tank invulnerable"]);
  });

  it("heals, if that is its attack", () => {
    const units = { a: { team: "red" }, foe: 2, mate: { x: 5, team: "red", hp: 50, maxHp: 100 } };
    const f = fire({}, units, {}, { damage: undefined, heal: 10, targets: "allies" });
    expect(f.lines("heal")).toEqual(["1000 heal mate 10"]);
  });
});

describe("an instant shot at a runner", () => {
  // It crosses the x axis at time 825, in the middle of a step, and is on it for 25 ms either way.
  it.each([
    [799, 100],
    [801, 80],
    [849, 80],
    [851, 100],
    [undefined, 100],
  ])("fired at %s leaves it %d HP", (at, hp) => {
    const f = lagged(rifle(), { b: { x: 10, y: -2.5 } });
    f.walk(1000, { b: { y: 20 } });
    f.order({ angle: 0, at });
    expect(f.hp("b")).toBe(hp);
  });

  it("finds it among a crowd, however far it has run since", () => {
    const crowd = Array.from({ length: 200 }, (_, i) => [`u${i}`, { x: i % 20, y: 5 + i / 20 }]);
    const f = lagged(rifle(), { b: 10, ...Object.fromEntries(crowd) });
    f.until(850);
    f.walk(1000, { b: { y: -5000 } });
    f.order({ angle: 0, at: 800 });
    expect(f.lines("damage")).toEqual(["1000 damage b 20"]);
  });

  it("judges each shot of a burst in its own ms", () => {
    const f = lagged(rifle({}, { windupMs: [0, 100, 200] }), { b: { x: 10, y: -2.5 } });
    f.walk(1000, { b: { y: 20 } });
    f.order({ angle: 0, at: 725 });
    expect(f.of("damage")).toMatchObject([{ impactAt: 825 }]);
    expect(f.of("launch").map(({ startAt }) => startAt)).toEqual([725, 825, 925]);
  });
});

describe.each([
  ["instant", { speed: undefined }],
  ["straight", {}],
  ["homing", {}],
  ["lob", { splash: { radius: 0.1 } }],
])("the muzzle of a %s shot", (motion, projectile) => {
  const armed = (units, options) => lagged(shot(motion, { ...projectile, offset: 2 }), units, options);

  it("is `offset` along its aim", () => {
    const f = armed({ b: { y: 10 } });
    f.order();
    f.until(3000);
    expect([f.of("launch"), f.hp("b")]).toMatchObject([[{ x: expect.closeTo(0), y: 2 }], 80]);
  });

  it("does not overshoot a target that is nearer than that", () => {
    const f = armed({ b: 1 });
    f.order();
    f.until(3000);
    expect(f.hp("b")).toBe(80);
  });

  if (motion !== "homing") {
    it("is never beyond a wall", () => {
      const f = armed({ b: 2.2 }, { raycast: wallAt(1) });
      f.order({ angle: 0 });
      f.until(5000);
      expect(f.of("launch")[0].x).toBeLessThanOrEqual(1);
      expect(f.hp("b")).toBe(100);
    });

    it("adds no range", () => {
      const f = armed({});
      f.order({ angle: 0 });
      f.until(5000);
      expect(f.of("land")[0].x).toBe(motion === "lob" ? 30 : 30.5);
    });
  }
});

it.each([
  ["speed", rifle({ speed: 10 })],
  ["lifetimeMs", rifle({ lifetimeMs: 100 })],
  ["authority", rifle({}, { authority: "client" })],
  ["offset", rifle({ offset: -1 })],
  ["speed", shot("straight", { speed: undefined })],
])("a definition with a wrong %s is refused", (field, x) => {
  expect(() => new CombatEngine({ attacks: { x } })).toThrow(field);
});
