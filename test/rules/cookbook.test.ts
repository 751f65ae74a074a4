import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, describe, expect, it } from "@jest/globals";
import { fight } from "../support/fight.ts";
import { filesOf } from "../support/pages.ts";

// The page's own code is what runs. It is written inside the checkout, so that it finds our packages.
const folder = resolve("coverage/cookbook");
mkdirSync(folder, { recursive: true });
afterAll(() => rmSync(folder, { recursive: true, force: true }));
const page = { attacks: {}, statuses: {} };
for (const [name, code] of Object.entries(filesOf("docs/cookbook.md"))) {
  writeFileSync(join(folder, name), code);
  const { attacks, statuses, ...functions } = await import(join(folder, name));
  Object.assign(page.attacks, attacks);
  Object.assign(page.statuses, statuses);
  Object.assign(page, functions);
}

/** `a` stands at the origin, on a team of its own. */
function arena(units) {
  const f = fight({ attacks: page.attacks, statuses: page.statuses }, { a: { team: "a" }, ...units });
  const order = (attack, aim = { angle: 0 }, unit = "a") => f.combat.attack({ unit, attack, ...aim });
  return { ...f, order, x: (id) => Math.round(f.combat.unit(id).x * 1000) / 1000 };
}

describe("blades", () => {
  it("a combo ends with a stronger blow", () => {
    const { order, until, lines } = arena({ b: 2 });
    order("combo");
    until(1000);
    expect(lines()).toEqual(["0 swing a", "500 damage b 10", "700 damage b 10", "1000 damage b 25"]);
  });

  it("a lunge carries its blow to a unit that was out of reach", () => {
    const { order, until, lines, x } = arena({ b: 5 });
    order("lunge");
    until(1000);
    expect([lines(), x("a")]).toEqual([["0 swing a", "0 push a", "500 damage b 20"], 3]);
  });

  it("a whirlwind strikes all round, for one swing", () => {
    const { order, until, lines } = arena({ b: 2, c: -2 });
    order("whirlwind", {});
    until(2000);
    expect(lines()).toEqual([
      "0 swing a",
      ...[500, 750, 1000, 1250].flatMap((at) => [`${at} damage b 6`, `${at} damage c 6`]),
    ]);
  });

  it("a stun gives immunity to the next", () => {
    const { order, until, lines } = arena({ b: 2 });
    order("bash", { target: "b", repeat: true });
    until(3600);
    expect(lines("status").filter((line) => line.includes("stunned"))).toEqual([
      "500 status b stunned 1",
      "1300 status b stunned 0",
      "3500 status b stunned 1",
    ]);
  });
});

describe("defence and movement", () => {
  it("shots pass through a roll, and hit who is behind", () => {
    const { order, until, lines, x } = arena({ foe: 10, behind: { x: -2, team: "a" } });
    order("roll");
    until(100);
    order("shotgun", { angle: Math.PI }, "foe");
    until(300);
    expect([lines("damage"), x("a")]).toEqual([["100 damage behind 2"], 3]);
  });

  it("a parry cuts into a recovery, and stuns the attacker", () => {
    const { order, until, lines } = arena({ b: 2 });
    order("combo", { angle: Math.PI / 2 + 1 });
    until(600);
    order("combo", { target: "a" }, "b");
    expect(order("parry").reason).toBe("busy");
    until(1050);
    order("parry");
    until(1200);
    expect(lines().slice(-6)).toEqual([
      "1050 swing a",
      "1050 hit a",
      "1050 status a parrying 1",
      "1100 miss a parried",
      "1100 status b staggered 1",
      "1100 cancel b stunned",
    ]);
  });

  it("a held shield blocks from the side that it faces, until it is released", () => {
    const { combat, order, until, lines } = arena({ b: 1.5 });
    order("shield");
    order("combo", { target: "a" }, "b");
    until(550);
    combat.aim("a", { angle: Math.PI });
    until(750);
    combat.aim("a", { target: "b" });
    until(1500);
    order("combo", { target: "a" }, "b");
    combat.release("a");
    until(2000);
    expect(lines("damage")).toEqual([
      "500 damage a 2",
      "700 damage a 10",
      "1000 damage a 5",
      "2000 damage a 10",
    ]);
  });

  it("a blink has three charges, which return one by one", () => {
    const { combat, order, until, lines, x } = arena({});
    order("blink", { angle: 0, repeat: true });
    until(9000);
    expect(lines("push")).toEqual([0, 200, 400, 4000, 8000].map((at) => `${at} push a`));
    expect([x("a"), combat.cooldown("a", "blink")]).toEqual([
      25,
      { readyAt: 12_000, durationMs: 4000, ammo: 0 },
    ]);
  });
});

