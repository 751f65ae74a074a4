import { describe, expect, it } from "@jest/globals";
import { MapSchema } from "@colyseus/schema";
import { fight, slash } from "../support/fight.ts";

describe("fractions that the game writes add up", () => {
  it.each([
    ["hp", 0.2, 56],
    ["hp", -0.2, 44],
    ["hp", 0.7, 71],
    ["maxHp", 0.2, 106],
  ])("%s += %d, thirty times", (field, by, expected) => {
    const { combat, until } = fight({ attacks: {} }, { a: { hp: 50, maxHp: 100 } });
    until(1500, 50, () => (combat.unit("a")[field] += by));
    expect(combat.unit("a")[field]).toBe(expected);
  });

  it("but are not saved up at full HP", () => {
    const { combat, until, hp } = fight({ attacks: {} }, { a: 0 });
    until(1000, 50, () => (combat.unit("a").hp += 0.4));
    combat.damage({ target: "a", amount: 10 });
    until(1050, 50, () => (combat.unit("a").hp += 0.4));
    expect(hp("a")).toBe(90);
  });
});

it("a position that is no number is refused by the schema, as any other field is", () => {
  const { combat } = fight({ attacks: {} }, { a: 3 });
  expect(() => (combat.unit("a").x = "4")).toThrow("a 'number' was expected");
  expect(combat.unit("a").x).toBe(3);
});

describe("a unit that the game deletes from state", () => {
  it.each([
    ["delete", (units) => units.delete("a")],
    ["clear", (units) => units.clear()],
  ])("by `%s` is gone at once, so its id and its instance can be used again", (_, erase) => {
    const { combat, lines } = fight({ attacks: {}, limits: { units: 1 } }, { a: 0 });
    const unit = combat.unit("a");
    erase(combat.state.units);
    expect(combat.unit("a")).toBeUndefined();
    combat.spawn({ id: "a", hp: 5, x: 0, y: 0 }, unit);
    expect([lines(), combat.state.units.get("a")]).toEqual([["0 remove a", "0 spawn a"], unit]);
  });

  it("is not found by a query or an order", () => {
    const { combat } = fight({ attacks: { slash } }, { a: 0, b: 1 });
    combat.state.units.delete("b");
    expect(combat.nearestEnemy("a", 5)).toBeUndefined();
    expect(combat.attack({ unit: "a", attack: "slash", target: "b" }).reason).toBe("invalid-target");
  });
});

describe("a write to a unit's maps takes effect at once", () => {
  it("for `resist`, whoever made the map", () => {
    const { combat } = fight({ attacks: {} }, { a: { hp: 1000 } });
    const unit = combat.unit("a");
    const burn = () => combat.damage({ target: "a", amount: 20, damageType: "fire" }).amount;
    unit.resist = new MapSchema({ fire: 0.5 });
    expect(burn()).toBe(10);
    unit.resist.set("fire", 0.75);
    expect(burn()).toBe(5);
    unit.resist.delete("fire");
    expect(burn()).toBe(20);
  });

  it("for `readyAt`, which may also lengthen a cooldown", () => {
    const { combat, until } = fight({ attacks: { slash } }, { a: 0, b: 1 });
    const order = () => combat.attack({ unit: "a", attack: "slash", target: "b" });
    order();
    combat.unit("a").readyAt.set("slash", 2000);
    until(1999);
    expect(order().reason).toBe("cooldown");
    until(2000);
    expect(order().ok).toBe(true);
  });
});

it("an event names the event that brought it about", () => {
  const { combat, until, log } = fight(
    {
      statuses: { stun: { durationMs: 900, stun: true } },
      attacks: {
        slash,
        bash: { ...slash, damage: 60, windupMs: [100, 200], lifesteal: 1, applies: ["stun"] },
      },
    },
    { a: { hp: 10, maxHp: 100 }, b: 1 },
  );
  combat.attack({ unit: "b", attack: "slash", target: "a" });
  combat.attack({ unit: "a", attack: "bash", target: "b" });
  until(500);
  const typeOf = (seq) => log.find((event) => event.seq === seq).type;
  expect(log.flatMap(({ type, causedBy }) => (causedBy ? `${type} by ${typeOf(causedBy)}` : []))).toEqual([
    "heal by damage",
    "status by damage",
    "cancel by status",
    "heal by damage",
    "status by damage",
    "death by damage",
  ]);
});
