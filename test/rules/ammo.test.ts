import { describe, expect, it } from "@jest/globals";
import { hitscan, trial } from "../support/trial.ts";

const gun = (ammo) => hitscan({}, { damage: 1, cooldownMs: 100, ammo: { size: 2, reloadMs: 1000, ...ammo } });

describe("a magazine", () => {
  it("is refused as no-ammo from its last round until it has reloaded", () => {
    const { combat, order, until } = trial(gun());
    order();
    until(100);
    order();
    until(1099);
    expect([order().reason, combat.cooldown("a", "x")]).toEqual([
      "no-ammo",
      { readyAt: 1100, durationMs: 1000, ammo: 0 },
    ]);
    until(1100);
    expect([combat.cooldown("a", "x").ammo, order().ok]).toEqual([2, true]);
  });

  it("reloads on request, unless it is full or reloading, and cannot fire meanwhile", () => {
    const { combat, order, until, of } = trial(gun());
    expect(combat.reload("a", "x")).toBe(false);
    order();
    until(200);
    expect([combat.reload("a", "x"), combat.reload("a", "x")]).toEqual([true, false]);
    expect([order().reason, of("reload")]).toMatchObject(["no-ammo", [{ at: 200, endAt: 1200 }]]);
  });

  it("is each unit's own, and is not refilled by a revival", () => {
    const { combat, order, kill } = trial(gun());
    order();
    kill("a");
    combat.revive("a");
    expect(["a", "b"].map((id) => combat.cooldown(id, "x").ammo)).toEqual([1, 2]);
  });

  it("reloads no faster for attack speed", () => {
    const { combat, order, of } = trial(gun({ size: 1 }));
    combat.unit("a").attackSpeed = 2;
    order();
    expect(of("reload")).toMatchObject([{ endAt: 1000 }]);
  });

  it("does not let a backdated order start before the reload ended", () => {
    const { order, until, of } = trial(gun({ size: 1 }), { b: 2 }, { maxBackdateMs: 300 });
    order();
    until(1100);
    order({ target: "b", at: 800 });
    expect(of("swing")[1].startAt).toBe(1000);
  });
});

it("charges return one by one, up to their number", () => {
  const { combat, order, until } = trial(gun({ reload: "each" }));
  order();
  until(100);
  order();
  const ammoAt = (time) => (until(time), combat.cooldown("a", "x").ammo);
  expect([999, 1000, 1999, 2000, 9000].map(ammoAt)).toEqual([0, 1, 1, 2, 2]);
});

describe("setCooldown", () => {
  it("moves the next swing of a repeat, either way", () => {
    const { combat, order, until, of } = trial(hitscan({}, { damage: 1 }));
    order({ target: "b", repeat: true });
    until(100);
    combat.setCooldown("a", "x", 50);
    until(200);
    combat.setCooldown("a", "x", 2000);
    expect(combat.cooldown("a", "x")).toEqual({ readyAt: 2200, durationMs: 2000 });
    until(2500);
    expect(of("swing").map(({ at }) => at)).toEqual([0, 150, 2200]);
  });

  it("ends the wait for a reload", () => {
    const { combat, order, until } = trial(gun({ size: 1 }));
    order();
    until(200);
    combat.setCooldown("a", "x", 0);
    expect(order().ok).toBe(true);
  });
});
