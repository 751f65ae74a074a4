import { describe, expect, it } from "@jest/globals";
import { CombatEngine, CombatError, CombatPlugin } from "colyseus-combat";
import { fight, shot, slash } from "../support/fight.ts";

describe("options are refused at construction, with the path of the field", () => {
  const attack = (definition) => ({ attacks: { x: definition } });
  const status = (definition) => ({ attacks: {}, statuses: { s: { durationMs: 100, ...definition } } });

  it.each([
    ["attacks.x.windup: unknown key", attack({ ...slash, windup: 1 })],
    ["attacks.x.kind", attack({ ...slash, kind: "magic" })],
    ["attacks.x.damage", attack({ ...slash, damage: NaN })],
    ["attacks.x.heal", attack({ ...slash, heal: 1 })],
    ["attacks.x.range", attack({ ...slash, range: -1 })],
    ["attacks.x.windupMs", attack({ ...slash, windupMs: [] })],
    ["attacks.x.windupMs: expected ascending", attack({ ...slash, windupMs: [2, 1] })],
    ["attacks.x.critChance", attack({ ...slash, critChance: 25 })],
    ['attacks.x.applies.0: "posion" is not in `statuses`', attack({ ...slash, applies: ["posion"] })],
    ["attacks.x.projectile.speed", attack(shot("homing", { speed: 0 }))],
    ["attacks.x.projectile.splash", attack(shot("lob"))],
    ["attacks.x.projectile.pierce", attack(shot("homing", { pierce: 1 }))],
    ["attacks.x.authority", attack(shot("lob", { splash: { radius: 1 } }, { authority: "client" }))],
    ["statuses.s.everyMs", status({ everyMs: 0, damage: 1 })],
    ["statuses.s.everyMs", status({ damage: 1 })],
    ["statuses.s.heal", status({ everyMs: 1, damage: 1, heal: 1 })],
    ["statuses.s.maxStacks", status({ maxStacks: 3 })],
    ["meleePolicy", { attacks: {}, meleePolicy: "flushed" }],
    ["limits.unit: unknown key", { attacks: {}, limits: { unit: 1 } }],
    ["canAtack: unknown key", { attacks: {}, canAtack: () => true }],
    ["formula: expected a function", { attacks: {}, formula: 2 }],
    ["attacks", {}],
  ])("%s", (path, options) => {
    for (const Class of [CombatEngine, CombatPlugin]) {
      expect(() => new Class(options)).toThrow(CombatError);
      expect(() => new Class(options)).toThrow(path);
    }
  });

  it("also for the plugin's own", () => {
    expect(() => new CombatPlugin({ attacks: {}, onOwnerLeave: "drop" })).toThrow("onOwnerLeave");
    expect(() => new CombatEngine({ attacks: {}, maxRewindMs: 1 })).toThrow("maxRewindMs: unknown key");
  });
});

describe("a bad call throws, names the field and changes nothing", () => {
  const unit = { hp: 1, x: 0, y: 0 };

  it.each(
    [
      ['spawn.id: there is already a unit "a"', (c) => c.spawn({ ...unit, id: "a" })],
      ["spawn.x", (c) => c.spawn({ ...unit, x: NaN })],
      ["spawn.hp", (c) => c.spawn({ ...unit, hp: 1.5 })],
      ["spawn.hp", (c) => c.spawn({ ...unit, hp: 2, maxHp: 1 })],
      ["spawn.maxHp", (c) => c.spawn({ ...unit, maxHp: 1e20 })],
      ["spawn.attacks.0", (c) => c.spawn({ ...unit, attacks: ["slsh"] })],
      ["spawn.resist.fire", (c) => c.spawn({ ...unit, resist: { fire: 50 } })],
      ["spawn.instance", (c) => c.spawn(unit, {})],
      ["spawn.instance", (c) => c.spawn(unit, c.unit("a"))],
      ["limits.units", (c) => c.spawn(unit), { units: 2 }],
      ["damage.amount", (c) => c.damage({ target: "a", amount: NaN })],
      ["damage.amount", (c) => c.damage({ target: "a" })],
      ["damage.attack", (c) => c.damage({ target: "a", attack: "slsh" })],
      ["heal.amount", (c) => c.heal({ target: "a", amount: -1 })],
      ["applyStatus.status", (c) => c.applyStatus({ target: "a", status: "x" })],
      ["attack.target", (c) => c.attack({ unit: "a", attack: "slash", target: c.unit("a") })],
      ["revive.hp", (c) => c.revive("dead", { hp: 101 })],
      ["teleport.x", (c) => c.teleport("a", { x: "1", y: 0 })],
      ["remove.id", (c) => c.remove(c.unit("a"))],
      ["step.dtMs", (c) => c.step(-1)],
      ["step.dtMs", (c) => c.step({ dtMs: 16 })],
      ["unitsWithin.radius", (c) => c.unitsWithin(unit, NaN)],
      ["on.type", (c) => c.on("dead", () => {})],
    ].map(([path, call, limits]) => ({ path, call, limits })),
  )("$path", ({ path, call, limits }) => {
    const { combat, kill } = fight({ attacks: { slash }, limits }, { a: 0, dead: 5 });
    kill("dead");
    const before = combat.state.toJSON();
    expect(() => call(combat)).toThrow(CombatError);
    expect(() => call(combat)).toThrow(path);
    expect(combat.state.toJSON()).toEqual(before);
  });
});

