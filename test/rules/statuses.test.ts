import { describe, expect, it } from "@jest/globals";
import { fight, slash } from "../support/fight.ts";

function afflicted(statuses, attack = {}) {
  const f = fight({ attacks: { slash: { ...slash, ...attack } }, statuses }, { a: { owner: "ann" }, b: 2 });
  return {
    ...f,
    b: f.combat.unit("b"),
    apply: (status, source) => f.combat.applyStatus({ target: "b", status, source }),
  };
}

const poison = { durationMs: 1000, everyMs: 500, damage: 5 };

describe("a status", () => {
  it("is in state, ticks up to and including its last ms, and then ends", () => {
    const { apply, until, lines, of, b } = afflicted({ poison });
    apply("poison", "a");
    expect(b.statuses.toJSON()).toEqual({ poison: { stacks: 1, until: 1000, shield: 0 } });
    until(3000);
    expect(lines()).toEqual([
      "0 status b poison 1",
      "500 damage b 5",
      "1000 damage b 5",
      "1000 status b poison 0",
    ]);
    expect(of("damage")[0]).toMatchObject({ source: "a", status: "poison" });
    expect(b.statuses.size).toBe(0);
  });

  it.each([
    [{ stacking: "refresh" }, ["500 damage b 5", "1000 damage b 5", "1500 damage b 5"], 1700],
    [{ stacking: "stack", maxStacks: 2 }, ["500 damage b 5", "1000 damage b 10", "1500 damage b 10"], 1700],
    [{ stacking: "stack" }, ["500 damage b 5", "1000 damage b 15", "1500 damage b 15"], 1700],
    [{ stacking: "ignore" }, ["500 damage b 5", "1000 damage b 5"], 1000],
  ])("applied again with %j keeps the beat of its ticks", (stacking, ticks, endAt) => {
    const { apply, until, lines } = afflicted({ poison: { ...poison, ...stacking } });
    for (const at of [0, 600, 700]) {
      until(at);
      apply("poison");
    }
    until(3000);
    expect(lines("damage")).toEqual(ticks);
    expect(lines().at(-1)).toBe(`${endAt} status b poison 0`);
  });

  it("credits a source that has left, and ends just before the death", () => {
    const { combat, apply, until, lines, of } = afflicted({ poison: { ...poison, damage: 100 } });
    apply("poison", "a");
    combat.remove("a");
    until(3000);
    expect(lines().slice(2)).toEqual(["500 damage b 100", "500 status b poison 0", "500 death b"]);
    expect(of("death")[0]).toMatchObject({ killer: "a", killerOwner: "ann" });
    expect(apply("poison")).toBe(false);
  });

  it("heals over time", () => {
    const { apply, until, lines, b } = afflicted({ regen: { durationMs: 1000, everyMs: 400, heal: 6 } });
    b.hp = 90;
    apply("regen");
    until(3000);
    expect(lines("heal")).toEqual(["400 heal b 6", "800 heal b 4"]);
  });

  it("stops ticking when it is cleared or its unit is removed", () => {
    const { combat, apply, until, lines } = afflicted({ poison });
    apply("poison");
    expect([1, 2].map(() => combat.clearStatus({ target: "b", status: "poison" }))).toEqual([true, false]);
    apply("poison");
    combat.remove("b");
    until(3000);
    expect(lines()).toEqual([
      "0 status b poison 1",
      "0 status b poison 0",
      "0 status b poison 1",
      "0 remove b",
    ]);
  });

  it("multiplies speeds without writing `attackSpeed`", () => {
    const { combat, apply, until, of, b } = afflicted({
      slow: { durationMs: 100, moveSpeed: 0.5, stacking: "stack" },
      haste: { durationMs: 200, moveSpeed: 3, attackSpeed: 2 },
    });
    b.attackSpeed = 2;
    for (const status of ["slow", "slow", "haste"]) apply(status);
    combat.attack({ unit: "b", attack: "slash", target: "a" });
    expect([b.moveSpeed, b.attackSpeed, of("swing")[0].hitAt]).toEqual([0.75, 2, [100]]);
    until(100);
    expect(b.moveSpeed).toBe(3);
    until(200);
    expect(b.moveSpeed).toBe(1);
  });

  it("that makes a unit invulnerable turns damage into a miss, but lets healing through", () => {
    const { combat, apply, kill, lines } = afflicted({ immune: { durationMs: 100, invulnerable: true } });
    apply("immune");
    kill("b");
    combat.heal({ target: "b", amount: 1 });
    combat.step(100);
    kill("b");
    expect(lines("miss", "heal", "death")).toEqual(["0 miss b invulnerable", "0 heal b 0", "100 death b"]);
  });
});

describe("a stun", () => {
  const statuses = { stun: { durationMs: 300, stun: true } };

  it("cancels a windup, even under flush", () => {
    const { combat, apply, until, lines } = afflicted(statuses);
    combat.attack({ unit: "b", attack: "slash", target: "a" });
    until(100);
    apply("stun");
    until(1000);
    expect(lines().slice(1)).toEqual(["100 status b stun 1", "100 cancel b stunned", "400 status b stun 0"]);
  });

  it("spares a hit frame that is due in the same ms, but not the next", () => {
    const { combat, until, lines } = afflicted(statuses, { windupMs: [400, 500], applies: ["stun"] });
    combat.attack({ unit: "a", attack: "slash", target: "b" });
    combat.attack({ unit: "b", attack: "slash", target: "a" });
    until(1000);
    expect(lines("damage", "cancel")).toEqual([
      "400 damage b 30",
      "400 cancel b stunned",
      "400 damage a 30",
      "400 cancel a stunned",
    ]);
  });

  it("that is cleared early lets a repeat go on at once", () => {
    const { combat, apply, until, lines } = afflicted(statuses);
    apply("stun");
    combat.attack({ unit: "b", attack: "slash", target: "a", repeat: true });
    until(120);
    combat.clearStatus({ target: "b", status: "stun" });
    expect(lines("swing")).toEqual(["120 swing b"]);
  });
});

describe("shields", () => {
  it("absorb from the one that ends soonest, and end when used up unless they do more", () => {
    const { combat, apply, of, b } = afflicted({
      long: { durationMs: 900, shield: 30 },
      short: { durationMs: 100, shield: 10 },
      swift: { durationMs: 200, shield: 10, moveSpeed: 2 },
    });
    for (const status of ["long", "short", "swift"]) apply(status);
    combat.damage({ target: "b", amount: 25 });
    expect(b.statuses.toJSON()).toEqual({
      long: { stacks: 1, until: 900, shield: 25 },
      swift: { stacks: 1, until: 200, shield: 0 },
    });
    combat.damage({ target: "b", amount: 40 });
    expect(of("damage").map(({ amount, absorbed }) => [amount, absorbed])).toEqual([
      [0, 25],
      [15, 25],
    ]);
  });

  it.each([
    ["refresh", 10],
    ["stack", 16],
  ])("with %s are topped up to %i", (stacking, shield) => {
    const { combat, apply, of } = afflicted({ ward: { durationMs: 900, shield: 10, stacking } });
    apply("ward");
    combat.damage({ target: "b", amount: 4 });
    apply("ward");
    expect(of("status")[1].shield).toBe(shield);
  });
});
