import { describe, expect, it } from "@jest/globals";
import { blow, hitscan, trial } from "../support/trial.ts";

const dash = { distance: 4, durationMs: 400 };
const roll = { kind: "cast", targets: "self", windupMs: 0, cooldownMs: 0, recoveryMs: 400, dash };
const statuses = {
  root: { durationMs: 400, moveSpeed: 0 },
  daze: { durationMs: 300, stun: true, moveSpeed: 0.5 },
  guard: { durationMs: 5000, guard: {} },
  ice: { durationMs: 300, stun: true, guard: {} },
};
const fightWith = (attack, options) => trial(attack, { b: -2 }, { statuses, maxBackdateMs: 300, ...options });

describe("a stun", () => {
  it.each([
    ["stun", 0],
    ["daze", 0.5],
  ])("named %s gives a moveSpeed of %d while it lasts", (status, speed) => {
    const { combat, apply, until } = fightWith(blow);
    apply("a", status);
    const during = combat.unit("a").moveSpeed;
    until(300);
    expect([during, combat.unit("a").moveSpeed]).toEqual([speed, 1]);
  });

  it.each([
    ["before it", 1100, 950, 0],
    ["during it", 1100, 1100, 20],
    ["backdated into it", 1400, 1200, 20],
    ["after it", 1400, 1400, 0],
  ])("suspends a guard, for a shot %s", (_, now, at, amount) => {
    const { apply, order, until, amounts } = fightWith(hitscan());
    apply("b", "guard");
    until(1000);
    apply("b", "stun");
    until(now);
    order({ target: "b", at });
    expect(amounts()).toEqual([amount]);
  });

  it("keeps a guard of its own", () => {
    const { apply, order, amounts } = fightWith(hitscan());
    apply("b", "ice");
    order();
    expect(amounts()).toEqual([0]);
  });

  it("is not shortened by a shorter one", () => {
    const { apply, until, lines } = fightWith(blow);
    apply("a", "stun", { durationMs: 2000 });
    until(100);
    apply("a", "stun");
    until(3000);
    expect(lines("status").at(-1)).toBe("2000 status a stun 0");
  });
});

describe.each([
  ["a stun", ({ apply }) => apply("a", "daze")],
  ["a root", ({ apply }) => apply("a", "root")],
  ["a base speed of 0", ({ combat }) => (combat.unit("a").moveSpeed = 0)],
])("%s", (_, hold) => {
  it("ends a dash, but not a knockback", () => {
    const f = fightWith(roll);
    f.order({ angle: 0 });
    f.combat.push({ unit: "a", angle: Math.PI / 2, ...dash });
    f.until(100);
    hold(f);
    f.until(1000);
    expect([f.x("a"), f.combat.unit("a").y]).toEqual([1, expect.closeTo(4)]);
  });

  it("tells a game that does its own pushing, by a push of no length", () => {
    const f = fightWith(roll, { pushes: "game" });
    const { id } = f.order({ angle: 0 });
    f.until(100);
    hold(f);
    f.until(1000);
    expect(f.of("push")).toMatchObject([
      { at: 0, swing: id, distance: 4 },
      { at: 100, swing: id, distance: 0 },
    ]);
  });
});

describe("a rooted unit", () => {
  it.each(["plugin", "game"])("cannot dash, with pushes: %s, but can strike", (pushes) => {
    const { combat, apply, order } = fightWith(roll, { pushes, attacks: { blow } });
    apply("a", "root");
    expect(order({ angle: 0 }).reason).toBe("rooted");
    expect(combat.attack({ unit: "a", attack: "blow", target: "b" }).ok).toBe(true);
  });

  it("stops dashing in the ms of the hit that roots it", () => {
    const snare = hitscan({}, { windupMs: 130, applies: ["root"] });
    const { combat, order, until, x } = fightWith(roll, { attacks: { snare } });
    combat.attack({ unit: "b", attack: "snare", target: "a" });
    order({ angle: 0 });
    until(1000);
    expect(x("a")).toBe(1.3);
  });

  it.each([
    ["a repeat", 0, { repeat: true }],
    ["a held order", 350, { bufferMs: 100 }],
    ["a backdated order", 500, { at: 250 }],
  ])("starts %s when the root ends", (_, now, fields) => {
    const { apply, order, until, of } = fightWith(roll);
    apply("a", "root");
    until(now);
    order({ angle: 0, ...fields });
    until(700);
    expect(of("swing").map(({ at, startAt = at }) => startAt)).toEqual([400]);
  });

  it("drops an order that it was holding", () => {
    const { apply, order, until, of } = fightWith(roll);
    order({ angle: 0 });
    until(350);
    order({ angle: 0, bufferMs: 100 });
    apply("a", "root");
    until(2000);
    expect(of("swing")).toHaveLength(1);
  });

  it("by a base speed of 0 goes on with its repeat once it has a speed", () => {
    const { combat, order, until, lines } = fightWith(roll);
    combat.unit("a").moveSpeed = 0;
    expect(order({ angle: 0 }).reason).toBe("rooted");
    order({ angle: 0, repeat: true });
    until(1000);
    combat.unit("a").moveSpeed = 1;
    until(1100);
    expect(lines("swing")).toEqual(["1000 swing a"]);
  });

  it("by its own roll rolls the whole way, and again at once", () => {
    const { order, until, x } = fightWith({ ...roll, applies: ["root"] });
    order({ angle: 0 });
    until(350);
    expect(order({ angle: 0 }).reason).toBe("busy");
    order({ angle: 0, bufferMs: 100 });
    until(1000);
    expect(x("a")).toBe(8);
  });

  it("by an enemy, with the status that its own roll gave, stops", () => {
    const { apply, order, until, x } = fightWith({ ...roll, applies: ["root"] });
    order({ angle: 0 });
    until(100);
    apply("a", "root", { source: "b" });
    until(1000);
    expect(x("a")).toBe(1);
  });
});
