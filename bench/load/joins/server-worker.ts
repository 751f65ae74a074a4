import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Room, generateId, matchMaker } from "colyseus";
import { startServer } from "../../../rooms/server.ts";
import { freePort } from "../../../test/e2e/support-process.ts";
import { PLAYERS_PER_ROOM } from "../rig.ts";
import { serve, stopwatch } from "../worker.ts";

/** It runs no game, so that all of the work is joining. Once full it stays closed, as a match does. */
class Match extends Room<{ metadata: { queue: number } }> {
  override maxClients = PLAYERS_PER_ROOM;

  override async onJoin(): Promise<void> {
    if (this.clients.length === this.maxClients) await this.lock();
  }
}

// Colyseus adds a listener for each join that waits for a new room, which Node would take for a leak.
setMaxListeners(0);

const listed: string[] = [];

const methods = {
  async listen(redisUrl: string): Promise<string> {
    const port = await freePort();
    const publicAddress = `127.0.0.1:${port}`;
    const { server } = await startServer({ host: "127.0.0.1", port, redisUrl, publicAddress });
    server.define("match", Match).filterBy(["queue"]);
    return `http://${publicAddress}`;
  },

  /** Adds or removes listings of full rooms in Redis, which stand for the rest of a cluster, to leave `count`. */
  async listFullRooms(count: number): Promise<void> {
    const { driver } = matchMaker;
    const real = await matchMaker.createRoom("match", { queue: 0 });
    await Promise.all(listed.splice(count).map((roomId) => driver.remove(roomId)));
    const added = Array.from({ length: count - listed.length }, () => generateId());
    const full = { ...real, clients: PLAYERS_PER_ROOM, locked: true };
    await Promise.all(added.map((roomId) => driver.persist({ ...full, roomId }, true)));
    listed.push(...added);
  },

  async measure(windowMs: number): Promise<number> {
    const read = stopwatch();
    await sleep(windowMs);
    return read().cpu;
  },
};

export type ServerMethods = typeof methods;
serve(methods);
