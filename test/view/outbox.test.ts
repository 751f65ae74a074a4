import { afterEach, describe, expect, it, jest } from "@jest/globals";
import { Protocol, getMessageBytes } from "@colyseus/core";
import { Encoder } from "@colyseus/schema";
import { CombatView } from "colyseus-combat/client";
import { LISTED_TYPES, MAX_LIST_LENGTH } from "../../src/protocol/messages.ts";
import { combatRoom } from "../support/combat-room.ts";
import { slash } from "../support/fight.ts";
import { LINKS } from "../../src/testing/links.ts";
import { eventually, reasonOf, useServer } from "../support/sockets.ts";
import { watchedFight } from "../support/watched-fight.ts";

Encoder.BUFFER_SIZE = 128 * 1024;

const sockets = useServer();
const poke = { ...slash, damage: 1, windupMs: 50, cooldownMs: 200 };
const attacks = { poke, slow: { ...poke, cooldownMs: 1000 }, slash };
const duel = { a: { owner: "me" }, b: { x: 2, hp: 1e6 }, far: 50, dead: 1 };
const order = { attack: "poke", target: "b" };

afterEach(() => jest.restoreAllMocks());

/** A room that takes `limit` messages a second. It notes when each message of the view's leaves, and its answers. */
async function limited(limit, units = duel, { fromTheStart, ...setup } = {}) {
  const sent = [];
  const results = [];
  let given = 0;
  const note = (promise) => (given++, void promise.then((result) => results.push(result)));
  const prepare = ({ room, sdkRoom, view, hooks }) => {
    room.maxMessagesPerSecond = limit;
    const request = sdkRoom.request.bind(sdkRoom);
    sdkRoom.request = (type, payload) => (
      sent.push({ at: performance.now(), type, payload }),
      request(type, payload)
    );
    if (fromTheStart) hooks.afterFrame = () => note(view.attack(order));
  };
  const f = await watchedFight({ attacks }, units, { warmUpMs: 500, prepare, ...setup });
  return {
    ...f,
    sent,
    /** The commands that have left, with the lists opened. */
    commands: () =>
      sent.flatMap(({ type, payload }) =>
        type === "combat:list"
          ? payload.map(([index, inner]) => ({ type: LISTED_TYPES[index], ...inner }))
          : [{ type, ...payload }],
      ),
    note,
    /** Ends the input, and checks that every promise settles, and that the view kept to its share of the limit. */
    async expectWithinLimits() {
      f.hooks.afterFrame = () => {};
      await f.run(2000);
      const inSecondFrom = ({ at }) => sent.filter((other) => other.at >= at && other.at < at + 1000).length;
      expect(Math.max(...sent.map(inSecondFrom))).toBeLessThanOrEqual(Math.ceil(0.36 * Math.min(limit, 200)));
      expect(results).toHaveLength(given);
      expect(results.filter(({ reason }) => reason === "rate-limited")).toEqual([]);
      return results;
    },
  };
}

