import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, describe, expect, it } from "@jest/globals";
import { fight, wallAt } from "../support/fight.ts";
import { filesOf } from "../support/pages.ts";

// The page's own code is what runs. It is written inside the checkout, so that it finds our packages.
const folder = resolve("coverage/cookbook");
mkdirSync(folder, { recursive: true });
afterAll(() => rmSync(folder, { recursive: true, force: true }));
const page = { attacks: {}, statuses: {} };
for (const [name, code] of Object.entries(filesOf("docs/guides/cookbook.md"))) {
  writeFileSync(join(folder, name), code);
  const { attacks, statuses, ...functions } = await import(join(folder, name));
  Object.assign(page.attacks, attacks);
  Object.assign(page.statuses, statuses);
  Object.assign(page, functions);
}

/** `a` stands at the origin, on a team of its own. */
function arena(units, options) {
  const f = fight(
    { attacks: page.attacks, statuses: page.statuses, ...options },
    { a: { team: "a" }, ...units },
  );
  const order = (attack, aim = { angle: 0 }, unit = "a") => f.combat.attack({ unit, attack, ...aim });
  return { ...f, order, x: (id) => Math.round(f.combat.unit(id).x * 1000) / 1000 };
}

it.each(Object.keys(filesOf("docs/guides/cookbook.md")))("%s can be copied on its own", async (name) => {
  const { attacks = {}, statuses } = await import(join(folder, name));
  expect(() => fight({ attacks, statuses }, {})).not.toThrow();
});

it("a disarm stops a sword, a summon spares its summoner, and a cluster bomb that is removed does not burst", () => {
  const { combat, order, until, of } = arena({ b: 2 });
  page.addSummon(combat);
  page.addClusterBomb(combat);
  order("disarm", { target: "b" });
  order("summon", { point: { x: 3, y: 0 } }, "b");
  until(2000);
  expect([order("combo", { angle: 0 }, "b").reason, combat.unit("b").hp]).toEqual(["disabled", 100]);

  order("cluster", { point: { x: 10, y: 0 } });
  combat.removeProjectile(of("launch")[0].id);
  expect(of("launch")).toHaveLength(1);
});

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

const byB = (order, attack) => order(attack, { target: "a" }, "b");

describe("control", () => {
  it.each([
    ["silence", "smite", "jab"],
    ["disarm", "jab", "smite"],
  ])("a %s cancels and refuses a %s, but not a %s", (curse, blocked, free) => {
    const { order, until, lines } = arena({ b: 1.5 });
    order(curse, { target: "b" });
    until(200);
    byB(order, blocked);
    until(1800);
    expect(byB(order, blocked)).toEqual({ ok: false, reason: "disabled" });
    byB(order, free);
    until(2400);
    expect(lines("swing", "cancel", "damage")).toEqual([
      "0 swing a",
      "200 swing b",
      "500 cancel b disabled",
      "1800 swing b",
      `2300 damage a ${page.attacks[free].damage}`,
    ]);
  });

  it("a cleanse works while stunned", () => {
    const { combat, order, until, lines } = arena({});
    for (const status of ["stunned", "silenced", "braced"]) combat.applyStatus({ target: "a", status });
    until(100);
    expect([order("jab").reason, order("cleanse").ok]).toEqual(["stunned", true]);
    expect(lines().slice(3)).toEqual([
      "100 swing a",
      "100 hit a",
      "100 status a stunned 0",
      "100 status a silenced 0",
    ]);
  });

  it("super armour takes the damage, but no stun and no knockback", () => {
    const { order, until, lines } = arena({ b: 1.5, c: -1.5 });
    order("brace");
    byB(order, "flurry");
    order("bash", { target: "a" }, "c");
    until(1500);
    expect(lines("status", "push", "damage")).toEqual([
      "0 status a braced 1",
      "500 damage a 10",
      "500 damage a 5",
      "500 status a wary 1",
      "700 damage a 10",
      "1000 damage a 10",
    ]);
  });

  it("a global cooldown holds both spells", () => {
    const { combat, order, until, lines } = arena({ b: 5 });
    order("scorch", { target: "b" });
    order("smite", { target: "b", repeat: true });
    expect(["smite", "scorch", "jab"].map((name) => combat.cooldown("a", name).readyAt)).toEqual([
      1500, 4000, 0,
    ]);
    until(3000);
    expect(lines()).toEqual([
      "0 swing a",
      "500 damage b 35",
      "1500 swing a",
      "2000 damage b 20",
      "3000 swing a",
    ]);
  });
});

describe("brawling", () => {
  it("a combo advances with each press, and starts again after a pause", () => {
    const { order, until, lines } = arena({ a: { attacks: ["jab"] }, b: 1.5 });
    for (const time of [0, 700, 1700, 2700, 3701, 4400]) {
      until(time);
      order("jab");
    }
    until(5000);
    expect(lines("damage").map((line) => line.split(" ").at(-1))).toEqual([
      "10",
      "15",
      "30",
      "10",
      "10",
      "15",
    ]);
  });

  it("a flurry's last hit knocks back", () => {
    const { order, until, lines, x } = arena({ b: 1.5 });
    order("flurry");
    until(1500);
    expect([lines(), x("b")]).toEqual([
      ["0 swing a", "500 damage b 10", "700 damage b 10", "1000 damage b 10", "1000 push b"],
      4.5,
    ]);
  });

  it("a rush strikes each unit on its way once", () => {
    const { order, until, lines } = arena({ b: 3, c: 6 });
    order("rush");
    until(1000);
    expect(lines("damage")).toEqual(["75 damage b 25", "225 damage c 25"]);
  });

  it("a leap ends at its point", () => {
    const { order, until, lines, x } = arena({ b: 5 });
    order("leap", { point: { x: 4, y: 0 } });
    until(1000);
    expect([lines(), x("a")]).toEqual([["0 swing a", "0 push a", "500 damage b 30"], 4]);
  });
});

