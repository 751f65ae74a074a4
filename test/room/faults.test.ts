import { afterEach, beforeEach, describe, expect, it, jest } from "@jest/globals";
import { PassThrough } from "node:stream";
import { matchMaker } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Client } from "@colyseus/sdk";
import { CombatView } from "colyseus-combat/client";
import { combatRoom } from "../support/combat-room.ts";
import { startProxy } from "../support/delay-proxy.ts";
import { shot, slash } from "../support/fight.ts";
import { eventually, expectInSync, sleep, useServer } from "../support/sockets.ts";
import { film } from "../support/watched-fight.ts";

const sockets = useServer();
const options = {
  attacks: { slash, arrow: shot("straight", {}, { authority: "client" }), bolt: shot("homing") },
  statuses: { poison: { durationMs: 3000, everyMs: 1000, damage: 1, moveSpeed: 0.5 } },
};

let cleanUps;
beforeEach(() => {
  cleanUps = [];
  // The SDK narrates its reconnections.
  jest.spyOn(console, "info").mockImplementation(() => {});
});
afterEach(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
  jest.restoreAllMocks();
});

/** A client behind a proxy, with a view that is being drawn. */
async function watcher(room) {
  const proxy = await startProxy(sockets.port);
  const client = await new Client(proxy.url).joinById(room.roomId);
  Object.assign(client.reconnection, {
    minUptime: 0,
    delay: 20,
    minDelay: 20,
    maxDelay: 50,
    maxRetries: 100,
  });
  client.onError(() => {});
  const camera = film(new CombatView(client));
  const timer = setInterval(() => camera.shoot(performance.now()), 16);
  cleanUps.push(() => {
    clearInterval(timer);
    client.reconnection.enabled = false;
    client.reconnection.maxRetries = 0;
    return proxy.close();
  });
  await eventually(() => camera.frameOf("reset"));
  const expectToAgree = async () => {
    await expectInSync(client, room);
    const summary = (units) => [...units.values()].map(({ id, hp, alive }) => `${id} ${hp} ${alive}`).sort();
    await eventually(() => expect(summary(camera.view.units)).toEqual(summary(room.state.combat.units)));
  };
  return { ...camera, client, proxy, expectToAgree };
}

const STYLES = {
  "`onDrop`": (Base, seconds) =>
    class extends Base {
      onDrop(client) {
        this.allowReconnection(client, seconds).catch(() => {});
      }
    },
  "an `onLeave` that waits, and throws if the seat lapses": (Base, seconds) =>
    class extends Base {
      async onLeave(client) {
        await this.allowReconnection(client, seconds);
      }
    },
  "an `onLeave` that does not wait": (Base, seconds) =>
    class extends Base {
      onLeave(client) {
        this.allowReconnection(client, seconds).catch(() => {});
      }
    },
};

describe.each(Object.keys(STYLES))("a room that allows reconnection in %s", (style) => {
  async function cutInMidFight(seconds) {
    jest.spyOn(console, "error").mockImplementation(() => {});
    const f = await sockets.open(STYLES[style](combatRoom(options), seconds), {
      b: { x: 2, hp: 30 },
      c: { y: 5.5 },
    });
    const w = await watcher(f.room);
    f.spawn("a", { owner: w.client.sessionId });
    f.combat.attack({ unit: "a", attack: "arrow", target: "c" });
    f.until(10);
    await w.view.attack({ attack: "slash", target: "b" });
    f.until(100);
    await eventually(() =>
      expect([w.view.projectiles.size, w.view.units.get("a").swing?.attack]).toEqual([1, "slash"]),
    );
    w.proxy.cut();
    await eventually(() => expect(f.room.clients).toHaveLength(0));
    w.frames.length = 0;
    return { ...f, ...w };
  }

  it("keeps the owner's unit, and its view returns to the truth with no stale effects, twice over", async () => {
    const f = await cutInMidFight(30);
    expect(await f.view.attack({ attack: "slash", target: "b" })).toEqual({
      ok: false,
      reason: "disconnected",
    });
    f.until(6000);
    f.frames.length = 0;
    f.proxy.mend();
    await f.expectToAgree();
    expect([f.view.units.get("b").alive, f.view.projectiles.size]).toEqual([false, 0]);
    expect(f.shown("damage", "death", "land", "miss")).toEqual([]);

    f.proxy.cut();
    await eventually(() => expect(f.room.clients).toHaveLength(0));
    f.until(6100);
    f.proxy.mend();
    await eventually(async () =>
      expect(await f.view.attack({ attack: "bolt", target: "c" })).toMatchObject({ ok: true }),
    );
    await sleep(150);
    f.until(6700);
    await eventually(() => f.frameOf("damage", { target: "c" }));
    await f.expectToAgree();
    expect(f.of("remove")).toEqual([]);
  });

  it("removes the unit once the seat has lapsed, flushing its swing and flying its shot", async () => {
    const f = await cutInMidFight(0.3);
    await eventually(() => expect(f.of("remove")).toHaveLength(1));
    f.until(6000);
    expect(f.lines("remove", "damage")).toEqual([
      "100 remove a",
      "100 damage b 30 flushed",
      "500 damage c 20",
    ]);
  });
});

