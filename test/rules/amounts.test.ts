import { describe, expect, it } from "@jest/globals";
import { blow, hitscan, spell, trial } from "../support/trial.ts";
import { shot } from "../support/fight.ts";

const dummy = { b: { x: 2, hp: 5000, maxHp: 10_000 } };

function repeated(attack, options) {
  const f = trial({ ...attack, cooldownMs: 100 }, dummy, options);
  f.order({ target: "b", repeat: true });
  f.until(6000);
  return f;
}

describe("an amount", () => {
  it.each(["damage", "heal"])("of %s is rolled from the seed, between its bounds", (type) => {
    const rolls = (seed) =>
      repeated({ ...spell, targets: "all", [type]: { min: 3, max: 6 } }, { seed }).amounts(type);
    expect(new Set(rolls(1))).toEqual(new Set([3, 4, 5, 6]));
    expect(rolls(1)).toEqual(rolls(1));
    expect(rolls(1)).not.toEqual(rolls(2));
  });

  it("is listed for each hit frame, and `formula` is told which", () => {
    const formula = ({ amount, hit, projectile }) => amount + 10 * hit + (projectile === undefined ? 0 : 100);
    const { order, until, amounts } = trial(hitscan({}, { damage: [1, 2], windupMs: [0, 100] }), dummy, {
      formula,
    });
    order();
    until(200);
    expect(amounts()).toEqual([101, 112]);
  });

  it.each([
    [2.5, 20],
    [6.5, 15],
    [10.5, 10],
    [20.5, 10],
  ])("fades with the distance flown: at %d it is %i", (b, amount) => {
    const { order, until, amounts } = trial(shot("straight", { falloff: { from: 2, to: 10, share: 0.5 } }), {
      b,
    });
    order();
    until(3000);
    expect(amounts()).toEqual([amount]);
  });

  it.each([
    ["nearest", 100],
    ["carry", 92],
    [undefined, 92],
  ])("of 0.4, twenty times, with the rounding %s leaves %i HP", (rounding, left) => {
    const { combat, hp } = trial(blow, { b: 2 }, { rounding });
    for (let i = 0; i < 20; i++) combat.damage({ target: "b", amount: 0.4 });
    expect(hp("b")).toBe(left);
  });

  it("that is whole is dealt exactly, whatever fraction the unit carries", () => {
    const { combat, amounts } = trial(blow, dummy);
    for (const amount of [29.6, 10, 0, 29.6]) combat.damage({ target: "b", amount });
    expect(amounts()).toEqual([29, 10, 0, 30]);
  });

  it("of 1 from a beam adds up through a resistance of 60%, into a shield and into lifesteal", () => {
    const beam = hitscan({}, { damage: 1, lifesteal: 0.5, channel: { everyMs: 100, durationMs: 3000 } });
    const units = { a: { hp: 50, maxHp: 100 }, b: { x: 2, resist: { default: 0.6 } } };
    const { order, apply, until, hp } = trial(beam, units, {
      statuses: { ward: { durationMs: 9000, shield: 2 } },
    });
    apply("b", "ward");
    order();
    until(3000);
    expect([hp("a"), hp("b")]).toEqual([55, 90]);
  });
});

describe("an aim", () => {
  it("within minRange is refused as too-close", () => {
    const { order } = trial(hitscan({}, { minRange: 3 }), { near: 3.9, far: 4.1 });
    const aims = [{ target: "near" }, { point: { x: 1, y: 0 } }, { target: "far" }];
    expect(aims.map((aim) => order(aim).reason)).toEqual(["too-close", "too-close", undefined]);
  });

  it("strays to both sides, within the whole angle of inaccuracyDegrees", () => {
    const { of } = repeated(hitscan({ inaccuracyDegrees: 20 }));
    const degrees = of("launch").map(({ angle }) => (angle * 180) / Math.PI);
    expect([Math.min(...degrees), Math.max(...degrees)].map(Math.trunc)).toEqual([-9, 9]);
  });

  it.each([
    ["centre", 100],
    [undefined, 90],
    ["body", 90],
  ])("of an arc with arcHits %s leaves a unit that it only overlaps %i HP", (arcHits, left) => {
    const { order, until, hp } = trial({ ...blow, arcDegrees: 90, arcHits }, { b: { x: 1, y: 1.4 } });
    order({ angle: 0 });
    until(200);
    expect(hp("b")).toBe(left);
  });
});

it("`stats` rolls from the seed, and overrides the projectile's numbers", () => {
  const stats = ({ random }) => ({ projectile: { count: 2, speed: 20 + random() } });
  const speeds = () =>
    repeated(shot("straight"), { stats })
      .of("launch")
      .slice(0, 3)
      .map(({ speed }) => speed);
  const [first, second, third] = speeds();
  expect([Math.floor(first), second === first, third === first]).toEqual([20, true, false]);
  expect(speeds()).toEqual([first, second, third]);
});

it("`stats` may give the damage of an attack that has none", () => {
  expect(repeated(spell, { stats: () => ({ damage: 7 }) }).amounts()[0]).toBe(7);
});
