import { describe, expect, it } from "@jest/globals";
import { blow, hitscan, trial } from "../support/trial.ts";
import { shot, wallAt } from "../support/fight.ts";

const push = { distance: 4, durationMs: 400 };

describe("a knockback", () => {
  it("starts in the ms of its blow, which caused it, and moves evenly", () => {
    const { order, until, of, x } = trial({ ...blow, knockback: push });
    order();
    expect([100, 200, 500, 900].map((time) => (until(time), x("b")))).toEqual([2, 3, 6, 6]);
    expect(of("push")).toMatchObject([{ at: 100, unit: "b", angle: 0, causedBy: of("damage")[0].seq }]);
  });

  it("of a splash is away from its centre", () => {
    const bomb = shot("lob", { splash: { radius: 2 } }, { knockback: push });
    const { order, until, x } = trial(bomb, { near: 9, far: 11 });
    order({ point: { x: 10, y: 0 } });
    until(2000);
    expect([x("near"), x("far")]).toEqual([5, 15]);
  });

  it("moves neither the dead nor the invulnerable", () => {
    const statuses = { safe: { durationMs: 900, invulnerable: true } };
    const units = { b: { x: 2, hp: 5 }, c: -2 };
    const { order, apply, until, of } = trial({ ...blow, arcDegrees: 360, knockback: push }, units, {
      statuses,
    });
    apply("c", "safe");
    order({});
    until(900);
    expect(
      of("death", "miss", "push")
        .map(({ type }) => type)
        .sort(),
    ).toEqual(["death", "miss"]);
  });

  it.each([
    ["pellets", hitscan({ count: 8, spreadDegrees: 10 })],
    ["pellets that arrive at different times", shot("straight", { count: 8, spreadDegrees: 20, speed: 100 })],
    ["a direct hit and the splash of another", hitscan({ count: 2, splash: { radius: 3 } })],
  ])("of %s pushes a unit once for each swing or `fire`", (_, attack) => {
    const { combat, order, until, of, x } = trial(
      { ...attack, damage: 1, knockback: push },
      { b: { x: 8, radius: 2 } },
    );
    order();
    until(1000);
    combat.fire({ attack: "x", source: "a", from: { x: 4, y: 0 }, target: "b" });
    until(2000);
    expect(of("damage").length).toBeGreaterThan(2);
    expect([of("push").length, x("b")]).toEqual([2, 16]);
  });

  it("pushes again at each hit frame", () => {
    const { order, until, x } = trial(
      hitscan({ count: 3 }, { damage: 1, windupMs: [0, 100], knockback: push }),
    );
    order();
    until(1000);
    expect(x("b")).toBe(10);
  });

  it("from each of a crowd goes its whole distance, the same way at any tick rate", () => {
    const archers = Object.fromEntries(
      Array.from({ length: 40 }, (_, i) => [`u${i}`, { x: -i / 7, team: "a" }]),
    );
    const [fine, coarse] = [7, 100].map((dtMs) => {
      const arrow = shot("homing", {}, { damage: 1, knockback: { distance: 0.1, durationMs: 130 } });
      const { combat, until, x } = trial(arrow, { ...archers, b: 5 });
      for (const unit of Object.keys(archers)) combat.attack({ unit, attack: "x", target: "b" });
      return [700, 1000, 3000].map((time) => (until(time, dtMs), x("b")));
    });
    expect([fine, fine.at(-1)]).toEqual([coarse, 9]);
  });

  it.each([1, 3])("that pulls ends where the unit touches the puller, with %i hooks at once", (count) => {
    const { order, until, x } = trial(hitscan({ count }, { knockback: { ...push, distance: -10 } }), {
      b: 6,
    });
    order();
    until(900);
    expect(x("b")).toBe(1);
  });
});

it("a dash starts with the swing, and outlasts a cancel", () => {
  const { combat, order, until, x } = trial({ ...blow, arcDegrees: 90, dash: push }, {});
  order({ angle: Math.PI });
  until(50);
  expect(x("a")).toBe(-0.5);
  combat.stop("a");
  until(900);
  expect(x("a")).toBe(-4);
});

describe("a push", () => {
  function pushed(options) {
    const f = trial(blow, {}, options);
    f.combat.push({ unit: "a", angle: 0, ...push });
    return f;
  }

  it("adds to the game's own movement, and to other pushes", () => {
    const { combat, until, x } = pushed();
    combat.push({ unit: "a", angle: 0, ...push });
    until(500, 50, () => (combat.unit("a").x += 0.1));
    expect(x("a")).toBe(9);
  });

  it("stops a radius short of a wall", () => {
    const { until, x } = pushed({ raycast: wallAt(3) });
    until(900);
    expect(x("a")).toBe(2.5);
  });

  it.each([
    ["a death", ({ kill }) => kill("a")],
    ["a teleport", ({ combat }) => combat.teleport("a", { x: 1, y: 5 })],
  ])("ends with %s", (_, end) => {
    const f = pushed();
    f.until(100);
    end(f);
    f.until(900);
    expect(f.x("a")).toBe(1);
  });

  it("only raises its event if the game moves the units", () => {
    const { until, of, x } = pushed({ pushes: "game" });
    until(900);
    expect([x("a"), of("push")]).toMatchObject([0, [{ unit: "a", angle: 0, ...push }]]);
  });
});

it("a dash at a target stops at its edge, so the blow lands", () => {
  const { order, until, hp, x } = trial({ ...blow, arcDegrees: 90, dash: { distance: 3, durationMs: 100 } });
  order();
  until(500);
  expect([x("a"), hp("b")]).toEqual([1, 90]);
});
