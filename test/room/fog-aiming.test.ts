import { describe, expect, it } from "@jest/globals";
import { shot, slash } from "../support/fight.ts";
import { watchedFight } from "../support/watched-fight.ts";

const channel = { everyMs: 100, durationMs: 3000 };
const charge = { maxMs: 500, holdMs: 3000 };
const rules = {
  vision: { radius: 10, canSee: (_viewer, target) => !target.statuses?.has("stealth") },
  maxBackdateMs: 300,
  statuses: { stealth: { durationMs: Infinity } },
  attacks: {
    arrow: shot("straight", { speed: 30 }),
    beam: shot("instant", { speed: undefined }, { damage: 1, channel }),
    bow: shot("straight", { speed: 30 }, { charge }),
    seeker: shot("homing", { speed: 30 }, { charge }),
    missiles: shot("homing", { speed: 300 }, { damage: 1, channel }),
    drain: { kind: "cast", damage: 1, range: 20, windupMs: 0, cooldownMs: 1000, channel },
    smash: { ...slash, range: 20, charge },
    lightning: shot("instant", { speed: undefined, chain: { count: 2, range: 5 } }),
    slash,
  },
};
const me = { x: 0, owner: "me" };
const hide = (f, target = "orc") => f.combat.applyStatus({ target, status: "stealth" });

/** Hides the orc, and resolves as soon as the client has lost it. */
async function lose(f) {
  hide(f);
  while (f.combat.sees("me", "orc")) await f.run(5);
}

async function ask(f, type, message) {
  const answer = f.connection.room.request(type, message).catch(({ reason }) => reason);
  await f.run(100);
  return answer;
}

describe("an order that the room gives to a client's unit", () => {
  it("cannot name a hidden unit, unless it has `ignoreFog`", async () => {
    const f = await watchedFight(rules, { me, orc: 20 });
    const order = { unit: "me", attack: "beam", target: "orc" };
    expect(f.combat.attack(order)).toEqual({ ok: false, reason: "invalid-target" });
    expect(f.combat.attack({ ...order, repeat: true })).toEqual({ ok: false, reason: "invalid-target" });
    f.combat.attack({ unit: "me", attack: "beam", angle: 1 });
    expect(f.combat.aim("me", { target: "orc" })).toBe(false);
    expect(f.combat.aim("me", { target: "orc", ignoreFog: true })).toBe(true);
    await f.run(4000);
    expect(f.hp("orc")).toBe(71);
  });

  it("goes by where the game has just put the two units", async () => {
    const f = await watchedFight(rules, { me, orc: 5, elf: 50 });
    f.combat.teleport("orc", { x: 20, y: 0 });
    expect(f.combat.attack({ unit: "me", attack: "arrow", target: "orc" }).ok).toBe(false);
    f.combat.teleport("me", { x: 45, y: 0 });
    expect(f.combat.attack({ unit: "me", attack: "arrow", target: "elf" }).ok).toBe(true);
  });

  it("is not checked for a unit whose owner is no client", async () => {
    const f = await watchedFight(rules, { bot: { owner: "the computer" }, orc: 20 });
    expect(f.combat.attack({ unit: "bot", attack: "arrow", target: "orc" }).ok).toBe(true);
  });
});

it("does not read `ignoreFog` from a message", async () => {
  const f = await watchedFight(rules, { me, orc: 20 });
  const aim = { target: "orc", ignoreFog: true };
  expect(await ask(f, "combat:attack", { attack: "beam", ...aim })).toBe("invalid-target");
  await ask(f, "combat:attack", { attack: "beam", angle: 1 });
  expect(await ask(f, "combat:aim", aim)).toBe("invalid-target");
});

describe("a swing does not follow a unit that its owner has lost", () => {
  it("when an aim is dated back to when it was in sight", async () => {
    const f = await watchedFight(rules, { me, orc: 8 });
    await ask(f, "combat:attack", { attack: "beam", angle: 1 });
    await lose(f);
    f.combat.unit("orc").y = -6;
    expect(await ask(f, "combat:aim", { target: "orc", at: 0 })).toEqual({ ok: true });
    await f.run(3000);
    expect([f.hp("orc"), f.of("aim").at(-1).point]).toEqual([100, { x: 8, y: 0 }]);
  });

  it.each(["beam", "bow", "seeker", "missiles", "drain", "smash"])("with a %s", async (attack) => {
    const f = await watchedFight(rules, { me, orc: 8 });
    await ask(f, "combat:attack", { attack, target: "orc" });
    await lose(f);
    f.combat.unit("orc").y = -6;
    await f.run(100);
    const hp = f.hp("orc");
    await f.run(5000);
    expect(f.hp("orc")).toBe(hp);
    expect(f.of("launch").filter(({ angle }) => angle !== 0)).toEqual([]);
  });

  it("nor one that the game has only just moved far away", async () => {
    const f = await watchedFight(rules, { me, orc: 8 });
    f.combat.attack({ unit: "me", attack: "bow", target: "orc" });
    f.combat.unit("orc").y = 812;
    expect(f.combat.aim("me", { target: "orc" })).toBe(false);
    f.combat.release("me");
    expect(f.of("launch")).toMatchObject([{ angle: 0 }]);
  });

  it("but an ordinary blow still lands on one that stands beside it", async () => {
    const f = await watchedFight(rules, { me, orc: 2 });
    f.combat.attack({ unit: "me", attack: "slash", target: "orc" });
    await lose(f);
    await f.run(1000);
    expect(f.hp("orc")).toBe(70);
  });
});

it("ends a repeat whose target was hidden for a moment between two shots", async () => {
  const f = await watchedFight(rules, { me, orc: 8 });
  await ask(f, "combat:attack", { attack: "arrow", target: "orc", repeat: true });
  await lose(f);
  f.combat.clearStatus({ target: "orc", status: "stealth" });
  await f.run(3000);
  expect(f.of("swing")).toHaveLength(1);
});

it("lets a chain jump past a hidden unit to one in sight", async () => {
  const f = await watchedFight(rules, { me, elf: 5, orc: 6.5, imp: 8, far: 12 });
  await lose(f);
  f.combat.attack({ unit: "me", attack: "lightning", target: "elf" });
  expect(f.of("damage").map(({ target }) => target)).toEqual(["elf", "imp"]);
});
