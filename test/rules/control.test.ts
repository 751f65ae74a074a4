import { describe, expect, it } from "@jest/globals";
import { CombatEngine } from "colyseus-combat";
import { fight, shot, slash } from "../support/fight.ts";

const onSelf = { kind: "cast", targets: "self", windupMs: 0, cooldownMs: 0 };
const statuses = {
  dazed: { durationMs: 1000, stun: true },
  hushed: { durationMs: 500, tags: ["curse"], blocks: ["spell"] },
  burning: { durationMs: 1000, everyMs: 250, damage: 2, tags: ["curse"] },
  slowed: { durationMs: 1000, moveSpeed: 0.5 },
  warded: { durationMs: 1000, immuneTo: ["curse"] },
};

function duel(attacks, options, a = {}) {
  const f = fight({ attacks, statuses, maxBackdateMs: 300, ...options }, { a, b: 2 });
  return {
    ...f,
    order: (attack, more) => f.combat.attack({ unit: "a", attack, target: "b", ...more }),
    give: (status, more) => f.combat.applyStatus({ target: "a", status, ...more }),
    swings: () => f.of("swing").map(({ attack, at, startAt = at }) => `${startAt} ${attack}`),
  };
}

describe("tags", () => {
  it("a repeat waits for a block to end, and no order is backdated into it", () => {
    const f = duel({ hex: { ...slash, tags: ["spell"] } });
    f.give("hushed");
    f.until(600);
    f.order("hex", { at: 400 });
    f.until(1400);
    f.give("hushed");
    f.order("hex", { repeat: true });
    f.until(2000);
    expect(f.swings()).toEqual(["500 hex", "1900 hex"]);
  });

  it("immunity and `clearStatus` go by tag", () => {
    const f = duel({});
    for (const status of ["hushed", "burning", "slowed", "warded"]) f.give(status);
    const clear = () => f.combat.clearStatus({ target: "a", tag: "curse" });
    expect([clear(), clear(), f.give("burning")]).toEqual([true, false, false]);
    expect([...f.combat.unit("a").statuses.keys()]).toEqual(["slowed", "warded"]);
    expect(() => f.combat.clearStatus({ target: "a", tag: "cures" })).toThrow(/^clearStatus.tag: "cures"/);
    expect(() => f.combat.clearStatus({ target: "a" })).toThrow("give either `status` or `tag`");
  });

  it("a cleanse is backdated into the stun, and frees the unit from then", () => {
    const f = duel({
      slash,
      cleanse: { ...onSelf, whileStunned: true, clears: ["stun"], dash: { distance: 0.1, durationMs: 10 } },
    });
    f.give("dazed");
    f.until(500);
    f.order("cleanse", { at: 300 });
    f.order("slash", { at: 350 });
    expect([f.swings(), f.of("status").at(-1).until]).toEqual([["300 cleanse", "350 slash"], 300]);
  });

  it("a stun does not cancel an attack that works while stunned, or keep it from being released", () => {
    const f = duel({ roar: { ...slash, whileStunned: true, windupMs: 0, charge: { maxMs: 500 } } });
    f.order("roar");
    f.give("dazed");
    f.until(200);
    f.combat.release("a");
    expect(f.lines("cancel", "damage")).toEqual(["200 damage b 30"]);
  });
});

