import { afterEach, describe, expect, it, jest } from "@jest/globals";
import { getMessageBytes } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { CombatView } from "colyseus-combat/client";
import { Audience } from "../../src/plugin/audience/audience.ts";
import { WIRE_FORMAT } from "../../src/protocol/messages.ts";
import { combatRoom } from "../support/combat-room.ts";
import { startProxy } from "../support/delay-proxy.ts";
import { slash } from "../support/fight.ts";
import { LINKS } from "../../src/testing/links.ts";
import { eventually, expectInSync, reasonOf, sleep, subscribe, useServer } from "../support/sockets.ts";
import { film, watchedFight } from "../support/watched-fight.ts";

const sockets = useServer();
const options = { attacks: { slash } };

afterEach(() => jest.restoreAllMocks());

describe("while its client is rate-limited, a view", () => {
  async function limited() {
    const f = await watchedFight({ ...options, limits: { messagesPerSecond: 2 } }, { a: 0 });
    const { room } = await f.join("other", LINKS.broadband);
    await f.run(200);
    const flood = () => [1, 2, 3].forEach(() => room.send("combat:stop"));
    return { ...f, client: room, flood };
  }

  it("can be built, and then draws the fight", async () => {
    const { client, flood, run, combat } = await limited();
    flood();
    const { shoot, frameOf } = film(new CombatView(client));
    setInterval(() => shoot(performance.now()), 16);
    await run(1500);
    combat.damage({ target: "a", amount: 1 });
    await run(500);
    expect(frameOf("damage").units.a.hp).toBe(99);
  });

  it("can be disposed, and is sent no more batches", async () => {
    const warn = jest.spyOn(console, "warn");
    const { client, flood, run, combat } = await limited();
    const view = new CombatView(client);
    await run(200);
    flood();
    view.dispose();
    await run(1000);
    // If its first request was refused, this batch makes it ask again. It has no frames, so the local clock paces it.
    combat.damage({ target: "a", amount: 1 });
    await run(3000);
    combat.damage({ target: "a", amount: 1 });
    await run(500);
    expect([warn.mock.calls, client.onMessageHandlers.events["combat:events"]]).toEqual([[], []]);
  });
});

describe("after a drop", () => {
  async function connected() {
    jest.spyOn(console, "info").mockImplementation(() => {});
    const f = await sockets.open(
      class extends combatRoom(options) {
        onDrop(client) {
          this.allowReconnection(client, 30).catch(() => {});
        }
      },
      { a: 0 },
    );
    const proxy = await startProxy(sockets.port);
    const client = await new Client(proxy.url).joinById(f.room.roomId);
    Object.assign(client.reconnection, { minUptime: 0, minDelay: 20, maxDelay: 20, maxRetries: 100 });
    client.onError(() => {});
    const cut = async () => {
      await expectInSync(client, f.room);
      proxy.cut();
      await eventually(() => expect([f.room.clients.length, client.connection.isOpen]).toEqual([0, false]));
    };
    const hitAndClose = async (returned) => {
      await eventually(() => expect(f.room.clients).toHaveLength(1));
      await sleep(120);
      f.combat.damage({ target: "a", amount: 1 });
      await expectInSync(returned, f.room);
      await returned.leave();
      await proxy.close();
    };
    return { client, proxy, cut, hitAndClose, warn: jest.spyOn(console, "warn") };
  }

  it("a page that had a view reloads, and gets no batches", async () => {
    const { client, proxy, cut, hitAndClose, warn } = await connected();
    new CombatView(client);
    client.reconnection.enabled = false;
    await client.request("combat:stop").catch(() => {});
    await cut();
    proxy.mend();
    await hitAndClose(await new Client(proxy.url).reconnect(client.reconnectionToken));
    expect(warn.mock.calls).toEqual([]);
  });

  it("a client that disposed of a view while offline gets no batches", async () => {
    const { client, proxy, cut, hitAndClose, warn } = await connected();
    const view = new CombatView(client);
    await client.request("combat:stop").catch(() => {});
    await cut();
    view.dispose();
    proxy.mend();
    await hitAndClose(client);
    expect(warn.mock.calls).toEqual([]);
  });

  it("a plain subscription carries on", async () => {
    const { client, proxy, cut, hitAndClose } = await connected();
    const { events } = await subscribe(client);
    await cut();
    proxy.mend();
    await hitAndClose(client);
    expect(events()).toMatchObject([{ type: "damage", hp: 99 }]);
  });
});

