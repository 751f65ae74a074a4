import { describe, expect, it } from "@jest/globals";
import { t } from "@colyseus/schema";
import { CombatEngine, CombatState, Unit } from "colyseus-combat";
import { fight, slash } from "../support/fight.ts";

const field = (units, options = {}) => fight({ attacks: { slash }, ...options }, units);

describe("a unit", () => {
  it("is spawned with defaults and a fresh id", () => {
    const { combat, log } = field();
    const [first, second] = [1, 2].map((x) => combat.spawn({ hp: 5, x, y: 2 }));
    expect(first.id).not.toBe(second.id);
    expect(combat.state.units.get(first.id)).toBe(first);
    expect(log[0]).toEqual({
      type: "spawn",
      seq: 1,
      at: 0,
      unit: first.id,
      kind: "",
      owner: "",
      team: "",
      x: 1,
      y: 2,
      radius: 0.5,
      hp: 5,
      maxHp: 5,
    });
  });

  it("may be the game's own instance, which starts afresh when it is spawned again", () => {
    const { combat } = field({ b: 2 });
    const Hero = Unit.extend({ mana: t.number().default(7) }, "Hero");
    const hero = new Hero({ team: "blue" });
    expect(combat.spawn({ id: "a", hp: 9, x: 0, y: 0 }, hero)).toBe(hero);
    combat.attack({ unit: "a", attack: "slash", target: "b" });
    combat.remove("a");
    combat.spawn({ id: "c", hp: 9, x: 0, y: 0 }, hero);
    expect(hero.toJSON()).toMatchObject({ id: "c", team: "blue", mana: 7 });
    expect(combat.attack({ unit: "c", attack: "slash", target: "b" }).ok).toBe(true);
  });

  it("stays in state when dead, until it is revived or removed", () => {
    const { combat, kill, of } = field({ a: 3 });
    expect(combat.revive("a")).toBe(false);
    kill("a");
    expect(combat.unit("a").toJSON()).toMatchObject({ hp: 0, alive: false });
    expect(combat.revive("a", { hp: 40, y: 6 })).toBe(true);
    expect(combat.unit("a").toJSON()).toMatchObject({ hp: 40, alive: true, x: 3, y: 6 });
    expect(of("revive")).toMatchObject([{ unit: "a", hp: 40, x: 3, y: 6 }]);
    expect([combat.remove("a"), combat.remove("a"), combat.state.units.size]).toEqual([true, false, 0]);
  });

  it("has no team, owner or kind once the game clears them", () => {
    const { combat } = field({ a: { team: "red", owner: "me", kind: "orc" }, b: { x: 1, team: "red" } });
    for (const id of ["a", "b"])
      Object.assign(combat.unit(id), { team: undefined, owner: null, kind: undefined });
    expect(combat.attack({ unit: "a", attack: "slash", target: "b" }).ok).toBe(true);
    expect(combat.unit("a").toJSON()).toMatchObject({ team: "", owner: "", kind: "" });
  });

  it("is removed if the game deletes it from state", () => {
    const { combat, lines } = field({ a: 0 });
    combat.state.units.delete("a");
    combat.step(10);
    expect([lines(), combat.unit("a")]).toEqual([["0 remove a"], undefined]);
  });

  it.each(["function", "object"])("lives in the state that an engine is given as a %s", (form) => {
    const state = new CombatState();
    new CombatEngine({ attacks: {}, state: form === "object" ? state : () => state }).spawn({
      id: "a",
      hp: 1,
      x: 0,
      y: 0,
    });
    expect([...state.units.keys()]).toEqual(["a"]);
  });
});

describe("a write to HP", () => {
  it.each([
    [{ hp: 40 }, ["0 damage a 20"], 40],
    [{ hp: 70.4 }, ["0 heal a 10"], 70],
    [{ hp: 500 }, ["0 heal a 40"], 100],
    [{ hp: -5 }, ["0 damage a 60", "0 death a"], 0],
    [{ maxHp: 200 }, ["0 maxHp a"], 60],
    [{ maxHp: 50 }, ["0 damage a 10", "0 maxHp a"], 50],
    [{ maxHp: 200, hp: 200 }, ["0 maxHp a", "0 heal a 140"], 200],
  ])("of %j becomes events with no source, past shields and `formula`", (write, expected, hpAfter) => {
    const { combat, log, lines, hp } = field(
      { a: { hp: 60, maxHp: 100 } },
      { formula: () => 0, statuses: { ward: { durationMs: 9999, shield: 999, invulnerable: true } } },
    );
    combat.applyStatus({ target: "a", status: "ward" });
    log.length = 0;
    combat.unit("a").assign(write);
    combat.step(50);
    expect(lines("damage", "heal", "maxHp", "death")).toEqual(expected);
    expect(log.filter((event) => "source" in event || "killer" in event)).toEqual([]);
    expect(hp("a")).toBe(hpAfter);
  });

  it("is undone on the dead", () => {
    const { combat, kill, log } = field({ a: 0 });
    kill("a");
    combat.unit("a").assign({ hp: 50, maxHp: 70 });
    combat.step(50);
    expect(combat.unit("a").toJSON()).toMatchObject({ hp: 0, maxHp: 100, alive: false });
    expect(log).toHaveLength(2);
  });

  it("is not lost to a hit that comes before the next step", () => {
    const { combat, lines } = field({ a: 0 });
    combat.unit("a").hp -= 10;
    expect(combat.damage({ target: "a", amount: 5 }).hp).toBe(85);
    expect(lines()).toEqual(["0 damage a 10", "0 damage a 5"]);
  });

  it("is not lost when `formula` makes it", () => {
    const { combat, hp } = field({ a: 0 }, { formula: ({ target, amount }) => ((target.hp -= 10), amount) });
    combat.damage({ target: "a", amount: 5 });
    expect(hp("a")).toBe(85);
  });
});

describe("queries", () => {
  const ids = (units) => units.map(({ id }) => id);

  it("find the living whose edge is in reach, nearest first", () => {
    const { combat, kill } = field({ edge: 5.5, out: 5.6, near: -1, big: { x: 20, radius: 16 }, dead: 0 });
    kill("dead");
    expect(ids(combat.unitsWithin({ x: 0, y: 0 }, 5))).toEqual(["near", "big", "edge"]);
  });

  it("find the nearest enemy from edge to edge", () => {
    const { combat } = field({ a: { team: "a" }, ally: { x: 1, team: "a" }, b: 4, far: 1e6 });
    expect([combat.nearestEnemy("a", 2.9), combat.nearestEnemy("a", 3).id]).toEqual([undefined, "b"]);
    combat.remove("b");
    expect(combat.nearestEnemy("a", Infinity).id).toBe("far");
    expect(combat.nearestEnemy("nobody", 5)).toBeUndefined();
  });

  it("see a position as soon as it is written", () => {
    const { combat } = field(Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`u${i}`, i * 3])));
    expect(ids(combat.unitsWithin({ x: 30, y: 0 }, 1))).toEqual(["u10"]);
    combat.unit("u10").y = 50;
    combat.unit("u199").x = 30;
    expect(ids(combat.unitsWithin({ x: 30, y: 0 }, 1))).toEqual(["u199"]);
  });
});
