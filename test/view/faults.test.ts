import { afterEach, describe, expect, it, jest } from "@jest/globals";
import { Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Room as SdkRoom } from "@colyseus/sdk";
import { CombatState, FoggedCombatState } from "colyseus-combat";
import { CombatView } from "colyseus-combat/client";
import { combatRoom } from "../support/combat-room.ts";
import { shot, slash } from "../support/fight.ts";
import { LINKS } from "../../src/testing/links.ts";
import { ownFight } from "../support/own-fight.ts";
import { eventually, useServer } from "../support/sockets.ts";
import { film, watchedFight } from "../support/watched-fight.ts";
import { simulated } from "../support/simulated.ts";

const sockets = useServer();
const options = { attacks: { slash, bolt: shot("straight", {}, { authority: "client" }) } };
const units = { a: { owner: "me" }, b: 2 };

afterEach(() => jest.restoreAllMocks());

/** Draws frames for a while, and returns the messages of the errors that `update` threw. */
async function errorsOf(view, sim, ms = 1000) {
  const errors = [];
  for (let left = ms; left > 0; left -= 16) {
    await sim.run(16);
    try {
      view.update(sim.now);
    } catch ({ message }) {
      errors.push(message);
    }
  }
  return errors;
}

describe("a view carries on, whatever the game does to the room's listeners:", () => {
  it.each([
    ["`onReconnect.once`", (room) => room.onReconnect.once(() => {}), () => {}],
    [
      "a listener removed twice",
      () => {},
      (room) => [room.onReconnect, room.onStateChange].forEach((signal) => signal.remove(() => {})),
    ],
    ["`removeAllListeners`", () => {}, (room) => room.removeAllListeners()],
  ])("%s", async (_, before, after) => {
    const f = await watchedFight(options, units);
    const other = await f.join("other", "lan");
    const { room } = other;
    before(room);
    const { shoot, shown, view } = film(new CombatView(room));
    setInterval(() => shoot(f.sim.now), 16);
    await f.run(500);
    after(room);
    f.combat.damage({ target: "b", amount: 1 });
    await f.run(500);
    other.drop();
    await f.run(500);
    f.combat.damage({ target: "b", amount: 2 });
    f.combat.unit("b").x = 7;
    await f.run(500);
    expect(shown().map(({ type }) => type)).toEqual(["reset", "damage", "reset", "damage"]);
    expect(view.units.get("b")).toMatchObject({ hp: 97, x: 7 });
  });
});

describe("a view shows the last damage and death", () => {
  it.each([
    ["its own time", () => ({})],
    ["manual cues", () => ({ cues: "manual" })],
    [
      "the game's time, which stops at the last patch",
      (room) => ({ time: () => room.state.combat.now - 50 }),
    ],
  ])("of a room that closes in its death handler, with %s", async (_, optionsFor) => {
    const { room, join, combat } = await sockets.open(options, { a: 0, b: { x: 2, hp: 1 } });
    const client = await join();
    await eventually(() => expect(client.state.combat.units.size).toBe(2));
    const { shoot, shown, view } = film(new CombatView(client, optionsFor(client)));
    await client.request("combat:stop").catch(() => {});
    shoot(performance.now());
    room.setFixedTimestep(({ dtMs }) => combat.step(dtMs), 30);
    combat.on("death", () => void room.disconnect());
    combat.attack({ unit: "a", attack: "slash", target: "b" });
    await eventually(() => {
      shoot(performance.now());
      expect([client.connection.isOpen, shown("damage", "death").length]).toEqual([false, 2]);
    });
    expect(view.units.get("b")).toMatchObject({ hp: 0, alive: false });
  });

  it("under fog, of a match whose death handler starts the next", async () => {
    const f = await watchedFight({ ...options, vision: { radius: 10 } }, units);
    f.combat.on("death", () => {
      f.room.state.combat = new FoggedCombatState();
      f.spawn("a", { owner: "me" });
    });
    f.kill("b");
    await f.run(1000);
    expect(f.shown().map(({ type }) => type)).toEqual(["damage", "death", "remove", "remove", "spawn"]);
  });

  it("of a lean room that has closed while the tab was hidden", async () => {
    const f = await watchedFight({ ...options, lean: true }, units);
    f.hooks.isHidden = true;
    f.kill("b");
    await f.run(3000);
    void f.room.disconnect();
    await f.run(200);
    f.hooks.isHidden = false;
    await f.run(100);
    expect(f.view.units.get("b")).toMatchObject({ hp: 0, alive: false });
  });

  it("of a blow that is dealt at once, in a room that closes long before its hit frame", async () => {
    const attacks = { slash: { ...slash, damage: 100, windupMs: 900 } };
    const f = await watchedFight({ attacks, meleePolicy: "immediate" }, units);
    f.combat.attack({ unit: "a", attack: "slash", target: "b" });
    await f.run(100);
    void f.room.disconnect();
    await f.run(2000);
    expect(f.shown().map(({ type }) => type)).toEqual(["swing", "impact", "damage", "death"]);
  });

  it("of a match whose room starts another with a new state", async () => {
    const f = await watchedFight(options, units);
    f.kill("b");
    f.room.state.combat = new CombatState();
    await f.run(1000);
    expect(f.shown("death", "remove").map(({ type }) => type)).toEqual(["death", "remove", "remove"]);
    expect(f.view.units.size).toBe(0);
  });
});

