import { afterEach, describe, expect, it, jest } from "@jest/globals";
import { getMessageBytes } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { CombatView } from "colyseus-combat/client";
import { Audience } from "../../src/plugin/audience.ts";
import * as released from "../fixtures/release/client.js";
import { combatRoom } from "../support/combat-room.ts";
import { startProxy } from "../support/delay-proxy.ts";
import { slash } from "../support/fight.ts";
import { LINKS } from "../support/links.ts";
import { eventually, expectInSync, sleep, subscribe, useServer } from "../support/sockets.ts";
import { film, watchedFight } from "../support/watched-fight.ts";

const sockets = useServer();
const options = { attacks: { slash } };
const VIEWS = [
  ["today's view", CombatView],
  ["the released view", released.CombatView],
];

afterEach(() => jest.restoreAllMocks());

describe.each(VIEWS)("while its client is rate-limited, %s", (_, View) => {
  async function limited() {
    const f = await watchedFight({ ...options, limits: { messagesPerSecond: 2 } }, { a: 0 });
    const { room } = await f.net.join("other", LINKS.broadband);
    await f.run(200);
    const flood = () => [1, 2, 3].forEach(() => room.send("combat:stop"));
    return { ...f, client: room, flood };
  }

  it("can be built, and then draws the fight", async () => {
    const { client, flood, net, run, combat } = await limited();
    flood();
    const { shoot, frameOf } = film(new View(client));
    net.clock.every(
      () => 16,
      () => shoot(net.clock.now),
    );
    await run(1500);
    combat.damage({ target: "a", amount: 1 });
    await run(500);
    expect(frameOf("damage").units.a.hp).toBe(99);
  });

  it("can be disposed, and is sent no more batches", async () => {
    const warn = jest.spyOn(console, "warn");
    const { client, flood, run } = await limited();
    const view = new View(client);
    await run(200);
    flood();
    view.dispose();
    await run(1000);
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

  it.each(VIEWS)("a page that had %s reloads, and gets no batches", async (_, View) => {
    const { client, proxy, cut, hitAndClose, warn } = await connected();
    new View(client);
    client.reconnection.enabled = false;
    await client.request("combat:stop").catch(() => {});
    await cut();
    proxy.mend();
    await hitAndClose(await new Client(proxy.url).reconnect(client.reconnectionToken));
    expect(warn.mock.calls).toEqual([]);
  });

  it.each(VIEWS)("a client that disposed of %s while offline gets no batches", async (_, View) => {
    const { client, proxy, cut, hitAndClose, warn } = await connected();
    const view = new View(client);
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
  it.each(VIEWS)("has a bounded backlog, and %s resets when it reads again", async (_, View) => {
    const { room, combat, spawn } = await sockets.open(options);
    const proxy = await startProxy(sockets.port);
    const client = await new Client(proxy.url).joinById(room.roomId);
    client.reconnection.enabled = false;
    spawn("a");
    const { view, shoot, shown } = film(new View(client));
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

describe("packing 2", () => {
  it("is encoded once for subscribers who joined at different times", async () => {
    const { room, join, combat } = await sockets.open(options, { a: 0 });
    room.patchRate = null;
    for (let i = 0; i < 3; i++) {
      const client = await join();
      client.onMessage("combat:events", () => {});
      expect(await client.request("combat:subscribe", { packing: 2 })).toMatchObject({ packing: 2 });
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
    const cursor = audience.open(2);
    progress.seq = 3;
    audience.receive({ type: "remove", seq: 2, at: 0, unit: "a" });
    const encode = jest.spyOn(getMessageBytes, "raw");
    audience.take(cursor);
    expect(encode.mock.calls[0][2]).toMatchObject({ from: 1, to: 3 });
  });
});