describe("a follow-up", () => {
  const attacks = {
    first: { ...slash, damage: 1, cooldownMs: 0, followUp: { attack: "second", withinMs: 200 } },
    second: { ...slash, damage: 1, cooldownMs: 0 },
  };

  it("is reached by a held order and by a repeat, but cannot be ordered", () => {
    const f = duel(attacks, {}, { attacks: ["first"] });
    expect(f.order("second").reason).toBe("unknown-attack");
    f.order("first");
    f.until(350);
    f.order("first", { bufferMs: 100 });
    f.until(1000);
    f.order("first", { repeat: true });
    f.until(1900);
    expect(f.swings()).toEqual(["0 first", "400 second", "1000 first", "1400 second", "1800 first"]);
  });

  it("does not interrupt the windup that leads to it", () => {
    const f = duel(attacks);
    f.order("first");
    f.until(100);
    expect(f.order("first", { interrupt: true }).reason).toBe("busy");
  });

  it.each([
    ["a cancel", 100, (f) => f.combat.stop("a")],
    ["a death", 450, (f) => f.kill("a").ok && f.combat.revive("a")],
  ])("is lost with %s", (_, time, upset) => {
    const f = duel(attacks);
    f.order("first");
    f.until(time);
    upset(f);
    f.until(500);
    f.order("first");
    expect(f.swings()).toEqual(["0 first", "500 first"]);
  });

  it("counts its time from the release of a charge", () => {
    const f = duel({ ...attacks, first: { ...attacks.first, charge: { maxMs: 500 } } });
    f.order("first");
    f.until(500);
    f.combat.release("a");
    f.until(701);
    f.order("first");
    expect(f.swings()).toEqual(["0 first", "701 first"]);
  });

  it("is held by a shared cooldown, though it is not in the unit's list", () => {
    const sharedCooldown = { group: "all", ms: 1000 };
    const f = duel(
      { first: { ...attacks.first, sharedCooldown }, second: { ...attacks.second, sharedCooldown } },
      {},
      { attacks: ["first"] },
    );
    f.order("first", { repeat: true });
    f.until(2000);
    expect(f.swings()).toEqual(["0 first", "1000 second", "2000 first"]);
  });
});

describe("hits", () => {
  it("each hit frame applies its own statuses", () => {
    const f = duel({ combo: { ...slash, windupMs: [100, 200], applies: [[], ["dazed"]] } });
    f.order("combo");
    f.until(300);
    expect(f.lines("status")).toEqual(["200 status b dazed 1"]);
  });

  it("`oncePerUnit` lets the other pellets pass", () => {
    const f = duel({ fan: shot("straight", { count: 3 }, { oncePerUnit: true }) });
    f.spawn("c", 5);
    f.order("fan");
    f.until(4000);
    expect(f.lines("damage", "miss")).toEqual([
      "150 damage b 20",
      "450 damage c 20",
      "3050 miss out-of-range",
    ]);
  });

  it("numbers for one use replace those of a running status, and its end", () => {
    const f = duel({});
    f.give("burning");
    f.give("slowed", { moveSpeed: 0.2 });
    f.until(300);
    f.give("burning", { damage: { min: 7, max: 7 }, durationMs: 300 });
    expect(f.combat.unit("a").moveSpeed).toBe(0.2);
    f.until(900);
    expect(f.lines("damage", "status").slice(2)).toEqual([
      "250 damage a 2",
      "300 status a burning 1",
      "500 damage a 7",
      "600 status a burning 0",
    ]);
    expect(() => f.give("slowed", { damage: 1 })).toThrow(
      'applyStatus.damage: the status "slowed" has no `damage`',
    );
  });

  it("`fire` takes numbers, and `stats` may give `heal`", () => {
    const mend = { kind: "cast", targets: "all", range: 5, windupMs: 0, cooldownMs: 0, heal: 1 };
    const f = duel({ slash, mend }, { stats: () => ({ damage: 40, heal: 9 }) });
    const fire = (stats) =>
      f.combat.fire({ attack: "slash", source: "a", from: { x: 0, y: 0 }, target: "b", stats });
    fire({ damage: 55 });
    f.order("mend");
    expect(f.lines("damage", "heal")).toEqual(["0 damage b 55", "0 heal b 9"]);
    expect(() => fire({ damage: -1 })).toThrow(/^fire.stats.damage/);
  });
});

const zone = (fields) => ({ ...slash, zone: { radius: 1, durationMs: 1000, ...fields } });