describe("guns and bows", () => {
  it("a rifle empties its magazine, and reloads", () => {
    const { order, until, lines, of } = arena({ b: 20 });
    order("rifle", { angle: 0, repeat: true });
    until(1950);
    expect(lines("swing", "reload")).toEqual([
      ...[0, 100, 200, 300, 400].map((at) => `${at} swing a`),
      "400 reload a",
      "1900 swing a",
    ]);
    expect(new Set(of("damage").map(({ amount }) => amount))).toEqual(new Set([9, 10, 11]));
  });

  it.each([
    [2, [10, 10, 10, 10, 10]],
    [6.5, [6]],
    [12, [2]],
  ])("a shotgun at %d deals %j", (b, amounts) => {
    const { order, of } = arena({ b });
    order("shotgun");
    expect(of("damage").map(({ amount }) => amount)).toEqual(amounts);
  });

  it.each([
    [50, "600 damage b 10"],
    [600, "934 damage b 25"],
    [5000, "5250 damage b 40"],
  ])("a bow that is released at %i gives %s", (releasedAt, hit) => {
    const { combat, order, until, lines } = arena({ b: 10.5 });
    order("bow");
    until(releasedAt);
    combat.release("a");
    until(6000);
    expect(lines("release", "damage")).toEqual([`${releasedAt} release a`, hit]);
  });

  it("a hook pulls its victim up to the thrower, and does no damage", () => {
    const { order, until, lines, x } = arena({ b: 8.2 });
    order("hook");
    until(2000);
    expect([lines(), x("b")]).toEqual([
      ["0 swing a", "0 launch", "300 hit b", "300 push b", "300 land hit"],
      1,
    ]);
  });
});

describe("spells", () => {
  it("lightning jumps three times, each time to the nearest, and weakens", () => {
    const { order, until, lines } = arena({ b: 5, c: 8, d: { x: 5, y: 3.5 }, e: 12, f: 16, g: 20 });
    order("lightning", { target: "b" });
    until(1000);
    expect(lines("damage")).toEqual([
      "500 damage b 40",
      "500 damage c 20",
      "500 damage e 10",
      "500 damage f 5",
    ]);
  });

  it("a beam is turned and released, and costs one swing and its outcomes", () => {
    const { combat, order, until, lines } = arena({ b: 5, c: { y: 5 } });
    order("beam");
    until(650);
    combat.aim("a", { angle: 1 });
    until(750);
    combat.aim("a", { point: { x: 0, y: 9 } });
    until(850);
    combat.release("a");
    until(3000);
    expect(lines()).toEqual([
      "0 swing a",
      "500 damage b 4",
      "600 damage b 4",
      "650 aim a",
      "700 miss out-of-range",
      "750 aim a",
      "800 damage c 4",
      "850 cancel a released",
    ]);
  });

  it("a grenade leaves fire, which outlives its thrower", () => {
    const { combat, order, until, lines } = arena({ b: 11 });
    order("grenade", { point: { x: 10, y: 0 } });
    until(1400);
    combat.remove("a");
    until(5000);
    expect(lines().slice(2)).toEqual([
      "1300 damage b 20",
      "1300 land arrived",
      "1300 zone",
      "1400 remove a",
      "1800 damage b 5",
      "2300 damage b 5",
      "2800 damage b 5",
      "2800 zoneEnd expired",
    ]);
  });

  it("an aura heals the allies near its bearer, wherever that goes", () => {
    const hurt = { hp: 10, maxHp: 100 };
    const { combat, order, until, lines } = arena({
      near: { ...hurt, x: 3, team: "a" },
      far: { ...hurt, x: 20, team: "a" },
      foe: { ...hurt, x: 1 },
    });
    order("aura", {});
    until(1500);
    combat.unit("a").x = 18;
    until(2500);
    expect(lines("heal")).toEqual(["1300 heal near 5", "2300 heal far 5"]);
  });

  it("a heal spell needs no projectile", () => {
    const { order, until, lines } = arena({ ally: { x: 9, hp: 10, maxHp: 100, team: "a" } });
    order("mend", { target: "ally" });
    until(1000);
    expect(lines()).toEqual(["0 swing a", "300 heal ally 30"]);
  });
});

describe("with a handler", () => {
  it("a cluster bomb scatters four more", () => {
    const { combat, order, until, lines, of } = arena({ b: 10, c: { x: 12.5, y: 2.5 } });
    page.addClusterBomb(combat);
    order("cluster", { target: "b" });
    until(3000);
    expect([lines("damage"), of("launch").length]).toEqual([["1000 damage b 20", "1300 damage c 10"], 5]);
  });

  it("a trap springs once", () => {
    const { combat, order, until, lines } = arena({ b: 9 });
    page.addTrap(combat);
    order("trap", { point: { x: 3, y: 0 } });
    until(1050);
    combat.teleport("b", { x: 3, y: 0 });
    until(3000);
    expect(lines("zone", "damage", "zoneEnd")).toEqual([
      "300 zone",
      "1100 damage b 40",
      "1100 zoneEnd removed",
    ]);
  });

  it("an item adds an attack", () => {
    const { combat, spawn, order, until, lines } = arena({ b: 5 });
    spawn("hero", { x: 0.5, attacks: ["combo"] });
    expect(order("wand 2", { target: "b" }, "hero").reason).toBe("unknown-attack");
    page.pickUpWand(combat, "hero", 2);
    order("wand 2", { target: "b" }, "hero");
    until(1000);
    expect(lines("damage")).toEqual(["200 damage b 30"]);
  });

  it("a kill resets a cooldown", () => {
    const { combat, order, until, lines } = arena({ b: { x: 5, hp: 20 }, c: 8 });
    page.resetOnKill(combat, "lunge");
    order("lunge", { angle: 0, repeat: true });
    until(2000);
    expect(lines("swing", "death", "damage")).toEqual([
      "0 swing a",
      "500 damage b 20",
      "500 death b",
      "500 swing a",
      "1000 damage c 20",
    ]);
  });
});
