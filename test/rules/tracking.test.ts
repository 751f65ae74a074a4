import { describe, expect, it } from "@jest/globals";
import { shot, wallAt } from "../support/fight.ts";
import { watchedFight } from "../support/watched-fight.ts";
import { blow, hitscan, spell, trial } from "../support/trial.ts";

const reach = { damage: 10, range: 6, minRange: 1 };
const channel = { ...reach, windupMs: 0, channel: { everyMs: 500, durationMs: 1500 } };
const burst = { ...reach, windupMs: [0, 500, 1000] };

describe("later hit frames", () => {
  /** "b" is struck once, changes, and the rest of the swing plays out. */
  function afterFirstHit(attack, change) {
    const f = trial(attack, { b: 4 }, { raycast: wallAt(5) });
    f.order();
    f.until(400);
    Object.assign(f.combat.unit("b"), change);
    f.until(3000);
    return [f.amounts(), f.of("miss").map(({ reason }) => reason)];
  }

  describe.each([
    ["a channel of homing shots", shot("homing", {}, channel)],
    ["a burst of homing shots", shot("homing", {}, burst)],
    ["a channelled cast", { ...spell, ...channel }],
  ])("of %s", (_, attack) => {
    it.each([
      ["blocked", { x: 6 }],
      ["out-of-range", { x: -7.1 }],
      ["invalid-target", { team: "a" }],
      ["too-close", { x: 1.5 }],
    ])("miss as %s", (reason, change) => {
      expect(afterFirstHit(attack, change)).toEqual([[10], [reason, reason]]);
    });

    it("hit a target that stays in range", () => {
      expect(afterFirstHit(attack, { x: -7 })).toEqual([[10, 10, 10], []]);
    });
  });

  it.each([
    ["a beam", hitscan({}, channel)],
    ["straight shots", shot("straight", {}, burst)],
    ["a combo", { ...blow, ...burst, leeway: 0 }],
  ])("of %s do not reach behind a wall, beyond the range or a new ally", (_, attack) => {
    const hits = [{ x: 6 }, { x: -7.1 }, { team: "a" }].map((change) => afterFirstHit(attack, change)[0]);
    expect(hits).toEqual([[10], [10], [10]]);
  });
});

describe("`aim`", () => {
  const angles = ({ of }) => of("swing").map(({ angle }) => angle);

  it.each([
    ["between swings", 300],
    ["in a windup", 50],
  ])("turns a repeat %s", (_, time) => {
    const f = trial(hitscan({}, { windupMs: 100 }));
    f.order({ angle: 0, repeat: true });
    f.until(time);
    expect(f.combat.aim("a", { angle: 1 })).toBe(true);
    f.until(2000);
    expect(angles(f)).toEqual([0, 1, 1]);
  });

  it("moves a repeat to another unit, but not to an aim that its attack cannot have", () => {
    const { combat, order, until, lines } = trial(blow, { b: 2, c: -2 });
    order({ target: "b", repeat: true });
    until(200);
    combat.aim("a", { target: "c" });
    combat.aim("a", { angle: 1 });
    until(700);
    expect(lines("damage")).toEqual(["100 damage b 10", "600 damage c 10"]);
  });

  it("of another attack's swing leaves a repeat on its target", () => {
    const { combat, order, until, of } = trial(
      hitscan(),
      { b: 2 },
      { attacks: { beam: hitscan({}, channel) } },
    );
    order({ target: "b", repeat: true });
    until(100);
    combat.attack({ unit: "a", attack: "beam", angle: 2 });
    combat.aim("a", { angle: 1 });
    until(1500);
    expect(of("swing").at(-1)).toMatchObject({ attack: "x", target: "b" });
  });

  it("under fog moves a repeat to a unit that has since come into sight, but not to a hidden one", async () => {
    const rules = { vision: { radius: 10 }, attacks: { gun: hitscan() } };
    const f = await watchedFight(rules, { me: { owner: "me" }, orc: 20, elf: -20 });
    f.combat.attack({ unit: "me", attack: "gun", angle: 1, repeat: true });
    await f.run(200);
    f.combat.teleport("orc", { x: 5, y: 0 });
    await f.run(300);
    expect(["orc", "elf"].map((target) => f.combat.aim("me", { target }))).toEqual([true, false]);
    await f.run(1000);
    expect([f.hp("orc"), f.hp("elf")]).toEqual([80, 100]);
  });

  it.each([
    ["turns a held shot", {}, 1],
    ["leaves a held dash", { dash: { distance: 1, durationMs: 100 } }, 0],
  ])("%s", (_, fields, angle) => {
    const f = trial(hitscan({}, fields));
    f.order({ angle: 0 });
    f.until(950);
    f.order({ angle: 0, bufferMs: 100 });
    f.combat.aim("a", { angle: 1 });
    f.until(1100);
    expect(angles(f)).toEqual([0, angle]);
  });
});