describe("after a fault, every client agrees with the server", () => {
  it('when an owner leaves under `onOwnerLeave: "keep"`', async () => {
    const { room, join, spawn, until, combat } = await sockets.open({ ...options, onOwnerLeave: "keep" });
    const [leaver, w] = [await join(), await watcher(room)];
    spawn("a", { owner: leaver.sessionId });
    await leaver.leave();
    await eventually(() => expect(room.clients).toHaveLength(1));
    until(100);
    await w.expectToAgree();
    expect(combat.unit("a").alive).toBe(true);
  });

  it("when a client stops reading for three seconds, while its socket fills", async () => {
    const Input = schema({ x: t.number().default(0) }, "Input");
    const { room, combat, spawn, of } = await sockets.open(
      class extends combatRoom(options) {
        inputs = this.defineInput(Input);
      },
    );
    const units = Array.from({ length: 100 }, (_, i) => spawn(`u${i}`, { x: i, hp: 1000 }));
    const w = await watcher(room);
    w.client.onMessage("ballast", () => {});
    units.forEach(({ id }, i) =>
      combat.attack({ unit: id, attack: "bolt", target: `u${(i + 7) % 100}`, repeat: true }),
    );
    let mostBuffered = 0;
    let isPaused = true;
    room.setFixedTimestep(({ dtMs }) => {
      for (const unit of units) unit.y += 0.01;
      combat.step(dtMs);
      if (isPaused) room.broadcast("ballast", "x".repeat(200_000));
      mostBuffered = Math.max(mostBuffered, room.clients[0].ref.bufferedAmount);
    }, 30);
    w.proxy.pause();
    await sleep(3000);
    isPaused = false;
    w.proxy.resume();
    await sleep(300);
    room.setTimestep();
    await w.expectToAgree();
    expect([mostBuffered > 0, of("damage").length > 100]).toEqual([true, true]);
  });

  it("when hooks, handlers and `onError` itself throw", async () => {
    const logged = jest.spyOn(console, "error").mockImplementation(() => {});
    const boom = () => {
      throw new Error("boom");
    };
    const f = await sockets.open({ ...options, formula: boom, stats: boom, onError: boom }, { b: 2 });
    const w = await watcher(f.room);
    f.spawn("a", { owner: w.client.sessionId });
    f.combat.on("*", boom);
    expect(await w.view.attack({ attack: "slash", target: "b" })).toMatchObject({ ok: true });
    f.combat.unit("b").x = NaN;
    f.until(500);
    await w.expectToAgree();
    expect([f.hp("b"), logged.mock.calls.length]).toEqual([70, 5]);
  });

  const replacements = {
    "a clone": (room) => (room.state.combat = room.state.combat.clone()),
    "what devMode restores": (room) => {
      room.state.restore(JSON.parse(JSON.stringify(room.state)));
      room.state.combat = room.state.combat.clone();
    },
  };

  it.each(Object.keys(replacements))("when the state is replaced by %s", async (kind) => {
    const f = await sockets.open(options, {
      a: { attacks: ["slash", "bolt"], resist: { fire: 0.5 } },
      b: 2,
      c: 20,
    });
    const w = await watcher(f.room);
    f.combat.attack({ unit: "a", attack: "slash", target: "b" });
    f.combat.attack({ unit: "c", attack: "bolt", target: "b" });
    f.combat.applyStatus({ target: "c", status: "poison" });
    f.until(200);
    await eventually(() => expect(w.view.projectiles.size).toBe(1));
    const { seq } = f.combat.state;
    const lastId = f.of("launch")[0].id;
    f.log.length = w.frames.length = 0;

    replacements[kind](f.room);
    await eventually(() => w.frameOf("reset"));
    expect(f.combat.state).toBe(f.room.state.combat);
    expect([f.combat.now, f.combat.state.seq, w.view.projectiles.size, w.view.units.get("a").swing]).toEqual([
      200,
      seq,
      0,
      undefined,
    ]);
    expect(f.combat.attack({ unit: "a", attack: "slash", target: "b" }).reason).toBe("cooldown");
    expect(f.combat.attack({ unit: "a", attack: "bolt", target: "b" }).id).toBeGreaterThan(lastId);
    f.until(4000);
    await w.expectToAgree();
    expect(f.lines("damage", "status")).toEqual([
      "350 damage b 20",
      "1200 damage c 1",
      "2200 damage c 1",
      "3000 status c poison 0",
    ]);
  });

  it("in a subclassed room, whose hooks run twice", async () => {
    const Base = combatRoom(options);
    await sockets.open(Base);
    const f = await sockets.open(class extends Base {}, { b: 2 });
    const w = await watcher(f.room);
    f.spawn("a", { owner: w.client.sessionId });
    await w.view.attack({ attack: "slash", target: "b" });
    f.until(500);
    await w.expectToAgree();
    expect(w.shown("damage")).toHaveLength(1);
    await w.client.leave();
    await eventually(() => expect(f.lines("remove")).toEqual(["500 remove a"]));
  });
});

