import { afterAll, beforeEach, describe, expect, it, jest } from "@jest/globals";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { PassThrough } from "node:stream";
import { ClientState, Room, definePlugins } from "@colyseus/core";
import { Schema, StateView, schema, t, type } from "@colyseus/schema";
import { Client } from "@colyseus/sdk";
import { CombatPlugin, CombatState } from "colyseus-combat";
import { CombatView } from "colyseus-combat/client";
import { State } from "../support/combat-room.ts";
import { stallReader, startProxy } from "../support/delay-proxy.ts";
import { useDevMode } from "../support/dev-mode.ts";
import { slash } from "../support/fight.ts";
import { filesOf } from "../support/pages.ts";
import { eventually, expectInSync, sleep, useServer } from "../support/sockets.ts";
import { film } from "../support/watched-fight.ts";

const sockets = useServer();
// Colyseus logs what these rooms throw, and the SDK a join that is refused.
beforeEach(() =>
  ["error", "warn"].forEach((level) => jest.spyOn(console, level).mockImplementation(() => {})),
);

const attacks = { jab: { ...slash, windupMs: 30 } };

/** The usual room. Each way below changes one thing about it. */
const usualRoom = () =>
  class extends Room {
    state = new State();
    plugins = definePlugins([new CombatPlugin({ attacks })]);
    onCreate() {
      this.setFixedTimestep(({ dtMs }) => this.plugins.combat.step(dtMs), 60);
    }
    onJoin(client) {
      this.enter(client);
    }
    enter({ sessionId }) {
      this.plugins.combat.spawn({ id: sessionId, owner: sessionId, hp: 100, x: this.clients.length, y: 0 });
    }
  };

// `@type(CombatState) combat`, as TypeScript's `experimentalDecorators` compiles it.
class DecoratedState extends Schema {
  constructor() {
    super();
    this.combat = new CombatState();
  }
}
type(CombatState)(DecoratedState.prototype, "combat");

const LobbyState = schema({ combat: t.ref(CombatState).optional() }, "LobbyState");
const LargeState = schema(
  { tiles: t.array("number"), combat: CombatState, secrets: t.map("number").view() },
  "LargeState",
);
const sharedMessages = { chat() {} };

const WAYS = {
  "in the usual way": (Usual) => Usual,
  "with `onUncaughtException`": (Usual) =>
    class extends Usual {
      onUncaughtException(error) {
        throw error;
      }
    },
  "with `messages` that all rooms share": (Usual) =>
    class extends Usual {
      messages = sharedMessages;
    },
  "as a subclass that reads the unit after `super.onJoin`": async (Usual) => {
    await create(Usual);
    return class extends Usual {
      onJoin(client) {
        super.onJoin(client);
        this.plugins.combat.unit(client.sessionId).kind = "knight";
      }
    };
  },
  "with its state set in `onCreate`": (Usual) =>
    class extends Usual {
      state = undefined;
      onCreate() {
        this.state = new State();
        super.onCreate();
      }
    },
  "with a lobby, and no fight until the match begins": (Usual) =>
    class extends Usual {
      state = new LobbyState();
      onJoin() {}
      begin() {
        this.state.combat = new CombatState();
        this.clients.forEach((client) => this.enter(client));
      }
    },
  "with `setSimulationInterval`": (Usual) =>
    class extends Usual {
      onCreate() {
        this.setSimulationInterval((dtMs) => this.plugins.combat.step(dtMs));
      }
    },
  "with manual patches": (Usual) =>
    class extends Usual {
      onCreate() {
        this.setSimulationInterval((dtMs) => {
          this.plugins.combat.step(dtMs);
          this.broadcastPatch();
        });
        this.patchRate = null;
      }
    },
  "with `patchRate = null` as a class field": (Usual) =>
    class extends Usual {
      patchRate = null;
      onCreate() {
        this.setFixedTimestep(({ dtMs }) => {
          this.plugins.combat.step(dtMs);
          this.broadcastPatch();
        }, 30);
      }
    },
  "with a patch every two seconds": (Usual) =>
    class extends Usual {
      patchRate = 2000;
    },
  "with asynchronous hooks": (Usual) =>
    class extends Usual {
      async onCreate() {
        await sleep(20);
        super.onCreate();
      }
      async onAuth() {
        await sleep(20);
        return true;
      }
      async onJoin(client) {
        await sleep(40);
        super.onJoin(client);
      }
      async onLeave({ sessionId }) {
        await sleep(60);
        this.saved.push(this.plugins.combat.unit(sessionId)?.hp);
      }
      saved = [];
    },
  "with a large state beside a `StateView` of its own": (Usual) =>
    class extends Usual {
      state = new LargeState({
        tiles: Array.from({ length: 9000 }, (_, i) => i),
        secrets: new Map([["a", 1]]),
      });
      onJoin(client) {
        super.onJoin(client);
        client.view = new StateView();
        client.view.add(this.state.secrets);
      }
    },
  "with decorators": (Usual) =>
    class extends Usual {
      state = new DecoratedState();
    },
  "with an `onBeforePatch` that is assigned later": (Usual) =>
    class extends Usual {
      onJoin(client) {
        super.onJoin(client);
        this.onBeforePatch = () => {};
      }
    },
  "with an `onDispose` that throws": (Usual) =>
    class extends Usual {
      onDispose() {
        throw new Error("boom");
      }
    },
  "with a subclass of the plugin that extends a hook": (Usual) => {
    class Greeter extends CombatPlugin {
      onJoin(client) {
        super.onJoin(client);
        client.userData = "greeted";
      }
    }
    return class extends Usual {
      plugins = definePlugins([new Greeter({ attacks })]);
      onJoin(client) {
        if (client.userData === "greeted") super.onJoin(client);
      }
    };
  },
};