describe("with rare patches", () => {
  it.each([400, 2000, 1e9])(
    "every %i ms, a view shows each hit on time and never resets",
    async (patchMs) => {
      const f = await watchedFight(
        { attacks: { slash: { ...slash, damage: 1, cooldownMs: 437 } } },
        { a: 0, b: { x: 2, hp: 1000 } },
        { patchMs, warmUpMs: 2000 },
      );
      f.combat.attack({ unit: "a", attack: "slash", target: "b", repeat: true });
      await f.run(10_000);
      expect(f.combat.now - f.view.time).toBeLessThan(250);
      f.combat.stop("a");
      await f.run(500);
      const typesIn = ({ events }) => events.map(({ type }) => type);
      const blows = f.frames.filter((frame) => typesIn(frame).includes("impact"));
      expect([f.shown("reset"), f.shown("damage").length]).toEqual([[], f.of("damage").length]);
      expect(blows.filter((frame) => !typesIn(frame).includes("damage"))).toEqual([]);
    },
  );

  it("a unit glides to where a patch puts it", async () => {
    const f = await watchedFight(options, units, { patchMs: 2000, warmUpMs: 2500 });
    f.combat.unit("b").x = 3;
    await f.run(2500);
    const xs = f.frames.map((frame) => frame.units.b.x);
    expect([xs.at(-1), xs.every((x, i) => i === 0 || x - xs[i - 1] < 0.3)]).toEqual([3, true]);
  });

  it("a view that is built in mid-fight, between two patches, shows the hits from then on", async () => {
    const f = await watchedFight(options, units, { patchMs: 5000 });
    const { room } = await f.join("late", LINKS.lan);
    await f.run(1500);
    f.combat.damage({ target: "b", amount: 1 });
    const late = film(new CombatView(room));
    setInterval(() => late.shoot(f.sim.now), 16);
    await f.run(500);
    f.combat.damage({ target: "b", amount: 2 });
    await f.run(500);
    expect([late.shown("damage").length, late.view.units.get("b").hp]).toEqual([1, 97]);
  });
});

describe("a view names the cause", () => {
  async function joined(roomClass) {
    const sim = await simulated(roomClass);
    return { sim, view: new CombatView((await sim.join({ view: false })).room) };
  }
  const Lobby = schema({ round: t.number() }, "Lobby");

  it("once, if the room has no plugin", async () => {
    const { sim, view } = await joined(
      class extends Room {
        state = new Lobby();
      },
    );
    const result = view.attack({ attack: "slash" });
    expect(await errorsOf(view, sim)).toEqual([expect.stringContaining("no CombatPlugin")]);
    expect(await result).toEqual({ ok: false, reason: "no-plugin" });
  });

  it("once, if the room's state has no place for a CombatState", async () => {
    const { sim, view } = await joined(
      class extends combatRoom(options) {
        state = new Lobby();
      },
    );
    expect(await errorsOf(view, sim)).toEqual([expect.stringContaining("no `combat` field")]);
  });

  it("but reports nothing of a room whose fight has yet to begin", async () => {
    const { sim, view } = await joined(
      class extends combatRoom(options) {
        onCreate() {
          this.state.combat = undefined;
        }
      },
    );
    expect(await errorsOf(view, sim)).toEqual([]);
  });

  it("if a request times out", async () => {
    const { view } = await watchedFight(options, units);
    jest.replaceProperty(SdkRoom, "defaultRequestTimeout", 1);
    expect(await view.stop()).toEqual({ ok: false, reason: "timeout" });
  });
});

describe("a callback of the game's that fails", () => {
  const fail = () => {
    throw new Error("oops");
  };
  describe.each([
    ["by throwing", fail, () => "oops"],
    ["as a promise", async () => fail(), (name) => `${name}() returned a promise`],
  ])("%s", (_, failing, messageOf) => {
    it.each(["position", "time", "hostile", "state"])("in `%s` spoils no frame", async (name) => {
      const f = await watchedFight(options, units);
      f.view.dispose();
      const { room } = f.connection;
      let isFailing = false;
      const good = { state: () => room.state.combat, hostile: () => true }[name];
      const view = new CombatView(room, { [name]: () => (isFailing ? failing() : good?.()) });
      await errorsOf(view, f.sim, 500);
      isFailing = true;
      f.combat.attack({ unit: "a", attack: "bolt", target: "b" });
      const errors = await errorsOf(view, f.sim, 1500);
      expect([...new Set(errors)]).toEqual([expect.stringContaining(messageOf(name))]);
      expect([f.hp("b") < 100, view.units.get("b").hp]).toEqual([true, f.hp("b")]);
    });
  });

  it("in an async handler is thrown by a later `update`", async () => {
    const f = await watchedFight(options, units);
    f.hooks.isHidden = true;
    f.view.on("damage", async () => fail());
    f.combat.damage({ target: "b", amount: 1 });
    expect(await errorsOf(f.view, f.sim)).toEqual(["oops"]);
  });
});