function guarded(options) {
  const errors = [];
  const f = fight(
    { attacks: { slash }, onError: (error) => errors.push(error.message), ...options },
    { a: 0, b: 2 },
  );
  const swing = () => {
    const result = f.combat.attack({ unit: "a", attack: "slash", target: "b" });
    f.until(f.combat.now + 1000);
    return result;
  };
  return { ...f, errors, swing };
}

const boom = () => {
  throw new Error("boom");
};

describe("a broken hook is reported, and the fight goes on without it", () => {
  it.each([
    ["formula", boom, "boom"],
    ["formula", () => NaN, "formula() returned NaN"],
    ["formula", () => {}, "formula() returned undefined"],
    ["stats", boom, "boom"],
    ["stats", () => ({ windupMs: NaN }), "stats().windupMs"],
    ["hostile", boom, "boom"],
    ["hostile", () => NaN, "hostile() returned NaN"],
    ["hostile", async () => false, "hostile() returned a promise"],
    ["formula", async () => 1, "formula() returned a promise"],
    ["stats", async () => ({ damage: 1 }), "stats() returned a promise"],
    ["raycast", boom, "boom"],
    ["raycast", () => NaN, "raycast() returned NaN"],
  ])("%s (%#)", (hook, broken, message) => {
    const { swing, lines, errors } = guarded({ [hook]: broken });
    swing();
    expect(lines("damage")).toEqual(["400 damage b 30"]);
    expect(errors[0]).toContain(message);
  });

  it.each([boom, () => NaN])("except that `canAttack` then refuses (%#)", (canAttack) => {
    const { swing, errors } = guarded({ canAttack });
    expect([swing().reason, errors.length]).toEqual(["refused", 1]);
  });

  it("as is one that acts on the fight", () => {
    const f = guarded({ formula: () => f.combat.remove("b") });
    f.swing();
    expect([f.hp("b"), f.errors]).toEqual([
      70,
      [expect.stringContaining("formula() may query the fight but not act")],
    ]);
  });

  it("as is a handler that throws or steps, which keeps nothing from the other handlers", () => {
    const { combat, swing, errors } = guarded({});
    const heard = [];
    combat.on("damage", boom);
    combat.on("damage", () => combat.step(1));
    combat.on("damage", ({ hp }) => heard.push(hp));
    swing();
    expect([heard, errors]).toEqual([[70], ["boom", expect.stringContaining("step() cannot be called")]]);
  });

  it("by a throw at the end of the call, if a bare engine has no `onError`", () => {
    const { combat, hp } = fight({ attacks: { slash }, formula: boom }, { a: 0, b: 2 });
    combat.attack({ unit: "a", attack: "slash", target: "b", repeat: true });
    expect(() => combat.step(1000)).toThrow(/^boom$/);
    expect(() => combat.step(2000)).toThrow("boom (and 1 more)");
    expect([combat.now, hp("b")]).toEqual([3000, 10]);
  });
});

describe("a bad write is undone and reported", () => {
  it.each([
    ["x", NaN],
    ["y", Infinity],
    ["radius", -1],
    ["attackSpeed", 0],
    ["hp", NaN],
    ["maxHp", 1e20],
    ["alive", false],
    ["x", undefined],
    ["hp", null],
  ])("%s = %s", (field, value) => {
    const { combat, swing, errors, lines } = guarded({});
    const unit = combat.unit("a");
    const before = unit[field];
    unit[field] = value;
    swing();
    expect(errors).toEqual([expect.stringContaining(`unit.${field} of "a" was set to ${value ?? NaN}`)]);
    expect([unit[field], lines()]).toEqual([before, ["0 swing a", "400 damage b 30"]]);
  });
});

describe("limits", () => {
  it("refuse an order for projectiles that would not fit, and turn a launch that no longer fits into a miss", () => {
    const { combat, until, lines } = fight(
      { attacks: { fan: shot("straight", { count: 2 }, { windupMs: 100 }) }, limits: { projectiles: 3 } },
      { a: { y: 0 }, b: { y: 5 }, c: { y: 10 } },
    );
    const fire = (unit) => combat.attack({ unit, attack: "fan", point: { x: 1000, y: 0 } });
    fire("a");
    fire("b");
    until(100);
    expect(fire("c").reason).toBe("limit");
    expect(lines("launch", "miss")).toEqual(["100 launch", "100 launch", "100 miss limit"]);
  });

  it.each([
    [
      "calls",
      (combat) => combat.heal({ target: "a", amount: 1 }) && combat.damage({ target: "a", amount: 1 }),
    ],
    ["writes", (combat) => combat.unit("a").hp--],
  ])("stop a handler that triggers itself by %s, with one error", (_, again) => {
    const { combat, errors, log } = guarded({ limits: { handlerEvents: 50 } });
    const off = combat.on("damage", () => again(combat));
    combat.damage({ target: "a", amount: 1 });
    expect(errors).toEqual([expect.stringContaining("limits.handlerEvents")]);
    expect(log).toHaveLength(51);
    off();
    expect(combat.damage({ target: "b", amount: 1 }).ok).toBe(true);
  });
});