describe("`view.attack` in every frame", () => {
  it.each([
    [50, 60, false],
    [50, 360, false],
    [50, 360, true],
    [20, 144, true],
    [Infinity, 360, false],
  ])("keeps its rate of fire, with a limit of %d at %i fps; predict: %s", async (limit, fps, predict) => {
    const f = await limited(limit, duel, { fps, view: { predict } });
    f.hooks.afterFrame = () => {
      f.note(f.view.aim({ angle: f.view.time / 1e4 }));
      f.note(f.view.attack(order));
    };
    await f.run(4000);
    expect(f.of("swing").length).toBeGreaterThanOrEqual(19);
    await f.expectWithinLimits();
  });

  it.each([
    ["far", "out-of-range"],
    ["dead", "invalid-target"],
    ["nobody", "invalid-target"],
  ])("at the target %s is refused as %s, and leaves room for 30 input frames", async (target, reason) => {
    const f = await limited(50, duel, { fps: 360, view: { predict: true } });
    f.kill("dead");
    await f.run(500);
    f.room.onMessage("move", () => {});
    setInterval(() => f.connection.room.send("move"), 1000 / 30);
    f.hooks.afterFrame = () => f.note(f.view.attack({ attack: "poke", target }));
    await f.run(3000);
    const results = await f.expectWithinLimits();
    expect(new Set(results.map((result) => result.reason))).toEqual(new Set([reason]));
  });

  it("keeps the rate of fire of 300 units, in messages that fit the transport", async () => {
    const ids = Array.from({ length: 300 }, (_, i) => `soldier-${i}`);
    const army = Object.fromEntries(ids.map((id) => [id, { owner: "me", team: "mine" }]));
    const f = await limited(50, { ...army, b: duel.b }, { fps: 20 });
    f.hooks.afterFrame = () =>
      ids.forEach((unit) => f.note(f.view.attack({ ...order, attack: "slow", unit })));
    await f.run(4000);
    await f.expectWithinLimits();
    const swingsOf = (id) => f.of("swing").filter(({ unit }) => unit === id).length;
    expect(Math.min(...ids.map(swingsOf))).toBeGreaterThanOrEqual(4);
    const sizes = f.sent.map(
      ({ type, payload }) => getMessageBytes.raw(Protocol.ROOM_DATA, type, payload).length,
    );
    expect(Math.max(...sizes)).toBeLessThan(4090);
  }, 30_000);

  it("is paced before the room has stated its limit, and with no picture yet", async () => {
    const f = await limited(20, duel, { fps: 360, link: LINKS.bad, fromTheStart: true });
    await f.run(2000);
    await f.expectWithinLimits();
    expect(f.hp("b")).toBeLessThan(1e6);
  });

  it("is paced for two views of a room together, although their clocks differ", async () => {
    const f = await limited(50, duel, { fps: 144 });
    const second = new CombatView(f.connection.room);
    f.hooks.afterFrame = () => {
      second.update(1e6 + f.sim.now);
      f.note(f.view.attack(order));
      f.note(second.attack({ attack: "slash", target: "far" }));
    };
    await f.run(3000);
    await f.expectWithinLimits();
    expect(f.of("swing").length).toBeGreaterThanOrEqual(14);
  });

  it("does not pile messages up behind a stalled link", async () => {
    const f = await limited(50, duel, { fps: 144 });
    f.hooks.afterFrame = () => f.note(f.view.attack(order));
    f.connection.stall(3000);
    const before = f.sent.length;
    await f.run(3000);
    expect(f.sent.length - before).toBeLessThanOrEqual(7);
    await f.expectWithinLimits();
  });

  it.each([50, Infinity])("loses no stop, which leaves at once, with a limit of %d", async (limit) => {
    const f = await limited(limit, duel, { fps: 360 });
    const stops = [];
    f.hooks.afterFrame = () => f.note(f.view.attack({ attack: "poke", target: "far" }));
    for (let i = 1; i <= 24; i++) {
      await f.run(200);
      stops.push(f.view.stop());
      await f.run(0.1);
      await Promise.resolve();
      expect(f.commands().filter(({ type }) => type === "combat:stop")).toHaveLength(i);
    }
    await f.expectWithinLimits();
    expect(await Promise.all(stops)).toEqual(Array(24).fill({ ok: true }));
  });
});