describe("rebounds, barriers and traps", () => {
  it("a boomerang strikes on its way out and on its way back", () => {
    const { order, until, lines } = arena({ b: 5 });
    order("boomerang");
    until(3000);
    expect(lines()).toEqual([
      "0 swing a",
      "200 launch",
      "500 damage b 15",
      "900 land redirected",
      "900 launch",
      "1234 damage b 15",
      "1600 land arrived",
    ]);
  });

  it("a ricochet strikes round a corner", () => {
    const { order, until, lines } = arena({ b: { x: 0, y: 10 } }, { raycast: wallAt(5) });
    order("ricochet", { angle: Math.PI / 4 });
    until(3000);
    expect(lines()).toEqual([
      "0 swing a",
      "200 launch",
      "483 land redirected",
      "483 launch",
      "746 damage b 15",
      "746 land hit",
    ]);
  });

  it("a parry sends a shot back", () => {
    const { order, until, lines, of } = arena({ b: 5.5 });
    byB(order, "ricochet");
    until(200);
    order("deflect");
    until(1000);
    expect(lines("launch", "miss", "land", "damage")).toEqual([
      "200 launch",
      "400 miss a parried",
      "400 land redirected",
      "400 launch",
      "580 damage b 15",
      "580 land hit",
    ]);
    expect(of("damage")[0].source).toBe("a");
  });

  it("a wind wall stops an enemy's shot that is in flight, and lets its own side's through", () => {
    const { order, until, lines } = arena({ b: 10 });
    byB(order, "ricochet");
    until(100);
    order("windWall", { point: { x: 3, y: 0 } });
    until(500);
    order("ricochet");
    until(2000);
    expect(lines("zone", "land", "damage")).toEqual([
      "300 zone",
      "400 land blocked",
      "1080 damage b 15",
      "1080 land hit",
    ]);
  });

  it("a blink sets off a trap, once", () => {
    const { order, until, lines, x } = arena({ b: 5.5, c: 5.5 });
    order("trap", { point: { x: 3, y: 0 } });
    until(1000);
    for (const unit of ["b", "c"]) order("blink", { angle: Math.PI }, unit);
    until(2000, 200);
    expect([lines("zone", "damage", "zoneEnd"), x("b")]).toEqual([
      ["200 zone", "1010 damage b 40", "1010 zoneEnd spent"],
      0.5,
    ]);
  });
});

describe("with a hook", () => {
  it("an execute kills only the weak", () => {
    const { order, until, lines } = arena(
      { b: { x: 2, hp: 24, maxHp: 100 }, c: 4 },
      { formula: page.execute },
    );
    order("execute", { target: "b" });
    order("execute", { target: "a" }, "c");
    until(500);
    expect(lines("damage", "death")).toEqual(["500 damage b 24", "500 death b", "500 damage a 20"]);
  });

  it("thorns return half of a blow, and do not loop", () => {
    const { combat, order, until, lines } = arena({ b: 1.5 });
    page.addThorns(combat);
    for (const unit of ["a", "b"]) order("brambles", {}, unit);
    until(100);
    byB(order, "jab");
    until(1000);
    expect(lines("damage")).toEqual(["600 damage a 10", "600 damage b 5"]);
  });

  it("a ward scales with level", () => {
    const { combat, order, of } = arena({});
    page.addWard(combat, () => 3);
    order("ward");
    combat.damage({ target: "a", amount: 70 });
    expect(of("status", "damage")).toMatchObject([
      { shield: 60 },
      { absorbed: 60, amount: 10 },
      { stacks: 0 },
    ]);
  });

  it("a missile is steered", () => {
    const { combat, order, until, lines } = arena({ b: { x: 4, y: 4.5 } });
    const steer = page.addSteering(combat);
    order("missile");
    until(1000);
    expect(steer("a", { x: 4, y: 9 })).toBe(true);
    until(2000);
    expect(steer("a", { x: 0, y: 0 })).toBe(false);
    expect(lines()).toEqual([
      "0 swing a",
      "500 launch",
      "1000 land redirected",
      "1000 launch",
      "1500 damage b 40",
      "1500 land hit",
    ]);
  });

  it("a taunt turns its victim on the taunter, for its time", () => {
    const { combat, order, until, lines } = arena({ b: 1.5, c: 3 }, { canAttack: page.obeyTaunt });
    page.addTaunt(combat, "bite");
    order("taunt", { target: "b" });
    until(1000);
    expect(order("smite", { target: "c" }, "b").reason).toBe("taunted");
    until(4000);
    expect(lines("damage")).toEqual(["800 damage a 8", "1800 damage a 8"]);
  });

  it("a summon bites until its time is up", () => {
    const { combat, order, until, lines, of } = arena({ b: 6 });
    page.addSummon(combat);
    order("summon", { point: { x: 5, y: 0 } });
    until(5000);
    const [{ unit: wolf }] = of("spawn");
    expect(lines("spawn", "damage", "remove")).toEqual([
      `500 spawn ${wolf}`,
      "800 damage b 8",
      "1800 damage b 8",
      "2800 damage b 8",
      `3500 remove ${wolf}`,
      "3500 damage b 8 flushed",
    ]);
  });
});
