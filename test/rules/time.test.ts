import { describe, expect, it } from "@jest/globals";
import { fight, shot, slash, wallAt } from "../support/fight.ts";

function mixedFight(hz, seed = 5) {
  const f = fight({
    seed,
    raycast: wallAt(14),
    formula: ({ amount, random }) => (random() < 0.1 ? { miss: "dodged" } : amount),
    statuses: {
      poison: { durationMs: 900, everyMs: 170, damage: 2, stacking: "stack", maxStacks: 3 },
      stun: { durationMs: 210, stun: true },
      ward: { durationMs: 700, shield: 15, attackSpeed: 1.3 },
    },
    attacks: {
      combo: { ...slash, windupMs: [90, 170], cooldownMs: 333, critChance: 0.3, lifesteal: 0.5 },
      sweep: { ...slash, arcDegrees: 200, range: 4, windupMs: 217, cooldownMs: 610, applies: ["stun"] },
      bolt: shot("homing", { speed: 17 }, { windupMs: 41, cooldownMs: 430, applies: ["poison"] }),
      fan: shot(
        "straight",
        { speed: 33, count: 3, spreadDegrees: 40, pierce: 1 },
        { windupMs: 77, cooldownMs: 390 },
      ),
      bomb: shot("lob", { splash: { radius: 3, falloff: 0.6 } }, { windupMs: 150, cooldownMs: 700 }),
    },
  });
  const kinds = ["combo", "sweep", "bolt", "fan", "bomb"];
  const engage = (unit) => {
    const enemy = f.combat.nearestEnemy(unit.id, 50);
    if (enemy) f.combat.attack({ unit: unit.id, attack: unit.kind, target: enemy.id, repeat: true });
  };
  for (let i = 0; i < 10; i++)
    f.spawn(`u${i}`, { kind: kinds[i % 5], team: `t${i % 2}`, x: i * 1.3, y: (i * 7) % 3 });
  f.combat.on("death", ({ unit }) => {
    f.combat.revive(unit, { y: f.log.length % 4 });
    f.combat.applyStatus({ target: unit, status: "ward" });
    f.combat.state.units.forEach(engage);
  });
  f.combat.state.units.forEach(engage);
  for (let i = 0; i < 10 * hz; i++) f.combat.step(1000 / hz);
  return f.log;
}

describe("a mixed fight among standing units", () => {
  const log = mixedFight(10);

  it("has every kind of outcome", () => {
    const types = new Set(log.map(({ type }) => type));
    expect([...types].sort()).toEqual([
      "cancel",
      "damage",
      "death",
      "heal",
      "land",
      "launch",
      "miss",
      "revive",
      "spawn",
      "status",
      "swing",
    ]);
    expect(log.some(({ flushed }) => flushed) && log.some(({ crit }) => crit)).toBe(true);
  });

  it.each([0.1, 20, 30, 60, 128])("gives the same log at %s Hz as at 10", (hz) => {
    expect(mixedFight(hz)).toEqual(log);
  });

  it("gives another log with another seed", () => {
    expect(mixedFight(10, 6)).not.toEqual(log);
  });

  it("is plain data", () => {
    expect(
      JSON.stringify(log, (_, value) => (value === undefined || Number.isNaN(value) ? "BAD" : value)),
    ).not.toContain("BAD");
  });
});

describe("combat time", () => {
  it("is the rounded sum of the steps", () => {
    const { combat } = fight({ attacks: {} });
    const times = [0.4, 0.4, 0.4, 0, 100 / 3, 100 / 3].map((ms) => (combat.step(ms), combat.state.now));
    expect(times).toEqual([0, 1, 1, 1, 35, 68]);
  });

  it("is still exact after 60 days", () => {
    const { combat, until, of } = fight({ attacks: { slash } }, { a: 0, b: 2 });
    const days60 = 60 * 24 * 3600 * 1000;
    combat.step(days60 - 10_000_000);
    for (let i = 0; i < 300_000; i++) combat.step(1000 / 30);
    expect(combat.now).toBe(days60);
    combat.attack({ unit: "a", attack: "slash", target: "b" });
    until(days60 + 1000, 1000 / 30);
    expect(of("damage")[0].at).toBe(days60 + 400);
  });

  it("orders one ms: status ticks, expiries, hits by id, new swings", () => {
    const { combat, lines } = fight(
      {
        attacks: { slash: { ...slash, cooldownMs: 400 }, bolt: shot("homing") },
        statuses: { poison: { durationMs: 400, everyMs: 400, damage: 1 } },
      },
      { a: 0, b: 2, c: 6.5 },
    );
    combat.attack({ unit: "c", attack: "bolt", target: "b" });
    combat.attack({ unit: "a", attack: "slash", target: "b", repeat: true });
    combat.applyStatus({ target: "b", status: "poison" });
    combat.step(400);
    expect(lines().slice(4)).toEqual([
      "400 damage b 1",
      "400 status b poison 0",
      "400 damage b 20",
      "400 land hit",
      "400 damage b 30",
      "400 swing a",
    ]);
  });
});

describe("handlers", () => {
  it("run when all of their ms has resolved, with `now` at that ms", () => {
    const { combat, hp } = fight({ attacks: { slash } }, { a: 0, b: 2 });
    const seen = [];
    combat.on("damage", () => seen.push([combat.now, hp("a"), hp("b")]));
    combat.attack({ unit: "a", attack: "slash", target: "b" });
    combat.attack({ unit: "b", attack: "slash", target: "a" });
    combat.step(1000);
    expect(seen).toEqual([
      [400, 70, 70],
      [400, 70, 70],
    ]);
  });

  it("act at once, and hear their own events after those already raised", () => {
    const { combat, kill, hp, lines, log } = fight({ attacks: {} }, { a: 0, b: 2 });
    let hpInHandler;
    combat.on("damage", ({ target }) => {
      if (target !== "a") return;
      combat.damage({ target: "b", amount: 1 });
      hpInHandler = hp("b");
    });
    kill("a");
    expect(hpInHandler).toBe(99);
    expect(lines()).toEqual(["0 damage a 100", "0 death a", "0 damage b 1"]);
    expect(log.map(({ seq }) => seq)).toEqual([3, 4, 5]);
  });

  it("cannot kill a unit twice", () => {
    const { combat, until, kill, of } = fight(
      { attacks: { slash: { ...slash, damage: 15, windupMs: 500 } } },
      { a: 0, c: 4, b: { x: 2, hp: 10 } },
    );
    combat.on("death", () => kill("b", "c"));
    for (const unit of ["a", "c"]) combat.attack({ unit, attack: "slash", target: "b" });
    until(1000);
    expect(of("death")).toMatchObject([{ at: 500, unit: "b", killer: "a" }]);
    expect(of("damage")).toHaveLength(1);
  });

  it("stop hearing once they unsubscribe, even within an event", () => {
    const { combat, kill } = fight({ attacks: {} }, { a: 0 });
    const heard = [];
    combat.on("damage", () => off());
    const off = combat.on("*", (event) => heard.push(event));
    kill("a");
    expect(heard).toEqual([]);
  });
});