describe("the outbox", () => {
  it("sends a single order at once, and the orders for a group in one more message", async () => {
    const ids = Array.from({ length: 60 }, (_, i) => `u${i}`);
    const army = Object.fromEntries(ids.map((id) => [id, { owner: "me", team: "mine" }]));
    const f = await limited(50, { ...army, b: duel.b }, { view: { predict: false } });
    f.sent.length = 0;
    const results = ids.map((unit) => f.view.attack({ ...order, unit }));
    expect(f.sent.map(({ type }) => type)).toEqual(["combat:attack"]);
    await f.run(500);
    expect(f.sent.map(({ type }) => type)).toEqual(["combat:attack", "combat:list"]);
    expect((await Promise.all(results)).map(({ id }) => id)).toEqual(f.of("swing").map(({ id }) => id));
  });

  it("keeps the order of a unit's commands, named or not, and sends only the latest of a run", async () => {
    const f = await limited(20, duel, { view: { predict: false } });
    f.sent.length = 0;
    for (const target of ["far", "dead", "b"]) f.note(f.view.attack({ attack: "poke", target, unit: "a" }));
    f.note(f.view.stop());
    for (const target of ["far", "b"]) f.note(f.view.attack({ attack: "poke", target, unit: "a" }));
    await f.expectWithinLimits();
    expect(f.commands().map(({ type, target }) => target ?? type)).toEqual(["far", "b", "combat:stop", "b"]);
  });

  it("stays short when a game orders and stops in every frame", async () => {
    const f = await limited(20, duel, { fps: 360 });
    f.hooks.afterFrame = () => {
      f.note(f.view.attack({ ...order, repeat: true }));
      f.note(f.view.stop());
    };
    await f.run(3000);
    await f.expectWithinLimits();
    expect(f.commands().at(-1).type).toBe("combat:stop");
  });

  it("goes on in a hidden tab, where no frames come", async () => {
    const f = await limited(50);
    f.hooks.isHidden = true;
    for (let i = 0; i < 600; i++) {
      f.note(f.view.attack({ ...order, repeat: true }));
      await f.run(5);
    }
    f.note(f.view.stop());
    await f.expectWithinLimits();
    expect([f.of("swing").length >= 14, f.commands().at(-1).type]).toEqual([true, "combat:stop"]);
  });

  it("refuses orders while offline, and delivers a stop after the reconnection", async () => {
    const f = await limited(50);
    f.view.attack({ ...order, repeat: true });
    await f.run(500);
    f.connection.drop(500);
    const offline = [f.view.attack({ attack: "slash", target: "b" }), f.view.stop()];
    await f.run(500);
    expect(await Promise.all(offline)).toEqual(Array(2).fill({ ok: false, reason: "disconnected" }));
    await f.run(1500);
    const swings = f.of("swing");
    await f.run(1000);
    expect([f.of("swing"), swings.some(({ attack }) => attack === "slash")]).toEqual([swings, false]);
  });

  it("sends one by one to a room that handles orders itself, with a timer if no patches come", async () => {
    const heard = [];
    class Own extends combatRoom({ attacks }) {
      maxMessagesPerSecond = 50;
      messages = { "combat:attack": (_client, { unit }) => void heard.push(unit) };
    }
    const { room, join } = await sockets.open(Own);
    const view = new CombatView(await join());
    room.setTimestep();
    const ids = Array.from({ length: 10 }, (_, i) => `u${i}`);
    const results = await Promise.all(ids.map((unit) => view.attack({ ...order, unit })));
    await eventually(() => expect([heard, results]).toEqual([ids, ids.map(() => ({ ok: true }))]));
  });
});

describe("the plugin, given a list of messages,", () => {
  const stop = [LISTED_TYPES.indexOf("combat:stop"), {}];

  it("checks each one, and counts each against its rate limit", async () => {
    const client = await (await sockets.open({ attacks, limits: { messagesPerSecond: 4 } })).join();
    expect(await client.request("combat:list", [stop, [0, { attack: 7 }], stop, stop, stop])).toEqual({
      answers: ["unknown-unit", "invalid-message", "unknown-unit", "rate-limited", "rate-limited"],
    });
  });

  it("refuses a list that is malformed or too long", async () => {
    const client = await (await sockets.open({ attacks })).join();
    const tooLong = Array(MAX_LIST_LENGTH + 1).fill([1]);
    for (const list of [undefined, {}, [null], [[99, {}]], [["length", {}]], [[0.5, {}]], tooLong])
      expect(await reasonOf(client.request("combat:list", list))).toBe("invalid-message");
  });

  it("refuses it if the room has a handler of its own that the list would bypass", async () => {
    class Own extends combatRoom({ attacks }) {
      messages = { "combat:attack": () => {} };
    }
    const client = await (await sockets.open(Own)).join();
    expect(await reasonOf(client.request("combat:list", [[0, order]]))).toBe("invalid-message");
  });
});
