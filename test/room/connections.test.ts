import { afterEach, beforeEach, describe, expect, it, jest } from "@jest/globals";
import { ClientState, CloseCode, RoomPlugin, definePlugins } from "@colyseus/core";
import { Encoder, StateView, schema, t } from "@colyseus/schema";
import { Client } from "@colyseus/sdk";
import { CombatPlugin, CombatState, FoggedCombatState } from "colyseus-combat";
import { CombatView } from "colyseus-combat/client";
import { combatRoom } from "../support/combat-room.ts";
import { stallReader, startProxy } from "../support/delay-proxy.ts";
import { slash } from "../support/fight.ts";
import { eventually, expectInSync, sleep, subscribe, useServer } from "../support/sockets.ts";
import { film } from "../support/watched-fight.ts";

const sockets = useServer();
const attacks = { slash };
const MODES = { plain: {}, lean: { lean: true }, fogged: { vision: { radius: 1e4 } } };

let proxies;
beforeEach(() => {
  proxies = [];
  // The SDK narrates its reconnections.
  jest.spyOn(console, "info").mockImplementation(() => {});
});
afterEach(async () => {
  for (const [proxy, client] of proxies) {
    Object.assign(client.reconnection, { enabled: false, maxRetries: 0 });
    await proxy.close();
  }
  jest.restoreAllMocks();
});

/** A client whose connection the test can cut, and which then comes back by itself. */
async function behindProxy(room) {
  const proxy = await startProxy(sockets.port);
  const client = await new Client(proxy.url).joinById(room.roomId);
  proxies.push([proxy, client]);
  Object.assign(client.reconnection, {
    minUptime: 0,
    delay: 20,
    minDelay: 20,
    maxDelay: 50,
    maxRetries: 100,
  });
  client.onError(() => {});
  const joined = () => eventually(() => expect(room.clients[0].state).toBe(ClientState.JOINED));
  const cut = async () => {
    proxy.cut();
    await eventually(() => expect(room.clients).toHaveLength(0));
  };
  await joined();
  return { client, proxy, cut, mend: () => (proxy.mend(), joined()) };
}

const reconnecting = (options) =>
  class extends combatRoom({ attacks, ...options }) {
    onDrop(client) {
      this.allowReconnection(client, 30).catch(() => {});
    }
  };

/** Holds an asynchronous hook until the test lets it go on. */
function gate() {
  const it = { isReached: false };
  const opened = new Promise((resolve) => (it.open = resolve));
  it.pass = () => ((it.isReached = true), opened);
  it.reached = () => eventually(() => expect(it.isReached).toBe(true));
  return it;
}

describe("a player's unit stays until the room's hooks have settled", () => {
  it("when `onDrop` waits before it allows a reconnection, and `onReconnect` waits too", async () => {
    const [drop, back] = [gate(), gate()];
    const f = await sockets.open(
      class extends combatRoom({ attacks }) {
        async onDrop(client) {
          await drop.pass();
          await this.allowReconnection(client, 30);
        }
        onReconnect = () => back.pass();
      },
    );
    const { client, proxy, cut } = await behindProxy(f.room);
    f.spawn("a", { owner: client.sessionId });
    await cut();
    f.until(100);
    drop.open();
    proxy.mend();
    await back.reached();
    f.until(200);
    back.open();
    await expectInSync(client, f.room);
    expect([f.of("remove"), f.hp("a")]).toEqual([[], 100]);
  });

  const ROOMS = {
    "`onLeave` waits": (wait) =>
      class extends combatRoom({ attacks }) {
        onLeave = wait;
      },
    "`onLeave` waits and rejects, with `onUncaughtException`": (wait) =>
      class extends combatRoom({ attacks }) {
        onUncaughtException() {}
        async onLeave() {
          await wait();
          throw new Error("the database is away");
        }
      },
    "`onLeave` waits after a reserved seat has lapsed": (wait) =>
      class extends combatRoom({ attacks }) {
        onDrop(client) {
          this.allowReconnection(client, 0.05).catch(() => {});
        }
        onLeave = wait;
      },
    "another plugin's `onLeave` waits": (wait) =>
      class extends combatRoom({ attacks }) {
        plugins = definePlugins({
          combat: new CombatPlugin({ attacks }),
          saver: new (class extends RoomPlugin {
            onLeave = wait;
          })(),
        });
      },
  };

  it.each(Object.keys(ROOMS))("when %s", async (way) => {
    jest.spyOn(console, "error").mockImplementation(() => {});
    const leave = gate();
    const f = await sockets.open(ROOMS[way](leave.pass));
    const { client, cut } = await behindProxy(f.room);
    f.spawn("a", { owner: client.sessionId });
    await cut();
    await leave.reached();
    f.until(100);
    expect(f.of("remove")).toEqual([]);
    leave.open();
    await eventually(() => expect(f.lines("remove")).toEqual(["100 remove a"]));
  });

  it("when `onJoin` spawns it after its client has been kicked", async () => {
    for (const level of ["error", "warn"]) jest.spyOn(console, level).mockImplementation(() => {});
    const join = gate();
    const f = await sockets.open(
      class extends combatRoom({ attacks }) {
        async onJoin({ sessionId }) {
          await join.pass();
          f.spawn("a", { owner: sessionId });
        }
      },
    );
    const joining = f.join().catch(() => {});
    await join.reached();
    f.room.kickClient(f.room.clients[0].sessionId);
    await joining;
    f.until(100);
    join.open();
    await eventually(() => expect(f.lines("remove")).toEqual(["100 remove a"]));
  });

  it("when a shutdown drops every client at once", async () => {
    const saved = [];
    const f = await sockets.open(
      class extends combatRoom({ attacks }) {
        onDrop({ sessionId }) {
          this.plugins.combat.damage({ target: sessionId, amount: 1 });
        }
        onLeave({ sessionId }) {
          saved.push(this.plugins.combat.unit(sessionId)?.hp);
        }
      },
    );
    for (const { sessionId } of [await f.join(), await f.join()]) f.spawn(sessionId, { owner: sessionId });
    await f.room.disconnect(CloseCode.SERVER_SHUTDOWN);
    expect(saved).toEqual([99, 99]);
  });
});