let names = 0;
function create(RoomClass) {
  const name = `way${++names}`;
  sockets.colyseus.server.define(name, RoomClass);
  return sockets.colyseus.createRoom(name);
}

/** Two players join, one strikes the other and the other leaves, and the room closes. */
async function playMatch(RoomClass) {
  const room = await create(RoomClass);
  const [me, foe] = [await sockets.colyseus.connectTo(room), await sockets.colyseus.connectTo(room)];
  const { view, shoot, frameOf } = film(new CombatView(me));
  const drawn = (check) => eventually(() => (shoot(performance.now()), check()));
  await me.request("combat:stop").catch(() => {});
  room.begin?.();
  const { combat } = room.plugins;
  const sink = new PassThrough();
  combat.record(sink);
  await drawn(() => expect(view.units.size).toBe(2));

  expect(await view.attack({ attack: "jab", target: foe.sessionId })).toMatchObject({ ok: true });
  await drawn(() => expect(frameOf("damage").units[foe.sessionId].hp).toBe(70));
  expect(combat.unit(foe.sessionId).hp).toBe(70);

  const quietFrom = view.time;
  await drawn(() => expect(view.time).toBeGreaterThan(quietFrom + 150));

  await foe.leave();
  await drawn(() => frameOf("remove", { unit: foe.sessionId }));
  expect(room.saved ?? [70]).toEqual([70]);

  let replay = "";
  sink.on("data", (chunk) => (replay += chunk));
  combat.damage({ target: me.sessionId, amount: 1 });
  await room.disconnect();
  await eventually(() => expect(me.state.combat.units.get(me.sessionId).hp).toBe(99));
  expect(JSON.parse(replay.trim().split("\n").at(-1))).toMatchObject({ end: true });
}

describe("a match is fought, drawn and recorded, in the first room of a class and in the next, written", () => {
  it.each(Object.keys(WAYS))("%s", async (way) => {
    const RoomClass = await WAYS[way](usualRoom());
    await Promise.all([playMatch(RoomClass), playMatch(RoomClass)]);
  });
});

describe("a client that stops reading for twenty patches ends with the server's state, in a room written", () => {
  it.each(Object.keys(WAYS))("%s", async (way) => {
    const room = await create(await WAYS[way](usualRoom()));
    const proxy = await startProxy(sockets.port);
    const client = await new Client(proxy.url).joinById(room.roomId);
    client.reconnection.enabled = false;
    await eventually(() => expect(room.clients[0].state).toBe(ClientState.JOINED));
    room.begin?.();
    room.setTimestep();
    await stallReader(room, client, proxy);
    await expectInSync(client, room).finally(() => proxy.close());
  });
});

describe("a room's own `onJoin`", () => {
  it("still refuses a client by throwing, when a subclass calls it", async () => {
    class Full extends usualRoom() {
      onJoin() {
        throw new Error("full");
      }
    }
    await create(Full);
    const room = await create(
      class extends Full {
        onJoin(client) {
          super.onJoin(client);
        }
      },
    );
    await expect(sockets.colyseus.connectTo(room)).rejects.toThrow("full");
    await eventually(() => expect(console.warn).toHaveBeenCalledWith(expect.stringContaining("closed")));
  });
});

describe("under devMode", () => {
  const reload = useDevMode();
  // Inside the checkout, so that the code finds our packages.
  const folder = resolve("coverage/ways");
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  it("the README's room is reloaded in mid-match, and its players fight on", async () => {
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/duel.ts`, filesOf("README.md")["duel.ts"]);
    const { Duel } = await import(`${folder}/duel.ts`);
    const first = await create(Duel);
    const [me, foe] = [await sockets.colyseus.connectTo(first), await sockets.colyseus.connectTo(first)];
    const view = new CombatView(me);
    const drawn = (hp) =>
      eventually(() => (view.update(), expect(view.units.get(foe.sessionId)?.hp).toBe(hp)));
    const strike = (attack) =>
      eventually(async () => {
        view.update();
        expect(await view.attack({ attack, target: foe.sessionId })).toMatchObject({ ok: true });
      });
    await drawn(100);
    await strike("slash");
    await drawn(70);

    const room = await reload(first, [me, foe]);
    await strike("arrow");
    await drawn(50);
    room.setTimestep();
    await expectInSync(foe, room);
    expect(foe.state.combat.units.size).toBe(2);
  });
});