it.each([
  ["clears.0", { ...slash, clears: ["cures"] }],
  ["applies", { ...slash, applies: [[], ["dazed"]] }],
  ["applies.1.0", { ...slash, windupMs: [1, 2], applies: [[], ["dozed"]] }],
  ["knockback", { ...slash, knockback: [null, null] }],
  ["followUp.attack", { ...slash, followUp: { attack: "y", withinMs: 100 } }],
  ["followUp.attack", { ...slash, followUp: { attack: "x", withinMs: 100 } }],
  ["oncePerUnit", { ...onSelf, oncePerUnit: true }],
  ["dash.stopsAtPoint", { ...slash, dash: { distance: 1, durationMs: 1, stopsAtPoint: true } }],
  ["dash.stopsAtPoint", { ...onSelf, dash: { distance: -1, durationMs: 1, stopsAtPoint: true } }],
  ["projectile.bounces", shot("homing", { bounces: 1 })],
  ["projectile.bounces", shot("straight", { bounces: 1001 })],
  [
    "projectile.bounces",
    shot("instant", { speed: undefined, bounces: 1 }, { channel: { everyMs: 1, durationMs: 5 } }),
  ],
  ["projectile.returns", shot("instant", { speed: undefined, returns: true })],
  ["projectile.returns", shot("lob", { splash: { radius: 1 }, returns: true })],
  ["projectile.chain", shot("straight", { returns: true, chain: { count: 1, range: 1 } })],
  ["zone.everyMs", zone({ damage: 1 })],
  ["zone.everyMs", zone({ trigger: "enter", everyMs: 100 })],
  ["zone.maxHits", zone({ blocksProjectiles: true, maxHits: 1 })],
  ["zone.hidden", zone({ blocksProjectiles: true, hidden: true })],
])("an attack whose %s makes no sense is refused", (field, x) => {
  expect(() => new CombatEngine({ attacks: { x }, statuses })).toThrow(`attacks.x.${field}: `);
});

it.each([
  ["immuneTo.0", { immuneTo: ["cures"] }],
  ["guard.reflects", { guard: { reduction: 0, reflects: true } }],
])("a status whose %s makes no sense is refused", (field, x) => {
  expect(() => new CombatEngine({ attacks: {}, statuses: { x: { durationMs: 1, ...x } } })).toThrow(
    `statuses.x.${field}: `,
  );
});

it("a shared cooldown holds an attack that the unit gains while it runs", () => {
  const held = { ...onSelf, sharedCooldown: { group: "all", ms: 1000 } };
  const f = duel({ held });
  f.order("held");
  f.until(200);
  f.combat.define("gained", held);
  expect(f.order("gained").reason).toBe("cooldown");
  expect(f.combat.cooldown("a", "gained")).toEqual({ readyAt: 1000, durationMs: 1000 });
});

it("a shared cooldown holds an attack that the unit has used, put away and taken out again", () => {
  const weapon = { ...onSelf, sharedCooldown: { group: "all", ms: 1000 } };
  const f = duel({ sword: weapon, axe: weapon }, {}, { attacks: ["sword"] });
  const { attacks } = f.combat.unit("a");
  f.order("sword");
  f.until(1000);
  attacks[0] = "axe";
  f.order("axe");
  f.until(1200);
  attacks[0] = "sword";
  expect(f.order("sword").reason).toBe("cooldown");
  f.until(2000);
  f.order("sword");
  expect(f.swings()).toEqual(["0 sword", "1000 axe", "2000 sword"]);
});

it("a cleanse works in a stun that came during a recovery", () => {
  const f = duel({
    slow: { ...slash, recoveryMs: 2000 },
    cleanse: { ...onSelf, whileStunned: true, clears: ["stun"] },
  });
  f.order("slow");
  f.until(500);
  expect(f.order("cleanse").reason).toBe("busy");
  f.give("dazed");
  expect(f.order("cleanse").ok).toBe(true);
});
