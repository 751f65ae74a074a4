import { afterEach, beforeEach, expect, jest } from "@jest/globals";
import { ClientState, matchMaker, setDevMode } from "@colyseus/core";
import { eventually } from "./sockets.ts";

/** Turns devMode on for the tests of a block. Returns a function that reloads the server, as `colyseus/vite` does. */
export function useDevMode() {
  let logged;
  beforeEach(() => {
    setDevMode(true);
    // Colyseus narrates a reload, and the SDK a reconnection.
    for (const level of ["debug", "info"]) jest.spyOn(console, level).mockImplementation(() => {});
    logged = ["warn", "error"].map((level) => jest.spyOn(console, level).mockClear());
  });
  afterEach(async () => {
    await matchMaker.presence.del("roomhistory");
    setDevMode(false);
    const complaints = logged.flatMap(({ mock }) => mock.calls);
    jest.restoreAllMocks();
    expect(complaints).toEqual([]);
  });

  /** Resolves to the restored room, once `clients` are back in it. */
  return async ({ roomId }, clients) => {
    for (const { reconnection } of clients)
      Object.assign(reconnection, { enabled: true, minUptime: 0, delay: 150, minDelay: 150 });
    await matchMaker.hotReload();
    const room = matchMaker.getLocalRoomById(roomId);
    await eventually(() =>
      expect([...room.clients].map(({ state }) => state)).toEqual(clients.map(() => ClientState.JOINED)),
    );
    for (const { reconnection } of clients) reconnection.enabled = false;
    return room;
  };
}