const CLOSINGS = {
  "`room.disconnect`": (room) => void room.disconnect(),
  "`client.leave`": (room) => room.clients[0].leave(CloseCode.CONSENTED),
  "`kickClient`": (room) => room.kickClient(room.clients[0].sessionId),
  "a graceful shutdown": (room) => room.onBeforeShutdown(),
};

describe.each(Object.keys(MODES))("a client of a %s room gets the last events and the last patch", (mode) => {
  const CALLERS = {
    "a handler": (f, close) => f.combat.on("death", close),
    "outside the step": (f, close) => queueMicrotask(close),
    "`onBeforePatch`": (f, close) => {
      f.room.onBeforePatch = close;
      queueMicrotask(() => f.room.broadcastPatch());
    },
  };
  const cases = Object.keys(CLOSINGS).flatMap((closing) =>
    Object.keys(CALLERS).map((from) => [closing, from]),
  );

  it('and its view shows them after `on("death", () => room.disconnect())`', async () => {
    const f = await sockets.open({ attacks, ...MODES[mode] }, { b: { x: 1, hp: 30 } });
    const client = await f.join();
    f.spawn("a", { owner: client.sessionId });
    const { view, shoot, shown } = film(new CombatView(client));
    const drawn = (check) => eventually(() => (shoot(performance.now()), check()));
    f.room.setFixedTimestep(({ dtMs }) => f.combat.step(dtMs), 30);
    await drawn(() => expect(view.units.size).toBe(2));
    f.combat.on("death", () => void f.room.disconnect());
    f.combat.attack({ unit: "a", attack: "slash", target: "b" });
    await drawn(() => expect(shown("damage", "death")).toHaveLength(2));
    expect(view.units.get("b").hp).toBe(0);
  });

  it.each(cases)("before %s, from %s", async (closing, from) => {
    const onError = jest.fn();
    const f = await sockets.open({ attacks, onError, ...MODES[mode] }, { b: { x: 1, hp: 30 } });
    const client = await f.join();
    f.spawn("a", { owner: client.sessionId });
    const { events } = await subscribe(client);
    await expectInSync(client, f.room);
    f.room.patchRate = null;
    const closed = new Promise((resolve) => client.onLeave(resolve));
    f.combat.attack({ unit: "a", attack: "slash", target: "b" });
    CALLERS[from](f, () => f.room.clients.length > 0 && CLOSINGS[closing](f.room));
    f.combat.step(1000);
    await closed;
    expect(events().map(({ type }) => type)).toEqual(["swing", "damage", "death"]);
    expect([client.state.combat.units.get("b").alive, onError.mock.calls]).toEqual([false, []]);
  });
});

it("a patch that a handler's kick sends does not show where a unit has gone in the fog", async () => {
  const f = await sockets.open({ attacks, vision: { radius: 5 } }, { runner: 2, b: 1 });
  const [client, kicked] = [await f.join(), await f.join()];
  f.spawn("a", { owner: client.sessionId });
  await expectInSync(client, f.room);
  f.room.patchRate = null;
  f.combat.on("damage", () => f.room.kickClient(kicked.sessionId));
  f.combat.attack({ unit: "a", attack: "slash", target: "b" });
  f.combat.unit("runner").x = 812;
  f.combat.step(1000);
  await eventually(() => expect(client.state.combat.units.get("b").hp).toBe(70));
  expect(client.state.combat.units.has("runner")).toBe(false);
});

it("a timer that kicks a client runs once, in a room with no timestep", async () => {
  const f = await sockets.open({ attacks }, { a: 0 });
  const client = await f.join();
  let runs = 0;
  f.room.clock.setTimeout(() => {
    f.combat.damage({ target: "a", amount: ++runs });
    f.room.kickClient(client.sessionId);
  }, 1);
  await new Promise((resolve) => client.onLeave(resolve));
  expect([runs, client.state.combat.units.get("a").hp]).toEqual([1, 99]);
});

