import { describe, expect, it } from "@jest/globals";
import { fight, shot, wallAt } from "../support/fight.ts";

const statuses = {
  mirror: { durationMs: Infinity, guard: { reflects: true } },
  front: { durationMs: Infinity, guard: { arcDegrees: 60 } },
  slowed: { durationMs: 100, moveSpeed: 0.5 },
};
const placed = (zone, more) => ({
  kind: "cast",
  range: 30,
  windupMs: 0,
  cooldownMs: 0,
  zone: { radius: 1, durationMs: 5000, ...zone },
  ...more,
});

function range(attacks, units, options) {
  const f = fight({ attacks, statuses, ...options }, { a: 0, ...units });
  return {
    ...f,
    order: (attack, aim = { angle: 0 }, unit = "a") => f.combat.attack({ unit, attack, ...aim }),
    latest: () => f.of("launch").at(-1).id,
  };
}

describe("redirect", () => {
  it("keeps a shot's charge and statuses, and a new source gives it that side", () => {
    const f = range(
      { bow: shot("straight", {}, { charge: { maxMs: 100, damage: 2 }, applies: ["slowed"] }) },
      { b: 20 },
    );
    f.order("bow");
    f.until(100);
    f.combat.release("a");
    f.until(600);
    const first = f.latest();
    expect(f.combat.redirect(first, { target: "a", source: "b" })).toBe(true);
    f.until(2000);
    expect(f.of("land", "launch", "damage", "status", "miss").slice(1, 5)).toMatchObject([
      { type: "land", projectile: first, reason: "redirected", x: 5 },
      { type: "launch", continues: first, source: "b", swing: 0, x: 5 },
      { type: "damage", at: 1050, target: "a", source: "b", amount: 40 },
      { type: "status", unit: "a", status: "slowed" },
    ]);
  });

  it("turns a homing shot to another unit, or into a straight one", () => {
    const f = range({ bolt: shot("homing") }, { b: 20, c: { y: 9 } });
    f.order("bolt", { target: "b" });
    f.until(100);
    f.combat.redirect(f.latest(), { target: "c" });
    f.combat.redirect(f.latest(), { angle: 0 });
    expect(f.of("launch").map(({ motion, target }) => `${motion} ${target}`)).toEqual([
      "homing b",
      "homing c",
      "straight undefined",
    ]);
  });

  it("changes nothing for a missing unit, and stops at its limit", () => {
    const f = range({ arrow: shot("straight") }, {});
    f.order("arrow");
    expect([
      f.combat.redirect(f.latest(), { target: "x" }),
      f.combat.redirect(f.latest(), { source: "x" }),
    ]).toEqual([false, false]);
    f.combat.on("launch", ({ id }) => f.combat.redirect(id, {}));
    f.combat.redirect(f.latest(), {});
    f.until(4000);
    expect([f.of("launch").length, f.lines().at(-1)]).toEqual([1001, "3050 land out-of-range"]);
  });
});

describe("a ricochet", () => {
  it("meets a guard from the side that it really comes from", () => {
    const f = range({ arrow: shot("straight", { bounces: 1 }) }, { b: { y: 10 } }, { raycast: wallAt(5) });
    f.combat.aim("b", { target: "a" });
    f.combat.applyStatus({ target: "b", status: "front" });
    f.order("arrow", { angle: 0.7854 + 0.01 });
    f.until(3000);
    f.combat.aim("b", { point: { x: 5, y: 5 } });
    f.order("arrow", { angle: 0.7854 + 0.01 });
    f.until(6000);
    expect(f.of("damage").map(({ amount }) => amount)).toEqual([20, 0]);
  });

  it("turns back in a corner, and ends on the wall after its last bounce", () => {
    const swap = ({ x, y }) => ({ x: y, y: x });
    const raycast = (from, to) =>
      Math.min(wallAt(5)(from, to) ?? 1, wallAt(5)(swap(from), swap(to)) ?? 1, wallAt(-5)(from, to) ?? 1);
    const f = range({ ray: shot("instant", { speed: undefined, bounces: 1 }) }, {}, { raycast });
    f.order("ray", { angle: Math.PI / 4 });
    expect(f.of("land")).toMatchObject([{ reason: "redirected" }, { reason: "blocked", x: -5, y: -5 }]);
  });
});

describe("a boomerang", () => {
  const attacks = { rang: shot("straight", { returns: true }, { range: 5 }) };

  it("comes back from a hit, and catches up with its thrower", () => {
    const f = range(attacks, { b: 4 });
    f.order("rang");
    f.until(3000, 50, (ms) => (f.combat.unit("a").x -= 0.004 * ms));
    const last = f.of("land").at(-1);
    expect([f.hp("b"), f.hp("a"), last.reason]).toEqual([80, 100, "arrived"]);
    expect(Math.abs(last.x + 0.004 * last.at)).toBeLessThan(0.51);
  });

  it("leaves its zone where it turns, and does not miss once it has struck", () => {
    const f = range({ rang: { ...attacks.rang, zone: { radius: 1, durationMs: 100 } } }, { b: 4 });
    f.order("rang");
    f.until(3000);
    expect(f.of("zone", "miss")).toMatchObject([{ type: "zone", x: 3.5 }]);
  });

  it("flies back along its path if its thrower is dead", () => {
    const f = range(attacks, {});
    f.order("rang");
    f.combat.teleport("a", { x: 0, y: 9 });
    f.kill("a");
    f.until(3000);
    expect(f.of("land").at(-1)).toMatchObject({ reason: "arrived", x: 0, y: 0 });
  });
});

