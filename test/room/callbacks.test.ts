import { setImmediate as nextTurn } from "node:timers/promises";
import { logger } from "@colyseus/core";
import { afterEach, describe, expect, it, jest } from "@jest/globals";
import { CombatEngine } from "colyseus-combat";
import { fight, shot, slash } from "../support/fight.ts";
import { watchedFight } from "../support/watched-fight.ts";

afterEach(() => jest.restoreAllMocks());

const attacks = {
  slash,
  bow: shot("straight", {}, { charge: { maxMs: 500 }, ammo: { size: 2, reloadMs: 9 } }),
};
const units = { a: { owner: "me" }, b: 2 };

/** A callback that fails as an async function does, and that tells whether each failure was handled. */
function failingLater() {
  const promises = [];
  const callback = () => {
    const promise = Promise.reject(new Error("late"));
    promises.push(jest.spyOn(promise, "then"));
    return promise;
  };
  const wasHandled = () =>
    promises.length > 0 && promises.every((then) => then.mock.calls.some(([, onRejected]) => onRejected));
  return { callback, wasHandled };
}

describe("an async handler that fails", () => {
  it("goes to `onError`, and the fight goes on", async () => {
    const onError = jest.fn();
    const f = await watchedFight({ attacks, onError }, units);
    f.combat.on("swing", async () => {
      await undefined;
      throw new Error("no database");
    });
    f.combat.attack({ unit: "a", attack: "slash", target: "b" });
    await f.run(1000);
    expect([onError.mock.calls, f.hp("b")]).toEqual([[[new Error("no database")]], 70]);
  });

  it("is thrown by the next call of an engine that has no `onError`", async () => {
    const { combat } = fight({ attacks }, units);
    combat.on("swing", () => Promise.reject(new Error("no database")));
    combat.attack({ unit: "a", attack: "slash", target: "b" });
    await nextTurn();
    expect(() => combat.step(10)).toThrow("no database");
  });
});

it.each([
  ...["stats", "canAttack", "formula", "hostile", "raycast"].map((name) => [name, (f) => ({ [name]: f })]),
  ...["radius", "canSee", "seesAll"].map((name) => [name, (f) => ({ vision: { radius: 9, [name]: f } })]),
])("an async `%s` that fails is reported, and leaves no unhandled rejection", async (name, optionsOf) => {
  const [{ callback, wasHandled }, onError] = [failingLater(), jest.fn()];
  const f = await watchedFight({ attacks, onError, ...optionsOf(callback) }, units);
  f.combat.attack({ unit: "a", attack: "slash", target: "b" });
  await f.run(500);
  expect(onError.mock.calls[0][0].message).toContain(`${name}() returned a promise`);
  expect(wasHandled()).toBe(true);
});

it("logs an async `onError` that fails, and a thrown value that has no text", async () => {
  const log = jest.spyOn(logger, "error").mockImplementation(() => {});
  const f = await watchedFight({ attacks, onError: failingLater().callback }, units);
  f.combat.on("swing", () => {
    throw Object.create(null);
  });
  f.combat.attack({ unit: "a", attack: "slash", target: "b" });
  await f.run(100);
  expect(log.mock.calls).toEqual([[new Error("late")]]);
});

describe("a client's input that the room passes on", () => {
  it.each([
    { angle: NaN },
    { angle: -Infinity },
    { point: { x: NaN, y: 0 } },
    { point: { x: 0, y: 3e38 } },
    { angle: 0, at: NaN },
    { angle: 0, key: NaN },
  ])("is refused, with no error, if it has %p", (input) => {
    const { combat, log } = fight({ attacks }, units);
    const order = { unit: "a", attack: "bow" };
    expect(combat.attack({ ...order, ...input })).toEqual({ ok: false, reason: "invalid-message" });
    combat.attack({ ...order, angle: 1 });
    expect([combat.aim("a", input), combat.release("a", input)]).toEqual([false, false]);
    expect(combat.reload("a", "bow", { at: NaN })).toBe(false);
    expect(log.map(({ type }) => type)).toEqual(["swing"]);
  });

  it.each([null, { attack: undefined }, { target: 5 }, { point: "here" }, { taget: "b" }])(
    "is refused, and reported once, if it has %p",
    async (input) => {
      const onError = jest.fn();
      const f = await watchedFight({ attacks, onError }, units);
      const order = input && { unit: "a", attack: "slash", ...input };
      for (let i = 0; i < 3; i++) expect(f.combat.attack(order).reason).toBe("invalid-message");
      expect(onError).toHaveBeenCalledTimes(1);
    },
  );

  it("takes back the swing that was predicted for it", async () => {
    const f = await watchedFight({ attacks }, units, { view: { predict: true } });
    const order = { unit: "a", attack: "slash", target: "b" };
    f.combat.attack({ ...order, ...f.view.predict(order), at: NaN });
    await f.run(300);
    expect(f.shown("cancel")).toMatchObject([{ reason: "invalid-message" }]);
  });
});

it("throws a mistake in an order from an engine that has no `onError`, and names the field", () => {
  const combat = new CombatEngine({ attacks });
  const unit = combat.spawn({ id: "a", hp: 1, x: 0, y: 0 });
  expect(() => combat.attack({ unit: "a", attack: "slash", target: unit })).toThrow("attack.target");
  expect(() => combat.attack({ unit: "a", attack: "slash", taget: "a" })).toThrow("attack.taget");
  expect(() => combat.aim(unit, { angle: 0 })).toThrow("aim.id");
});