it("a malformed command is refused as invalid-message, and neither sent nor drawn", async () => {
  const f = await ownFight(options);
  const request = jest.spyOn(f.connection.room, "request");
  const aims = [
    { angle: NaN },
    { angle: "1" },
    { point: { x: 1, y: Infinity } },
    { point: 3 },
    { target: 7 },
    { target: "b".repeat(5000) },
  ];
  const orders = [
    undefined,
    null,
    7,
    {},
    { attack: 1 },
    { attack: "slash", target: "b", unit: {} },
    ...aims.map((aim) => ({ attack: "bolt", ...aim })),
  ];
  const results = [
    ...orders.map((order) => f.view.attack(order)),
    ...[undefined, ...aims].map((aim) => f.view.aim(aim)),
    ...aims.map((aim) => f.view.release(aim)),
    f.view.reload(NaN),
    f.view.stop(NaN),
  ];
  for (const order of [...orders, ...aims.map((aim) => ({ command: "aim", ...aim }))])
    expect(f.view.predict(order)).toEqual({ key: expect.any(Number), at: Math.floor(f.view.time) });
  await f.run(500);
  expect(await Promise.all(results)).toEqual(results.map(() => ({ ok: false, reason: "invalid-message" })));
  expect([request.mock.calls, f.shown()]).toEqual([[], []]);
});

it("the SDK keeps no entry for each id that has come and gone", async () => {
  const f = await watchedFight(options, {}, { fps: 10 });
  for (let i = 0; i < 300; i++) {
    f.spawn(`minion-${i}`, 0);
    await f.run(60);
    f.combat.remove(`minion-${i}`);
  }
  expect(Object.keys(f.connection.room.state.combat.units._collectionIndexes).length).toBeLessThan(100);
});

describe("prediction follows the server's rules:", () => {
  const roll = {
    kind: "cast",
    targets: "self",
    windupMs: 0,
    cooldownMs: 300,
    dash: { distance: 3, durationMs: 200 },
  };
  const statuses = { root: { durationMs: 2000, moveSpeed: 0 }, stun: { durationMs: 2000, stun: true } };

  it.each([
    ["rooted", (combat) => combat.applyStatus({ target: "a", status: "root" })],
    ["stunned", (combat) => combat.applyStatus({ target: "a", status: "stun" })],
    ["rooted", (combat) => (combat.unit("a").moveSpeed = 0)],
  ])("no dash is drawn for a unit that is %s", async (reason, hold) => {
    const f = await ownFight({ attacks: { roll }, statuses });
    hold(f.combat);
    await f.run(500);
    const result = f.view.attack({ attack: "roll", angle: 1 });
    await f.run(500);
    expect([await result, f.poses(), f.frames.every(({ units }) => units.a.y === 0)]).toEqual([
      { ok: false, reason },
      [],
      true,
    ]);
  });

  it.each([true, false])("an aim turns a windup only if it is turnable: %s", async (turnable) => {
    const cleave = { ...slash, arcDegrees: 90, windupMs: 800, cooldownMs: 1000, turnable };
    const f = await ownFight({ attacks: { cleave } });
    f.view.attack({ attack: "cleave", angle: 0 });
    await f.run(100);
    const result = f.view.aim({ angle: 1 });
    f.frames.length = 0;
    await f.run(1000);
    expect(await result).toEqual(turnable ? { ok: true } : { ok: false, reason: "not-turnable" });
    expect(new Set(f.poses().map(({ angle }) => Math.round(angle)))).toEqual(new Set([turnable ? 1 : 0]));
  });
});

it.each([
  ["a plain room", {}],
  ["a fogged one", { vision: { radius: 10 } }],
])("shows the last death when %s unsets its state at that death", async (_, options) => {
  const f = await watchedFight(
    { attacks: { slash }, ...options },
    { a: { owner: "me" }, b: { x: 2, hp: 30 } },
  );
  f.combat.on("death", () => (f.room.state.combat = undefined));
  f.combat.attack({ unit: "a", attack: "slash", target: "b" });
  await f.run(1500);
  expect(f.shown("damage", "death", "reset").map(({ type }) => type)).toEqual(["damage", "death", "reset"]);
  expect(f.view.units.size).toBe(0);
});
