import { describe, expect, it } from "@jest/globals";
import { Decoder, Encoder, MapSchema } from "@colyseus/schema";
import { CombatEngine, CombatState, Unit } from "colyseus-combat";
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

const statuses = {
  poison: { durationMs: 1000, everyMs: 100, damage: 1 },
  stun: { durationMs: 1000, stun: true },
  slow: { durationMs: 1000, moveSpeed: 0.5 },
};

/** "a" and "b" have the statuses. `synced` gives the state as a client has it after a patch. */
function afflicted(...names) {
  const errors = [];
  const f = fight(
    { attacks: { slash }, statuses, onError: ({ message }) => errors.push(message) },
    { a: 0, b: 1 },
  );
  const [encoder, decoder] = [new Encoder(f.combat.state), new Decoder(new CombatState())];
  const synced = () => (decoder.decode(encoder.encode()), encoder.discardChanges(), decoder.state.toJSON());
  for (const status of names) for (const target of ["a", "b"]) f.combat.applyStatus({ target, status });
  f.combat.step(0);
  synced();
  f.log.length = 0;
  return { ...f, errors, synced, a: f.combat.unit("a"), b: f.combat.unit("b") };
}

describe("a write to `unit.statuses`", () => {
  it.each([
    ["clear", (unit) => unit.statuses.clear()],
    ["delete", (unit) => ["poison", "stun"].forEach((name) => unit.statuses.delete(name))],
    ["undefined", (unit) => (unit.statuses = undefined)],
    ["a new map", (unit) => (unit.statuses = new MapSchema())],
  ])("by %s is the same as `clearStatus`", (_, write) => {
    const { combat, a, until, lines, hp, errors, synced } = afflicted("poison", "stun");
    write(a);
    expect(combat.attack({ unit: "a", attack: "slash", target: "b" }).ok).toBe(true);
    expect(lines("status")).toEqual(["0 status a poison 0", "0 status a stun 0"]);
    combat.applyStatus({ target: "a", status: "slow" });
    until(500);
    expect([hp("a"), a.moveSpeed, errors]).toEqual([100, 0.5, []]);
    expect(synced().units.a.statuses).toEqual({ slow: { stacks: 1, until: 1000, shield: 0 } });
  });

  it.each([
    ["a field", ({ a }) => (a.statuses.get("stun").until = 5)],
    ["a new entry", ({ a }) => a.statuses.set("slow", a.statuses.get("stun"))],
    [
      "a replaced entry",
      ({ a, b }) => a.statuses.set("stun", b.statuses.get("stun").clone().assign({ stacks: 9 })),
    ],
  ])("of %s is undone and reported", (_, write) => {
    const f = afflicted("stun");
    const before = f.synced();
    write(f);
    f.combat.step(0);
    expect([f.synced(), f.errors]).toEqual([before, [expect.stringContaining("use applyStatus()")]]);
  });

  it("of another unit's map leaves that unit as it is", () => {
    const { combat, a, b, synced } = afflicted("stun");
    combat.clearStatus({ target: "a", status: "stun" });
    a.statuses = b.statuses;
    combat.step(0);
    const { units } = synced();
    expect([units.a, units.b].map((unit) => Object.keys(unit.statuses))).toEqual([[], ["stun"]]);
  });
});

describe("a write to `unit.moveSpeed`", () => {
  it("sets the base speed, which statuses multiply at once", () => {
    const { combat, a, until } = afflicted("slow");
    const speeds = [3, 1.5].map((base) => ((a.moveSpeed = base), a.moveSpeed));
    until(1000);
    speeds.push(a.moveSpeed);
    combat.applyStatus({ target: "a", status: "stun" });
    a.moveSpeed = 2;
    speeds.push(a.moveSpeed);
    until(2000);
    expect([...speeds, a.moveSpeed]).toEqual([1.5, 0.75, 1.5, 0, 2]);
  });

  it("holds from before the spawn, through a death and a second spawn", () => {
    const { combat, kill } = afflicted();
    const unit = new Unit().assign({ moveSpeed: 1.5 });
    const spawn = () => combat.spawn({ id: "c", hp: 5, x: 0, y: 0 }, unit);
    const slow = () => combat.applyStatus({ target: "c", status: "slow" });
    const steps = [
      spawn,
      slow,
      () => kill("c"),
      () => combat.revive("c"),
      slow,
      () => combat.remove("c"),
      spawn,
    ];
    expect(steps.map((step) => (step(), unit.moveSpeed))).toEqual([1.5, 0.75, 1.5, 1.5, 0.75, 1.5, 1.5]);
  });

  it("is recovered from a state in which the unit is slowed", () => {
    const { combat, a } = afflicted("slow");
    a.moveSpeed = 3;
    const restored = new CombatEngine({
      attacks: {},
      statuses,
      state: new CombatState().restore(combat.state.toJSON()),
    });
    const slowed = restored.unit("a").moveSpeed;
    restored.step(1000);
    expect([slowed, restored.unit("a").moveSpeed]).toEqual([1.5, 3]);
  });

  it.each([NaN, -1, Infinity, undefined])("of %s is undone and reported", (value) => {
    const { combat, a, errors } = afflicted("slow");
    a.moveSpeed = value;
    expect(a.moveSpeed).toBe(0.5);
    combat.step(1000);
    expect([a.moveSpeed, errors]).toEqual([1, [expect.stringContaining('unit.moveSpeed of "a"')]]);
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
