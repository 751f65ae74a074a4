import { describe, expect, it } from "@jest/globals";
import { t } from "@colyseus/schema";
import { CombatError, Unit } from "colyseus-combat";
import { blow, hitscan, trial } from "../support/trial.ts";
import { shot } from "../support/fight.ts";

describe("fire", () => {
  const from = { x: 10, y: 0 };

  it("delivers from any point, with no swing, cooldown or ammo", () => {
    const { combat, order, lines, of } = trial(hitscan({}, { ammo: { size: 1, reloadMs: 900 } }), {
      b: 2,
      c: 12,
    });
    expect(combat.fire({ attack: "x", source: "a", from, angle: 0 })).toEqual({ ok: true });
    expect(lines()).toEqual(["0 launch", "0 damage c 20", "0 land hit"]);
    expect([of("land"), order().ok]).toMatchObject([[{ attack: "x", source: "a" }], true]);
  });

  it.each([
    ["a", ["0 damage foe 10"]],
    [undefined, ["0 damage ally 10", "0 damage foe 10"]],
  ])("with the source %s gives %j", (source, hits) => {
    const { combat, lines } = trial({ ...blow, arcDegrees: 360 }, { ally: { x: 9, team: "a" }, foe: 11.5 });
    combat.fire({ attack: "x", source, from });
    expect(lines()).toEqual(hits);
  });

  it("keeps the side of a source that left while its bomb flew", () => {
    const bomb = shot("lob", { splash: { radius: 1 } });
    const attacks = { burst: { ...blow, arcDegrees: 360 } };
    const { combat, order, until, lines } = trial(bomb, { ally: { x: 8, team: "a" }, foe: 12 }, { attacks });
    combat.on("land", ({ source }) => combat.fire({ attack: "burst", source, from }));
    order({ point: from });
    combat.remove("a");
    until(2000);
    expect(lines("damage")).toEqual(["1000 damage foe 10"]);
  });

  it("refuses an attack on oneself that has no source", () => {
    const { combat } = trial({ kind: "cast", targets: "self", windupMs: 0, cooldownMs: 100 });
    expect(combat.fire({ attack: "x", from }).reason).toBe("invalid-target");
  });

  it("makes a death burst, whose kill is credited to the dead", () => {
    const { combat, kill, of } = trial({ ...blow, damage: 100, arcDegrees: 360 });
    combat.on("death", ({ unit }) => combat.fire({ attack: "x", source: unit, from: combat.unit(unit) }));
    kill("a");
    expect(of("death")).toMatchObject([{ unit: "a" }, { unit: "b", killer: "a", attack: "x" }]);
  });

  it("from each of its own landings stops at limits.handlerEvents", () => {
    const errors = [];
    const options = { limits: { handlerEvents: 100 }, onError: (error) => errors.push(error.message) };
    const { combat, order, log } = trial(hitscan(), {}, options);
    combat.on("land", () => combat.fire({ attack: "x", from, angle: 0 }));
    order({ angle: 0 });
    expect(errors).toEqual([expect.stringContaining("handlerEvents")]);
    expect(log.length).toBeLessThan(120);
  });
});

it("removeProjectile ends a projectile once, with its usual events", () => {
  const { combat, order, until, lines, of } = trial(shot("straight"), { b: 9 });
  order({ angle: 0 });
  until(300);
  const [{ id }] = of("launch");
  expect([combat.removeProjectile(id), combat.removeProjectile(id)]).toEqual([true, false]);
  until(2000);
  expect(lines().slice(2)).toEqual(["300 miss removed", "300 land removed"]);
  expect(of("land")[0].x).toBeCloseTo(3);
});

describe("define", () => {
  it("leaves the old attack to a swing and a projectile under way, and gives a repeat the new one", () => {
    const { combat, order, until, lines } = trial(shot("straight", {}, { windupMs: [0, 100] }));
    order({ target: "b", repeat: true });
    combat.define("x", blow);
    until(1200);
    expect(lines("damage")).toEqual(["150 damage b 20", "250 damage b 20", "1100 damage b 10"]);
  });

  it("refuses a bad attack with its path, and keeps the old one", () => {
    const { combat, order, until, amounts } = trial(blow);
    expect(() => combat.define("x", { ...blow, damage: 1, applies: ["typo"] })).toThrow(
      "attacks.x.applies.0",
    );
    order();
    until(200);
    expect(amounts()).toEqual([10]);
  });

  it("leaves no more rounds than a smaller magazine holds", () => {
    const gun = (size) => hitscan({}, { ammo: { size, reloadMs: 900 } });
    const { combat, order } = trial(gun(5));
    order();
    combat.define("x", gun(2));
    expect(combat.cooldown("a", "x").ammo).toBeLessThanOrEqual(2);
  });
});

describe("announce", () => {
  it("raises a copy of its data, after all that came before it", () => {
    const { combat, kill, log } = trial(blow);
    const data = { score: 1 };
    combat.on("damage", () => combat.announce({ name: "score", data, unit: "a" }));
    kill("b");
    data.score = 2;
    expect(log).toMatchObject([
      { type: "damage" },
      { type: "death" },
      { type: "custom", name: "score", data: { score: 1 }, unit: "a" },
    ]);
  });

  it("refuses data that JSON cannot hold", () => {
    expect(() => trial(blow).combat.announce({ name: "x", data: 1n })).toThrow(CombatError);
  });

  it("takes 4,096 bytes of JSON, nested 16 deep", () => {
    const { combat, log } = trial(blow);
    const announce = (data) => () => combat.announce({ name: "x", data });
    const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);
    announce("é".repeat(2047))();
    announce(nested(16))();
    expect(announce("é".repeat(2048))).toThrow("announceBytes");
    expect(announce(nested(17))).toThrow("16");
    expect(log).toHaveLength(2);
  });
});

it("hooks are given the game's own unit and the attack's data", () => {
  const Hero = Unit.extend({ mana: t.number().default(7) }, "Hero");
  const seen = {};
  const { combat, order } = trial(
    hitscan({}, { data: { cost: 3 } }),
    { b: 2 },
    {
      unit: Hero,
      stats: ({ unit, data }) => void (seen.stats = [unit.mana, data.cost]),
      canAttack: ({ unit, data }) => ((seen.canAttack = [unit.mana, data.cost]), true),
      formula: ({ target, data, amount }) => ((seen.formula = [target.mana, data.cost]), amount),
    },
  );
  order();
  expect(seen).toEqual({ stats: [7, 3], canAttack: [7, 3], formula: [7, 3] });
  expect(combat.unit("a")).toBeInstanceOf(Hero);
});

describe("`fire`, after thousands of removals", () => {
  function afterRemovals() {
    const f = trial(hitscan(), { b: { x: 2, team: "a" } });
    f.combat.remove("a");
    for (let i = 0; i < 3000; i++) f.combat.remove(f.spawn(`gone${i}`, { team: "a" }).id);
    return { ...f, fire: (source) => f.combat.fire({ attack: "x", source, from: { x: 0, y: 0 }, angle: 0 }) };
  }

  it.each([
    ["is refused for a unit whose side is forgotten", "a", "unknown-unit", 100],
    ["is on the side of a unit that was removed lately", "gone2999", undefined, 100],
    ["is hostile to all for a source that was never a unit", "lava", undefined, 80],
  ])("%s", (_, source, reason, left) => {
    const { fire, hp } = afterRemovals();
    expect([fire(source).reason, hp("b")]).toEqual([reason, left]);
  });
});
