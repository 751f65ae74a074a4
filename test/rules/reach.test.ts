import { describe, expect, it } from "@jest/globals";
import { CombatEngine } from "colyseus-combat";
import { fight, shot, slash, wallAt } from "../support/fight.ts";

const splash = { radius: 1.5, falloff: 1 };

describe("what is accepted as in range is reached", () => {
  const attacks = {
    blow: { ...slash, damage: 20, leeway: 0 },
    arc: { ...slash, damage: 20, arcDegrees: 10 },
    straight: shot("straight"),
    homing: shot("homing"),
    lob: shot("lob", { splash }),
  };
  const cases = Object.keys(attacks).flatMap((attack) => [
    [attack, 10, 2, 0.5],
    [attack, 1, 8, 3],
    [attack, 0, 0.5, 0],
  ]);

  it.each(cases)("by a %s of range %i, from radius %d to radius %d", (name, range, from, to) => {
    const { combat, until, hp } = fight(
      { attacks: { x: { ...attacks[name], range } } },
      { a: { radius: from }, b: { x: from + range + to, radius: to }, far: { y: from + range + 0.51 } },
    );
    expect(combat.attack({ unit: "a", attack: "x", target: "far" }).reason).toBe("out-of-range");
    expect(combat.attack({ unit: "a", attack: "x", target: "b" }).ok).toBe(true);
    until(3000);
    expect(hp("b")).toBe(80);
  });
});

describe("a wide shot", () => {
  const fire = (units, options) => {
    const f = fight({ attacks: { x: shot("straight", { radius: 0.5 }) }, ...options }, { a: 0, ...units });
    f.combat.attack({ unit: "a", attack: "x", point: { x: 5, y: 0 } });
    f.until(4000);
    return f.lines("damage", "land");
  };

  it("hits nothing through a wall", () => {
    expect(fire({ b: 5.75 }, { raycast: wallAt(5) })).toEqual(["500 land blocked"]);
  });

  it("hits nothing through a wall that it flies along", () => {
    const raycast = (from, to) => wallAt(0.2)({ x: from.y }, { x: to.y });
    expect(fire({ b: { x: 3, y: 0.8 }, c: 6 }, { raycast })).toEqual(["500 damage c 20", "500 land hit"]);
  });

  it("hits a unit that stands against the near side of a wall", () => {
    expect(fire({ b: 4.5 }, { raycast: wallAt(5) })).toEqual(["350 damage b 20", "350 land hit"]);
  });

  it.each([-1, -0.3])("leaves behind a unit that it overlaps at x = %d", (x) => {
    expect(fire({ behind: x, b: 5 })).toEqual(["400 damage b 20", "400 land hit"]);
  });

  it.each([0, 0.3])("hits at once a unit that it overlaps at x = %d", (x) => {
    expect(fire({ b: x })).toEqual(["0 damage b 20", "0 land hit"]);
  });
});

describe("a target that is lost in the windup is lost as in flight", () => {
  const losses = {
    dies: (f) => f.kill("b"),
    "is removed": (f) => f.combat.remove("b"),
    teleports: (f) => f.combat.teleport("b", { x: -20, y: 0 }),
    "dies and is revived": (f) => f.kill("b") && f.combat.revive("b", { x: -20, y: 0 }),
  };
  const burst = (motion, lose) => {
    const x = shot(motion, { speed: 1, ...(motion === "lob" && { splash }) }, { windupMs: [500, 700, 900] });
    const f = fight({ attacks: { x } }, { a: 0, b: 5 });
    f.combat.attack({ unit: "a", attack: "x", target: "b" });
    f.until(500, 50, () => (f.combat.unit("b").y += 0.5));
    f.until(600);
    lose(f);
    f.until(1000);
    return f;
  };

  describe.each(Object.entries(losses))("when it %s", (_, lose) => {
    it.each(["straight", "lob"])("the rest of a %s burst goes to where it last was", (motion) => {
      const angles = burst(motion, lose)
        .of("launch")
        .map(({ angle }) => Math.round((angle * 180) / Math.PI));
      expect(angles).toEqual([45, 45, 45]);
    });

    it("the rest of a homing burst misses", () => {
      expect(burst("homing", lose).lines("miss")).toEqual(
        [600, 700, 900].map((at) => `${at} miss b target-lost`),
      );
    });
  });
});

describe("a shot keeps the side that it was fired for", () => {
  it.each([
    ["by teams", undefined],
    ["by the `hostile` hook", (a, b) => a.team !== b.team],
  ])("%s", (_, hostile) => {
    const { combat, until, lines } = fight(
      { attacks: { x: shot("straight", { splash: { radius: 9 } }) }, hostile },
      { a: { team: "red" }, mate: { x: 3, team: "red" }, foe: { x: 6.5, team: "blue" } },
    );
    combat.attack({ unit: "a", attack: "x", target: "foe" });
    combat.unit("a").team = "blue";
    until(1000);
    expect(lines("damage")).toEqual(["600 damage foe 20"]);
  });
});

it("refuses a fan that is larger than `limits.projectiles`", () => {
  const build = (count) => () =>
    new CombatEngine({ attacks: { x: shot("straight", { count }) }, limits: { projectiles: 8 } });
  expect(build(9)).toThrow("attacks.x.projectile.count");
  expect(build(8)).not.toThrow();
});
