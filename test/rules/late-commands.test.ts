import { describe, expect, it } from "@jest/globals";
import { lagged } from "../support/backdating.ts";
import { shot, slash } from "../support/fight.ts";

// Where backdating meets the other rules. Each fight is at 700 ms, and grants 300.

const self = { kind: "cast", targets: "self", windupMs: 0, cooldownMs: 1000 };
const rifle = shot("instant", { speed: undefined }, { damage: 10, cooldownMs: 100 });
const statuses = {
  stun: { durationMs: 1000, stun: true },
  rolling: { durationMs: 300, invulnerable: true },
  parrying: { durationMs: 200, guard: { parryMs: 200, punishes: ["stun"] } },
  blocking: { durationMs: 200, guard: { reduction: 0.5 } },
};
const attacks = {
  rifle,
  roll: { ...self, recoveryMs: 300, applies: ["rolling"] },
  parry: { ...self, applies: ["parrying"] },
  block: { ...self, applies: ["blocking"] },
};
const duel = (x = slash, b = 2, options = {}) => lagged(x, { b }, { attacks, statuses, ...options });
const shootA = (f, at?) => f.combat.attack({ unit: "b", attack: "rifle", target: "a", at });

describe("a status that a backdated swing gives its own unit", () => {
  it("runs from its hit frame, as the recovery does, so a roll and then a rifle gain no safe shots", () => {
    const f = duel();
    f.order({ attack: "roll", angle: 0, at: 0 });
    expect(f.of("status")[0]).toMatchObject({ at: 700, startAt: 400, until: 700 });
    expect(f.order({ attack: "rifle" })).toMatchObject({ ok: true });
    shootA(f);
    expect([f.hp("a"), f.hp("b")]).toEqual([90, 90]);
  });

  it.each([
    ["roll", 300, "invulnerable"],
    ["parry", 200, "parried"],
  ])("lets a %s stop hits that are not backdated for its whole %i ms", (attack, durationMs, reason) => {
    const f = duel();
    f.order({ attack, angle: 0, at: 450 });
    f.until(700 + durationMs - 1);
    expect(f.combat.unit("a").statuses.size).toBe(0);
    expect(f.combat.damage({ target: "a", amount: 10 })).toEqual({ ok: false, reason });
    f.until(700 + durationMs);
    expect(f.combat.damage({ target: "a", amount: 10 })).toMatchObject({ amount: 10 });
  });

  it.each([
    [490, 90],
    [500, 100],
    [699, 100],
    [700, 90],
  ])("meets a hit that is backdated to %i as its player saw it", (at, hp) => {
    const f = duel();
    f.order({ attack: "parry", angle: 0, at: 500 });
    f.until(750);
    shootA(f, at);
    expect(f.hp("a")).toBe(hp);
  });

  it("reduces a hit once", () => {
    const f = duel();
    f.order({ attack: "block", angle: 0, at: 650 });
    expect(f.combat.damage({ target: "a", amount: 40 }).amount).toBe(20);
  });

  it.each([
    ["it is cleared", (f) => f.combat.clearStatus({ target: "a", status: "blocking" })],
    ["its unit is stunned", (f) => f.combat.applyStatus({ target: "a", status: "stun" })],
    ["its unit has died", (f) => (f.kill("a"), f.combat.revive("a"))],
  ])("protects no longer once %s", (_, upset) => {
    const f = duel();
    f.order({ attack: "block", angle: 0, at: 650 });
    upset(f);
    expect(f.combat.damage({ target: "a", amount: 40 }).amount).toBe(40);
  });
});

it("a parry of the first hit of a backdated combo cancels the other two, as it does with no lag", () => {
  const f = duel({ ...slash, windupMs: [20, 80, 140] });
  f.combat.applyStatus({ target: "b", status: "parrying" });
  f.until(1050);
  f.order({ at: 850 });
  expect(f.lines("miss", "cancel", "damage")).toEqual(["1050 miss b parried", "1050 cancel a stunned"]);
  expect(f.of("cancel")[0].startAt).toBe(870);
});

it("a unit that shuffles to and fro behind the end of a wall cannot shoot round it with `ahead`", () => {
  // The wall runs along x = 1, up to y = 1.4.
  const raycast = (from, to) => {
    const share = (1 - from.x) / (to.x - from.x);
    return share > 0 && share < 1 && from.y + (to.y - from.y) * share < 1.4 ? share : undefined;
  };
  const f = duel(rifle, { x: 10, y: 1.4 }, { raycast });
  for (let i = 0; i < 60; i++) {
    f.combat.unit("a").y = i % 2 ? 0 : 0.2;
    f.combat.step(25);

    f.order({ at: 0, ahead: true, bufferMs: 100 });
  }
  expect(f.of("swing").length).toBe(0);
});

describe("no command is dated", () => {
  const bow = shot(
    "straight",
    {},
    { charge: { maxMs: 600, holdMs: 2000 }, ammo: { size: 3, reloadMs: 500 } },
  );
  const COMMANDS = {
    release: (f) => f.combat.release("a", { at: 700 }),
    reload: (f) => (f.combat.release("a"), f.combat.reload("a", "x", { at: 700 })),
  };

  it.each(["release", "reload"])("before its unit's teleport: %s", (type) => {
    const f = duel(bow, 9);
    f.order();
    f.until(950);
    f.combat.teleport("a", { x: 0, y: 5 });
    f.until(1000);
    COMMANDS[type](f);
    const { at, startAt = at } = f.of(type)[0];
    expect(startAt).toBeGreaterThanOrEqual(950);
    expect(f.of("launch")).toMatchObject([{ y: 5 }]);
    expect(f.of("launch")[0].startAt ?? 1000).toBeGreaterThanOrEqual(950);
  });

  it("before an earlier command of its unit", () => {
    const f = duel(bow, 9);
    f.order();
    f.until(1000);
    f.combat.aim("a", { angle: 1, at: 900 });
    f.combat.release("a", { at: 750 });
    expect(f.of("release")).toMatchObject([{ startAt: 900 }]);
  });
});

it("a backdated `stop` frees its unit from its own time", () => {
  const f = duel();
  f.order();
  f.until(1000);
  f.combat.stop("a", { at: 850 });
  f.order({ attack: "rifle", at: 860 });
  expect(f.starts()).toEqual([700, 860]);
});

it("`raycast` is told the time that is being judged, so a door that has shut since stops no backdated shot", () => {
  const raycast = (_from, _to, at) => (at >= 650 ? 0.01 : undefined);
  const f = duel(rifle, 9, { raycast });
  f.order({ angle: 0, at: 600 });
  f.order({ angle: 0, at: 700 });
  expect(f.of("land").map(({ reason }) => reason)).toEqual(["hit", "blocked"]);
});
