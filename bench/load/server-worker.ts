import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker } from "colyseus";
import type { Arena } from "../../rooms/arena.ts";
import { startServer } from "../../rooms/server.ts";
import { serve, stopwatch } from "./worker.ts";

const PROBE_MS = 10;

const methods = {
  async listen(): Promise<string> {
    const { port } = await startServer({ host: "127.0.0.1", port: 0 });
    return `http://127.0.0.1:${port}`;
  },

  async measure(windowMs: number) {
    const rooms = (await matchMaker.query()).map(
      ({ roomId }) => matchMaker.getLocalRoomById(roomId) as Arena,
    );
    const before = rooms.map((room) => room.state.combat.now);
    const delay = monitorEventLoopDelay({ resolution: PROBE_MS });
    const read = stopwatch();
    delay.enable();
    await sleep(windowMs);
    delay.disable();
    const { ms, cpu } = read();
    return {
      players: rooms.reduce((sum, room) => sum + room.clients.length, 0),
      /** Combat time over real time, in the slowest room. */
      pace: Math.min(...rooms.map((room, i) => room.state.combat.now - before[i]!)) / ms,
      // The histogram holds whole intervals, in ns.
      lateMs: Math.max(0, delay.percentile(99) / 1e6 - PROBE_MS),
      cpu,
      rssBytes: process.memoryUsage.rss(),
    };
  },
};

export type ServerMethods = typeof methods;
serve(methods);