describe("disposal", () => {
  it("of a room in mid-fight leaves no room, timer or open recording", async () => {
    const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length;
    const before = timers();
    const { room, join, combat } = await sockets.open(options, { a: 0, b: 2 });
    await join();
    const sink = new PassThrough().resume();
    combat.record(sink);
    room.setFixedTimestep(({ dtMs }) => combat.step(dtMs), 30);
    combat.attack({ unit: "a", attack: "slash", target: "b", repeat: true });
    combat.attack({ unit: "b", attack: "bolt", target: "a", repeat: true });
    expect(timers()).toBeGreaterThan(before);
    await room.disconnect();
    expect([sink.writableFinished, matchMaker.getLocalRoomById(room.roomId)]).toEqual([true, undefined]);
    await eventually(() => expect(timers()).toBeLessThanOrEqual(before));
  });

  it("of a view leaves no listener and no warning, and keeps another view of the room going", async () => {
    const warn = jest.spyOn(console, "warn");
    const { room, join, combat } = await sockets.open(options, { a: 0 });
    const client = await join();
    const listeners = () => client.onMessageHandlers.events["combat:events"].length;
    const onState = jest.fn();
    client.onStateChange(onState);
    const [first, second] = [new CombatView(client), film(new CombatView(client))];
    first.dispose();
    first.dispose();
    await client.request("combat:stop").catch(() => {});
    second.shoot(performance.now());
    combat.damage({ target: "a", amount: 1 });
    await eventually(() => (second.shoot(performance.now()), second.frameOf("damage")));

    second.view.dispose();
    await eventually(() => expect(listeners()).toBe(0));
    onState.mockClear();
    combat.damage({ target: "a", amount: 1 });
    await expectInSync(client, room);
    expect([first.units.size, onState.mock.calls.length > 0, warn.mock.calls]).toEqual([0, true, []]);
  });
});