it.each([shot("straight"), shot("homing"), shot("instant", { speed: undefined })])(
  "two guards reflect a shot 8 times",
  (x) => {
    const f = range({ x }, { b: 3 });
    for (const target of ["a", "b"]) f.combat.applyStatus({ target, status: "mirror" });
    f.order("x", { target: "b" });
    f.until(5000);
    expect([
      f
        .of("launch")
        .map(({ source }) => source)
        .join(""),
      f.lines().at(-1).endsWith("land hit"),
    ]).toEqual(["ababababa", true]);
  },
);

describe("a barrier", () => {
  const splash = { radius: 5 };
  const wall = placed({ blocksProjectiles: true });

  it.each([
    [
      "a straight shot, with no burst",
      shot("straight", { splash }),
      ["400 miss blocked", "400 land blocked"],
    ],
    ["a homing shot", shot("homing"), ["400 miss b blocked", "400 land blocked"]],
    ["hitscan", shot("instant", { speed: undefined }), ["0 miss blocked", "0 land blocked"]],
    [
      "a beam",
      shot("instant", { speed: undefined }, { channel: { everyMs: 100, durationMs: 100 } }),
      ["0 miss blocked"],
    ],
    ["no lob", shot("lob", { splash }), ["800 damage b 20", "800 land arrived"]],
  ])("stops %s", (_, x, lines) => {
    const f = range({ x, wall }, { b: 8 });
    f.order("wall", { point: { x: 5, y: 0 } }, "b");
    f.order("x", { target: "b" });
    f.until(2000);
    expect(f.lines("miss", "land", "damage")).toEqual(lines);
  });

  it.each([7, 1000])(
    "stops a shot that is in it when it begins, but none after its end, in steps of %d ms",
    (dtMs) => {
      const f = range(
        {
          x: shot("straight", {}, { windupMs: [0, 200] }),
          wall: placed({ blocksProjectiles: true, durationMs: 100 }, { windupMs: 450 }),
        },
        { b: 8 },
      );
      f.order("wall", { point: { x: 5, y: 0 } }, "b");
      f.order("x");
      f.until(2000, dtMs);
      expect(f.lines("land")).toEqual(["450 land blocked", "950 land hit"]);
    },
  );

  it("may follow its unit", () => {
    const f = range(
      {
        x: shot("straight"),
        bubble: placed({ blocksProjectiles: true, follows: true, radius: 2 }, { targets: "self" }),
      },
      { b: { x: 8, y: 20 } },
    );
    f.order("bubble", {}, "b");
    f.combat.unit("b").y = 0;
    f.order("x");
    f.until(2000);
    expect(f.lines("land")).toEqual(["600 land blocked"]);
  });
});

describe("a zone that acts on entry", () => {
  it("acts on a unit that is there, and again only once that has left, up to `maxHits`", () => {
    const f = range({ trap: placed({ trigger: "enter", damage: 5, maxHits: 3 }) }, { b: 5 });
    f.order("trap", { point: { x: 5, y: 0 } });
    for (const [time, x] of [
      [500, 9],
      [1000, 5],
      [1500, 9],
      [2000, -9],
      [2500, 5],
    ]) {
      f.until(time);
      f.combat.unit("b").x = x;
    }
    f.until(3000);
    expect(f.lines("damage", "zoneEnd")).toEqual([
      "0 damage b 5",
      "1032 damage b 5",
      "2007 damage b 5",
      "2007 zoneEnd spent",
    ]);
  });

  it("is not used up by a unit that it cannot heal", () => {
    const f = range({ pack: placed({ trigger: "enter", heal: 5, maxHits: 1 }) }, {});
    f.order("pack", { point: { x: 0, y: 0 } });
    f.until(490);
    f.combat.damage({ target: "a", amount: 10 });
    f.until(1000);
    expect(f.lines("heal", "zoneEnd")).toEqual(["500 heal a 5", "500 zoneEnd spent"]);
  });
});

it("`maxHits` ends a zone in the middle of a tick", () => {
  const f = range({ fire: placed({ everyMs: 100, damage: 5, maxHits: 3 }) }, { b: 5, c: 5.5 });
  f.order("fire", { point: { x: 5, y: 0 } });
  f.until(1000);
  expect(f.lines("damage", "zoneEnd")).toEqual([
    "100 damage b 5",
    "100 damage c 5",
    "200 damage b 5",
    "200 zoneEnd spent",
  ]);
});

it.each([7, 50, 5000])(
  "a barrier stops a homing shot from a muzzle at the same time, at steps of %d ms",
  (dtMs) => {
    const bolt = shot("homing", { speed: 10, offset: 1 }, { windupMs: 0, range: 30 });
    const wall = placed({ blocksProjectiles: true });
    const blockedAt = (lateWall) => {
      const f = range({ bolt, wall, slowWall: { ...wall, windupMs: 100 } }, { b: 10 });
      f.order("wall", { point: { x: 8, y: 0 } }, "b");
      f.until(10);
      if (lateWall) f.order("slowWall", { point: { x: 5, y: 0 } }, "b");
      f.order("bolt", { target: "b" });
      f.until(3000, dtMs);
      return f.of("land").map(({ at, x }) => [at, x]);
    };
    expect([blockedAt(false), blockedAt(true)]).toEqual([[[610, 7]], [[310, 4]]]);
  },
);
