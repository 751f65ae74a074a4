import { describe, expect, it, jest } from "@jest/globals";
import { fight, shot, slash } from "../support/fight.ts";

const statuses = { ward: { durationMs: 5000, shield: 25 }, mark: { durationMs: 5000 } };
const duel = (attack, units = {}, options = {}) => {
  const f = fight(
    { attacks: { hit: { ...slash, ...attack } }, statuses, ...options },
    { a: { hp: 50, maxHp: 100 }, b: 2, ...units },
  );
  return { ...f, hit: () => f.combat.damage({ source: "a", target: "b", attack: "hit" }) };
};

describe("the damage path", () => {
  it("goes base, crit, falloff, resistance, formula, shield, HP, lifesteal, applies", () => {
    const formula = jest.fn(({ amount }) => amount + 20);
    const bomb = shot(
      "lob",
      { splash: { radius: 2, falloff: 0.5 } },
      { damage: 40, damageType: "fire", critChance: 1, critMultiplier: 3, lifesteal: 0.2, applies: ["mark"] },
    );
    const { combat, until, lines, of } = fight(
      { attacks: { bomb }, statuses, formula },
      { a: { hp: 50, maxHp: 100 }, b: { x: 12.5, resist: { fire: 0.25, ice: 1 } } },
    );
    combat.applyStatus({ target: "b", status: "ward" });
    combat.attack({ unit: "a", attack: "bomb", point: { x: 10, y: 0 } });
    until(1000);
    // 40 × 3 × 0.5 × 0.75 = 45; + 20 = 65; - 25 = 40; a fifth of that is stolen.
    expect(formula.mock.calls[0][0]).toMatchObject({
      attack: "bomb",
      damageType: "fire",
      amount: 45,
      crit: true,
    });
    expect(of("damage")).toMatchObject([
      { amount: 40, absorbed: 25, crit: true, damageType: "fire", hp: 60 },
    ]);
    expect(lines().slice(3)).toEqual([
      "1000 damage b 40",
      "1000 heal a 8",
      "1000 status b ward 0",
      "1000 status b mark 1",
      "1000 land arrived",
    ]);
  });

  it("rounds to whole HP, and takes a negative resistance as a weakness", () => {
    expect(duel({ damage: 5, damageType: "ice" }, { b: { resist: { ice: -0.5 } } }).hit().amount).toBe(7);
  });

  it("applies nothing on a miss from `formula`", () => {
    const { hit, lines } = duel(
      { lifesteal: 1, applies: ["mark"] },
      {},
      { formula: () => ({ miss: "dodged" }) },
    );
    expect(hit()).toEqual({ ok: false, reason: "dodged" });
    expect(lines()).toEqual(["0 miss b dodged"]);
  });

  it("never heals with a negative amount from `formula`", () => {
    expect(duel({}, { b: { hp: 50, maxHp: 100 } }, { formula: () => -9 }).hit()).toMatchObject({
      amount: 0,
      hp: 50,
    });
  });

  it("counts overkill apart, steals only the HP really taken, and applies nothing to the dead", () => {
    const { hit, lines, of } = duel({ damage: 1e12, lifesteal: 0.1, applies: ["mark"] });
    expect(hit()).toEqual({ ok: true, amount: 100, hp: 0, killed: true, seq: 3 });
    expect(of("damage")[0].overkill).toBe(1e12 - 100);
    expect(lines()).toEqual(["0 damage b 100", "0 heal a 10", "0 death b"]);
  });

  it("crits at about its chance", () => {
    const { hit, of } = duel({ damage: 1, critChance: 0.25 }, { b: { hp: 1e6 } });
    for (let i = 0; i < 4000; i++) hit();
    expect(of("damage").filter(({ crit, amount }) => crit && amount === 2).length / 4000).toBeCloseTo(
      0.25,
      1,
    );
  });

  it.each([
    ["is dead", () => {}],
    ["has been revived since", ({ combat }) => combat.revive("a", { hp: 1 })],
  ])("gives no lifesteal to an attacker that %s", (_, then) => {
    const f = duel({ lifesteal: 1, policy: "delayed" });
    f.combat.attack({ unit: "a", attack: "hit", target: "b" });
    f.kill("a");
    then(f);
    f.until(400);
    expect([f.hp("b"), f.lines("heal")]).toEqual([70, []]);
  });

  it("lets the game's own hit borrow an attack, with its stats or another amount", () => {
    const { combat, hit, of } = duel({ applies: ["mark"] }, {}, { stats: () => ({ damage: 11 }) });
    hit();
    combat.damage({ target: "b", attack: "hit", amount: 3, damageType: "holy" });
    expect(of("damage")).toMatchObject([
      { source: "a", attack: "hit", amount: 11 },
      { amount: 3, damageType: "holy" },
    ]);
    expect(of("status")).toHaveLength(2);
  });

  it("refuses the dead and the unknown", () => {
    const { combat, kill } = duel({});
    kill("b");
    expect(combat.heal({ target: "b", amount: 5 })).toEqual({ ok: false, reason: "dead" });
    expect(combat.damage({ target: "x", amount: 5 })).toEqual({ ok: false, reason: "unknown-unit" });
  });
});

describe("healing", () => {
  const party = {
    a: { team: "t", hp: 50, maxHp: 100 },
    b: { team: "t", x: 2, hp: 90, maxHp: 100 },
    foe: { x: 1, hp: 50, maxHp: 100 },
  };

  it.each([
    ["enemies", ["foe"]],
    ["allies", ["a", "b"]],
    ["all", ["a", "foe", "b"]],
  ])("with targets %s reaches %j", (targets, healed) => {
    const { combat, until, of } = duel({ damage: undefined, heal: 30, arcDegrees: 360, targets }, party, {
      formula: () => 0,
    });
    combat.attack({ unit: "a", attack: "hit" });
    until(400);
    expect(of("heal").map(({ target, amount }) => [target, amount])).toEqual(
      healed.map((id) => [id, id === "b" ? 10 : 30]),
    );
  });

  it("by a straight projectile passes its healer and the enemy", () => {
    const { combat, until, lines } = fight(
      { attacks: { mend: shot("straight", {}, { damage: undefined, heal: 5, targets: "allies" }) } },
      party,
    );
    combat.attack({ unit: "a", attack: "mend", target: "b" });
    until(400);
    expect(lines("heal")).toEqual(["150 heal b 5"]);
  });
});

describe("assists", () => {
  it("are the others that hurt this life in the last 10 seconds", () => {
    const { combat, until, kill, of } = duel({}, { old: 5, recent: 5, feeble: 5 });
    const hurt = (source, amount = 1) => combat.damage({ target: "b", source, amount });
    hurt("old");
    hurt("recent");
    until(1);
    for (const source of ["recent", "a", "b"]) hurt(source);
    hurt("feeble", 0);
    until(10_001);
    kill("b", "a");
    combat.revive("b");
    kill("b");
    expect(of("death").map(({ assists }) => assists)).toEqual([["recent"], []]);
  });

  it("are listed once each, by their last hit, however many hits there were", () => {
    const { combat, until, kill, of } = duel({}, { b: { hp: 1e5 } });
    const hurt = (source) => combat.damage({ target: "b", source, amount: 1 });
    hurt("old");
    until(5000);
    for (const source of ["twice", "once"]) hurt(source);
    until(12_000, 10, () => hurt("always"));
    hurt("twice");
    kill("b");
    expect(of("death")[0].assists).toEqual(["once", "always", "twice"]);
  });
});
