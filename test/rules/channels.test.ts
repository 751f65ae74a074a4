import { describe, expect, it } from "@jest/globals";
import { blow, hitscan, spell, trial } from "../support/trial.ts";
import { shot, wallAt } from "../support/fight.ts";

describe("a cast", () => {
  it("with no amount raises a hit, and applies its statuses", () => {
    const { order, until, lines } = trial({ ...spell, applies: ["stun"] });
    order();
    until(200);
    expect(lines()).toEqual(["0 swing a", "100 hit b", "100 status b stun 1"]);
  });

  it("is cancelled by its caster's death, whatever the melee policy", () => {
    const { order, kill, until, lines } = trial({ ...spell, damage: 10 }, { b: 2 }, { meleePolicy: "flush" });
    order();
    kill("a");
    until(200);
    expect(lines("cancel", "damage")).toEqual(["0 damage a 100", "0 cancel a dead"]);
  });

  it("at the ground stops short of a wall", () => {
    const { order, until, of } = trial(spell, {}, { raycast: wallAt(4) });
    order({ point: { x: 8, y: 0 } });
    until(200);
    expect(of("hit")[0].point.x).toBeCloseTo(4, 1);
  });
});

describe("a channel", () => {
  const channel = { everyMs: 100, durationMs: 300 };

  it.each([
    [300, [100, 200, 300]],
    [301, [100, 200, 300, 400]],
  ])("of %i ms strikes at %j", (durationMs, times) => {
    const { order, until, of } = trial({ ...blow, channel: { everyMs: 100, durationMs } });
    order();
    until(1000);
    expect(of("damage").map(({ at }) => at)).toEqual(times);
  });

  it("is not flushed when its attacker dies", () => {
    const { order, until, kill, lines, hp } = trial({ ...blow, channel });
    order();
    until(150);
    kill("a");
    until(1000);
    expect([hp("b"), lines("cancel")]).toEqual([90, ["150 cancel a dead"]]);
  });

  it("goes into its recovery when a handler releases it", () => {
    const options = { attacks: { blow } };
    const { combat, order, until, hp } = trial({ ...blow, channel, recoveryMs: 150 }, { b: 2 }, options);
    combat.on("damage", () => combat.release("a"));
    order();
    until(249);
    expect([hp("b"), order({ attack: "blow", target: "b" }).reason]).toEqual([90, "busy"]);
    until(250);
    expect(order({ attack: "blow", target: "b" }).ok).toBe(true);
  });

  it("gains nothing from being released and started again", () => {
    const { combat, order, until, of } = trial(hitscan({}, { channel, cooldownMs: 1 }));
    until(300, 10, () => (order(), combat.release("a")));
    expect(of("damage").map(({ at }) => at)).toEqual([0, 100, 200]);
  });

  it("spends one round, however many hit frames it has", () => {
    const { combat, order, until } = trial({ ...blow, channel, ammo: { size: 3, reloadMs: 900 } });
    order();
    until(500);
    expect(combat.cooldown("a", "x").ammo).toBe(2);
  });
});

describe("a charge", () => {
  const charge = { maxMs: 1000, damage: 3, holdMs: 2000 };

  it.each([
    [50, "100 damage b 10"],
    [600, "600 damage b 20"],
    [1500, "1500 damage b 30"],
  ])("that is released at %i gives %s", (at, hit) => {
    const { combat, order, until, lines } = trial({ ...blow, charge });
    order();
    until(at);
    combat.release("a");
    until(3000);
    expect(lines("damage")).toEqual([hit]);
  });

  it.each([
    [charge, "2100 damage b 30"],
    [{ maxMs: 1000 }, "10100 damage b 10"],
  ])("of %j that is never released gives %s", (charge, hit) => {
    const { order, until, lines } = trial({ ...blow, charge });
    order();
    until(11_000);
    expect(lines("damage")).toEqual([hit]);
  });

  it("takes the aim of its release, and speeds its projectile", () => {
    const bow = shot("straight", {}, { charge: { maxMs: 1000, speed: 3 } });
    const { combat, order, until, of } = trial(bow);
    order();
    until(500);
    combat.release("a", { angle: 1 });
    expect(of("launch")).toMatchObject([{ angle: 1, speed: 20 }]);
  });

  it("is lost to a stun, and leaves nothing to release", () => {
    const { combat, order, apply, until, lines } = trial({ ...blow, charge });
    order();
    until(500);
    apply("a", "stun");
    expect(combat.release("a")).toBe(false);
    until(3000);
    expect(lines("cancel", "release", "damage")).toEqual(["500 cancel a stunned"]);
  });

  it("is measured between the times that the player pressed and let go", () => {
    const { combat, order, until, amounts } = trial({ ...blow, charge }, { b: 2 }, { maxBackdateMs: 300 });
    until(1000);
    order({ target: "b", at: 800 });
    until(1700);
    combat.release("a", { at: 1400 });
    expect(amounts()).toEqual([20]);
  });
});

describe("a swing under way", () => {
  it("is turned by `aim`", () => {
    const { combat, order, until, lines } = trial({ ...blow, arcDegrees: 90 }, { b: 2, c: -2 });
    order();
    combat.aim("a", { angle: Math.PI });
    until(200);
    expect(lines("damage")).toEqual(["100 damage c 10"]);
  });

  it("lets only an attack with `cancelsRecovery` into its recovery, and none into its windup", () => {
    const attacks = { blow, quick: { ...blow, cancelsRecovery: true } };
    const { order, until } = trial({ ...blow, recoveryMs: 300 }, { b: 2 }, { attacks });
    const reasons = () => ["blow", "quick"].map((attack) => order({ attack, target: "b" }).reason);
    order();
    until(50);
    expect(reasons()).toEqual(["busy", "busy"]);
    until(150);
    expect(reasons()).toEqual(["busy", undefined]);
  });
});
