import { describe, expect, it, jest } from "@jest/globals";
import { shot, slash } from "../support/fight.ts";
import { watchedFight } from "../support/watched-fight.ts";

async function ask(f, type, message) {
  const answer = f.connection.room.request(type, message).catch(({ reason }) => reason);
  await f.run(100);
  return answer;
}

describe("a client's aim", () => {
  const sweep = { ...slash, arcDegrees: 60, windupMs: 600 };
  const rules = {
    statuses: { shield: { durationMs: 9000, guard: { arcDegrees: 90 } } },
    attacks: {
      sweep,
      feint: { ...sweep, turnable: true },
      smash: { ...sweep, charge: { maxMs: 1, holdMs: 1 } },
      spin: { ...sweep, channel: { everyMs: 100, durationMs: 100 } },
    },
  };
  const facingAway = async (attack, more) => {
    const f = await watchedFight(rules, { a: { owner: "me" }, b: 2 });
    await ask(f, "combat:attack", { attack, angle: Math.PI, ...more });
    return f;
  };

  it.each([
    ["sweep", "not-turnable", 100],
    ["feint", { ok: true }, 70],
    ["smash", { ok: true }, 70],
    ["spin", { ok: true }, 70],
  ])("in the windup of a %s is answered with %j", async (attack, answer, hp) => {
    const f = await facingAway(attack);
    expect(await ask(f, "combat:aim", { angle: 0 })).toEqual(answer);
    await f.run(1000);
    expect(f.hp("b")).toBe(hp);
  });

  it("is limited in the same way in an input frame, though the game's own is not", async () => {
    const f = await facingAway("sweep");
    expect([f.combat.aim("a", { angle: 0, key: 1 }), f.combat.aim("a", { angle: 0, at: 0 })]).toEqual([
      false,
      false,
    ]);
    expect(f.combat.aim("a", { angle: 0 })).toBe(true);
  });

  it("turns a guard, and leaves the windup as it is", async () => {
    const f = await facingAway("sweep");
    f.combat.applyStatus({ target: "a", status: "shield" });
    await ask(f, "combat:aim", { angle: 0 });
    await f.run(1000);
    expect([f.hp("b"), f.combat.unit("a").statuses.get("shield").angle]).toEqual([100, 0]);
  });

  it("turns the later swings of a repeat, and leaves the windup as it is", async () => {
    const f = await facingAway("sweep", { repeat: true });
    expect(await ask(f, "combat:aim", { angle: 0 })).toEqual({ ok: true });
    await f.run(1500);
    expect(f.of("miss", "damage").map(({ type }) => type)).toEqual(["miss", "damage"]);
  });
});

describe("a client whose unit has no list of attacks", () => {
  const attacks = { slash, meteor: shot("homing", {}, { ammo: { size: 2, reloadMs: 9 } }) };
  const meteor = { attack: "meteor", target: "b" };
  const bossWith = (f, more) => f.spawn("boss", { x: 9, ...more });

  it.each([
    ["was listed for an unowned unit at its spawn", (f) => bossWith(f, { attacks: ["meteor"] })],
    ["was assigned to one", (f) => (bossWith(f).attacks = ["meteor"])],
    ["was pushed onto the list of one", (f) => bossWith(f, { attacks: [] }).attacks.push("meteor")],
    ["was written into the list of one", (f) => (bossWith(f, { attacks: [] }).attacks[0] = "meteor")],
    ["was listed for one that is gone", (f) => f.combat.remove(bossWith(f, { attacks: ["meteor"] }).id)],
    ["was delivered by `fire`", (f) => f.combat.fire({ ...meteor, from: { x: 0, y: 9 } })],
  ])("cannot order an attack that %s, and the game is told once", async (_, reserve) => {
    const onError = jest.fn();
    const f = await watchedFight({ attacks, onError }, { a: { owner: "me" }, b: 2 });
    reserve(f);
    await f.run(100);
    expect(onError.mock.calls).toEqual([
      [expect.objectContaining({ message: expect.stringMatching(/"a".*list/) })],
    ]);

    expect(await ask(f, "combat:attack", meteor)).toBe("unknown-attack");
    expect(await ask(f, "combat:reload", { attack: "meteor" })).toBe("unknown-attack");
    expect(f.combat.attack({ unit: "a", ...meteor, key: 1 }).reason).toBe("unknown-attack");
    expect(f.combat.attack({ unit: "a", ...meteor }).ok).toBe(true);
    expect(await ask(f, "combat:attack", { attack: "slash", target: "b" })).toMatchObject({ ok: true });
    expect(onError).toHaveBeenCalledTimes(1);
  });

  it("is reported when it spawns after the boss, and one that has a list is not", async () => {
    const onError = jest.fn();
    const f = await watchedFight({ attacks, onError }, { b: { x: 2, attacks: ["meteor"] } });
    f.spawn("listed", { owner: "me", attacks: ["meteor"] });
    expect(await ask(f, "combat:attack", meteor)).toMatchObject({ ok: true });
    expect(onError).not.toHaveBeenCalled();
    f.spawn("unlisted", { owner: "me" });
    expect(onError).toHaveBeenCalledTimes(1);
  });
});

describe("in a room with 2,000 attacks", () => {
  const attacks = Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`a${i}`, slash]));

  async function watching(unit) {
    const told = [];
    const prepare = ({ sdkRoom }) =>
      sdkRoom.onMessage("combat:events", ({ notices = [] }) =>
        told.push(...notices.flatMap(({ attacks = [] }) => attacks.map(({ name }) => name))),
      );
    const f = await watchedFight({ attacks }, { a: { owner: "me", ...unit }, b: 2 }, { prepare });
    /** The names of the attacks that the client is told of next. */
    const next = async () => (await f.run(400), told.splice(0));
    return { ...f, next, names: () => [...f.view.units.get("a").cooldowns.keys()] };
  }

  it("a client is told only of those that its units have or gain", async () => {
    const f = await watching({ attacks: ["a1"] });
    expect(await f.next()).toEqual(["a1"]);
    f.combat.define("a2", slash).define("new", slash);
    expect(await f.next()).toEqual([]);
    f.combat.define("a1", { ...slash, range: 9 });
    f.combat.unit("a").attacks.push("new", "later");
    expect(await f.next()).toEqual(["a1", "new"]);
    f.combat.define("later", slash);
    f.spawn("pet", { attacks: ["a1", "a3"], owner: "bot" }).owner = "me";
    expect([await f.next(), f.names()]).toEqual([
      ["later", "a3"],
      ["a1", "new", "later"],
    ]);
    f.combat.unit("a").attacks = ["a4"];
    expect([await f.next(), f.names()]).toEqual([["a4"], ["a4"]]);
  });

  it("a client whose unit has them all is told of each once", async () => {
    const f = await watching();
    expect(await f.next()).toHaveLength(2000);
    f.combat.define("new", slash);
    expect([await f.next(), f.names().length]).toEqual([["new"], 2001]);
  });
});