describe("a subscriber that stops reading", () => {
  it("has a bounded backlog, and a view resets when it reads again", async () => {
    const { room, combat, spawn } = await sockets.open(options);
    const proxy = await startProxy(sockets.port);
    const client = await new Client(proxy.url).joinById(room.roomId);
    client.reconnection.enabled = false;
    spawn("a");
    const { view, shoot, shown } = film(new CombatView(client));
    const drawn = (check) => eventually(() => (shoot(performance.now()), check()));
    await client.request("combat:stop").catch(() => {});
    await drawn(() => expect(view.units.size).toBe(1));

    proxy.pause();
    const [{ ref: socket }] = room.clients;
    // Each batch has a new text of 100 kB. The system's own buffers take the first few MB.
    let overLimit = 0;
    for (let i = 0; overLimit < 20; i++) {
      combat.damage({ target: "a", amount: 0.001, damageType: `${i}`.padEnd(100_000, "x") });
      room.broadcastPatch();
      if (socket.bufferedAmount > 2 ** 20) overLimit++;
    }
    expect(socket.bufferedAmount).toBeLessThan(2 ** 20 + 150_000);

    combat.damage({ target: "a", amount: 50 });
    proxy.resume();
    await drawn(() =>
      expect([shown("reset").length, view.units.get("a").hp]).toEqual([2, combat.unit("a").hp]),
    );
    combat.heal({ target: "a", amount: 1 });
    await drawn(() => expect(shown("heal")).toHaveLength(1));
    await client.leave();
    await proxy.close();
  });
});

describe("a view and a plugin whose wire formats differ", () => {
  it("make the plugin refuse, and tell the game once", async () => {
    const onError = jest.fn();
    const client = await (await sockets.open({ ...options, onError })).join();
    for (const packing of [2, 2, WIRE_FORMAT + 1])
      expect(await reasonOf(client.request("combat:subscribe", { packing }))).toBe("wire-format");
    expect(onError.mock.calls).toEqual([
      [expect.objectContaining({ message: expect.stringMatching(/wire format 2, .* same version/) })],
    ]);
  });

  it.each([
    ["refuses it", { packing: WIRE_FORMAT + 1 }],
    ["answers with plain events, as 0.2 does", {}],
  ])("make the view throw once, if the plugin %s", async (_, payload) => {
    const f = await watchedFight({ ...options, onError() {} }, { a: 0 });
    const { room } = await f.join("other", LINKS.broadband);
    const request = room.request.bind(room);
    room.request = (type) => request(type, payload);
    const view = new CombatView(room);
    const errors = [];
    for (let i = 0; i < 100; i++) {
      f.combat.damage({ target: "a", amount: 1 });
      await f.run(16);
      try {
        view.update(f.sim.now);
      } catch ({ message }) {
        errors.push(message);
      }
    }
    expect(errors).toEqual([expect.stringMatching(/wire format .* Install the same version/)]);
  });
});

describe("the packed stream", () => {
  it("is encoded once for subscribers who joined at different times", async () => {
    const { room, join, combat } = await sockets.open(options, { a: 0 });
    room.patchRate = null;
    for (let i = 0; i < 3; i++) {
      const client = await join();
      client.onMessage("combat:events", () => {});
      expect(await client.request("combat:subscribe", { packing: WIRE_FORMAT })).toMatchObject({
        packing: WIRE_FORMAT,
      });
      combat.damage({ target: "a", amount: 1 });
      room.broadcastPatch();
    }
    const encode = jest.spyOn(getMessageBytes, "raw");
    combat.damage({ target: "a", amount: 1 });
    room.broadcastPatch();
    expect(encode).toHaveBeenCalledTimes(1);
  });

  it("lets a view that has lost a batch subscribe again, and carry on", async () => {
    const { connection, combat, run, shown, view } = await watchedFight(options, { a: 0 });
    const listeners = connection.room.onMessageHandlers.events;
    const views = listeners["combat:events"];
    listeners["combat:events"] = [() => {}];
    combat.damage({ target: "a", amount: 1 });
    await run(200);
    listeners["combat:events"] = views;
    for (const amount of [2, 4]) {
      combat.damage({ target: "a", amount });
      await run(600);
    }
    expect([shown("damage").map(({ amount }) => amount), view.units.get("a").hp]).toEqual([[4], 93]);
  });

  it("covers every seq for an audience that is given only some events", () => {
    const progress = { seq: 0, now: 0 };
    const audience = new Audience(progress);
    const cursor = audience.open("packed");
    progress.seq = 3;
    audience.receive({ type: "remove", seq: 2, at: 0, unit: "a" });
    const encode = jest.spyOn(getMessageBytes, "raw");
    audience.take(cursor);
    expect(encode.mock.calls[0][2]).toMatchObject({ from: 1, to: 3 });
  });
});
