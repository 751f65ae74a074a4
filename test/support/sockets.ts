import { afterAll, afterEach, beforeAll, expect, jest } from "@jest/globals";
import { asSynced } from "./as-synced.ts";
import { combatRoom } from "./combat-room.ts";
import { told } from "./fight.ts";
import { listen } from "./listen.ts";

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Retries `check` until it stops throwing. A reply usually arrives before its patch, so tests poll. */
export async function eventually(check, timeoutMs = 8000) {
  for (const deadline = Date.now() + timeoutMs; ; await sleep(10)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const expectInSync = (client, room) =>
  eventually(() => expect(asSynced(client.state)).toEqual(asSynced(room.state)));

/** The reason for which a request is rejected, or "accepted". */
export const reasonOf = (request) =>
  request.then(
    () => "accepted",
    (error) => error.reason ?? Promise.reject(error),
  );

/** Subscribes to the plain stream. */
export async function subscribe(client) {
  const batches = [];
  client.onMessage("combat:events", (batch) => batches.push(batch));
  await client.request("combat:subscribe");
  return { batches, events: () => batches.flatMap(({ events }) => events) };
}

/** Starts a real server for the tests of a file. */
export function useServer() {
  let rooms = 0;
  const sockets = {
    colyseus: undefined,
    port: 0,
    /** Creates a room from the plugin's options, or from a class. */
    async open(optionsOrClass, units) {
      const name = `room${++rooms}`;
      const isClass = typeof optionsOrClass === "function";
      sockets.colyseus.server.define(name, isClass ? optionsOrClass : combatRoom(optionsOrClass));
      const room = await sockets.colyseus.createRoom(name);
      room.autoDispose = false;
      const join = async (options) => {
        const client = await sockets.colyseus.connectTo(room, options);
        client.reconnection.enabled = false;
        return client;
      };
      return { room, join, ...told(room.plugins.combat, units) };
    },
  };
  beforeAll(async () => {
    // Importing it prints which `.env` files it looked for.
    const muted = ["info", "error"].map((level) => jest.spyOn(console, level).mockImplementation(() => {}));
    const { ColyseusTestServer } = await import("@colyseus/testing");
    for (const spy of muted) spy.mockRestore();
    const { server, port } = await listen();
    Object.assign(sockets, { colyseus: new ColyseusTestServer(server), port });
  });
  afterEach(() => sockets.colyseus.cleanup());
  afterAll(() => sockets.colyseus.shutdown());
  return sockets;
}
