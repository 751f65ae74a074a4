import { describe, expect, it } from "@jest/globals";
import { hitscan, trial } from "../support/trial.ts";
import { shot, wallAt } from "../support/fight.ts";

const chain = { count: 5, range: 3 };
const struck = ({ of }) => of("damage").map(({ target }) => target);

describe("a chain", () => {
  it("jumps to the nearest valid unit in range and sight, and never back", () => {
    const units = {
      b: 5,
      ally: { x: 5, y: 1, team: "a" },
      walled: 6.5,
      near: { x: 5, y: 2 },
      next: { x: 5, y: 5 },
      far: { x: 5, y: 10 },
    };
    const f = trial(hitscan({ chain }), units, { raycast: wallAt(5.8) });
    f.order();
    expect([struck(f), f.amounts()]).toEqual([
      ["b", "near", "next"],
      [20, 20, 20],
    ]);
  });

  it("that flies makes each jump a homing projectile, even from a unit that it killed", () => {
    const bolt = shot("straight", { chain: { ...chain, count: 1, falloff: 0.25 } });
    const { combat, order, until, of, amounts } = trial(bolt, { b: { x: 5, hp: 20 }, c: 8, d: 11 });
    combat.on("death", ({ unit }) => combat.remove(unit));
    order();
    until(3000);
    expect(of("launch")).toMatchObject([{ motion: "straight" }, { motion: "homing", jump: 1, target: "c" }]);
    expect([amounts(), of("land").length]).toEqual([[20, 15], 2]);
  });

  it.each([
    ["ends at a parry", { guard: { parryMs: 900 } }, ["b"]],
    ["ends at a guard that blocks it wholly", { guard: {} }, ["b", "c"]],
    ["goes on from a guard that only weakens it", { guard: { reduction: 0.5 } }, ["b", "c", "d"]],
    ["passes over the invulnerable", { invulnerable: true }, ["b", "d"]],
    ["passes over the intangible", { intangible: true }, ["b", "d"]],
  ])("%s", (_, status, ids) => {
    const statuses = { odd: { durationMs: 900, ...status } };
    const f = trial(hitscan({ chain }), { b: 5, c: 6.5, d: 8 }, { statuses });
    f.apply("c", "odd");
    f.order();
    expect(struck(f)).toEqual(ids);
  });

  it("that heals does not pass over the invulnerable", () => {
    const statuses = { safe: { durationMs: 900, invulnerable: true } };
    const mend = hitscan({ chain }, { damage: undefined, heal: 5, targets: "all" });
    const f = trial(mend, { b: 5, c: 6.5 }, { statuses });
    f.apply("c", "safe");
    f.order();
    expect(f.of("heal").map(({ target }) => target)).toEqual(["b", "c"]);
  });

  it("that is backdated jumps among the units as they stood then", () => {
    const f = trial(
      hitscan({ chain }),
      { b: 5, left: { x: 5, y: 2 }, came: { x: 5, y: -20 } },
      { maxBackdateMs: 300 },
    );
    f.until(800);
    f.combat.unit("left").y = 20;
    f.combat.unit("came").y = -2;
    f.until(1000);
    f.order({ angle: 0, at: 750 });
    expect(struck(f)).toEqual(["b", "left"]);
  });

  it("makes at most 1,000 jumps", () => {
    const crowd = Object.fromEntries(Array.from({ length: 1100 }, (_, i) => [`u${i}`, 2 + 2 * i]));
    const f = trial(hitscan({ chain: { count: 1000, range: 3 } }), crowd);
    f.order({ angle: 0 });
    expect(new Set(struck(f)).size).toBe(1001);
  });
});