it("a client that has reconnected and then stops reading ends with the server's state", async () => {
  const { room } = await sockets.open(reconnecting({}));
  const { client, proxy, cut, mend } = await behindProxy(room);
  await cut();
  await mend();
  await stallReader(room, client, proxy);
  await expectInSync(client, room);
});

describe("a large state arrives whole, with no warning and no change to the process's settings", () => {
  const tiles = Array.from({ length: 9000 }, (_, i) => i);
  const { BUFFER_SIZE } = Encoder;
  let warn;
  beforeEach(() => (warn = jest.spyOn(console, "warn")));
  afterEach(() => expect([warn.mock.calls, Encoder.BUFFER_SIZE]).toEqual([[], BUFFER_SIZE]));

  it("for 500 units beside the game's own view, and in a patch that adds 9,000 entries to that view", async () => {
    const Game = schema({ combat: CombatState, explored: t.map("number").view() }, "Explored");
    const { room, join, spawn } = await sockets.open(
      class extends combatRoom({ attacks }) {
        state = new Game({ explored: new Map(tiles.map((i) => [`tile ${i}`, i])) });
        onJoin(client) {
          client.view = new StateView();
        }
      },
    );
    for (let i = 0; i < 500; i++) spawn(`unit ${i}`, i);
    room.broadcastPatch();
    const clients = [await join(), await join()];
    expect(clients.map(({ state }) => state.combat.units.size)).toEqual([500, 500]);
    for (const { view } of room.clients) view.add(room.state.explored);
    for (const client of clients) await expectInSync(client, room);
  });

  it("under fog, after a reconnection", async () => {
    const Game = schema({ tiles: t.array("number"), combat: FoggedCombatState }, "Tiled");
    const { room, spawn } = await sockets.open(
      class extends reconnecting(MODES.fogged) {
        state = new Game({ tiles });
      },
    );
    const { client, cut, mend } = await behindProxy(room);
    spawn("a", { owner: client.sessionId });
    await expectInSync(client, room);
    await cut();
    room.state.tiles[8999] = -1;
    room.broadcastPatch();
    await mend();
    await expectInSync(client, room);
  });
});

it.each(["setFixedTimestep", "setTimestep"])(
  "with `patchRate = null` as a class field, only the timer of `%s` ticks the clock",
  async (method) => {
    const { room } = await sockets.open(
      class extends combatRoom({ attacks }) {
        patchRate = null;
      },
    );
    const tick = jest.spyOn(room.clock, "tick");
    room[method](() => {}, method === "setTimestep" ? 1e6 : 1e-3);
    await sleep(100);
    expect(tick).not.toHaveBeenCalled();
  },
);

describe("under uWebSockets.js", () => {
  /** Gives each connection the `ref.ws` of that transport: it keeps `limit` bytes for a client that is not reading, and drops the rest. */
  async function openOnUws(limit, options = {}) {
    const f = await sockets.open({ attacks, ...options }, { a: { hp: 1e6 } });
    const uws = { isReading: true, buffered: [], isClosed: false };
    const onJoin = f.room._onJoin;
    f.room._onJoin = (client, ...rest) => {
      const { ref } = client;
      ref.ws = {
        getBufferedAmount: () => uws.buffered.reduce((sum, { length }) => sum + length, 0),
        send(bytes) {
          if (this.getBufferedAmount() > limit) return 2;
          if (uws.isReading) ref.send(bytes);
          else uws.buffered.push(Buffer.from(bytes));
          return Number(uws.isReading);
        },
        close: () => (uws.isClosed = true),
      };
      uws.resume = () => {
        uws.isReading = true;
        for (const bytes of uws.buffered.splice(0)) ref.send(bytes);
      };
      client.raw = (bytes) => ref.ws.send(bytes, true, false);
      return onJoin(client, ...rest);
    };
    const client = await f.join();
    const stream = await subscribe(client);
    uws.isReading = false;
    return { ...f, ...stream, client, uws };
  }

  it("a slow client is spared batches, and loses no patch to `maxBackpressure`", async () => {
    const f = await openOnUws(2000, { limits: { streamBacklogBytes: 1000 } });
    for (let i = 0; i < 100; i++) {
      f.spawn(`unit ${i}`, i);
      f.room.broadcastPatch();
    }
    f.uws.resume();
    await expectInSync(f.client, f.room);
    expect(f.events().length).toBeGreaterThan(0);
    expect(f.events().length).toBeLessThan(10);
  });

  it("a client that is 16 MiB behind is disconnected", async () => {
    const f = await openOnUws(2000);
    for (let i = 0; i < 18; i++) f.room.broadcast("ballast", "x".repeat(2 ** 20));
    await eventually(() => expect(f.uws.isClosed).toBe(true));
  });
});
