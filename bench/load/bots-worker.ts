import { setTimeout as sleep } from "node:timers/promises";
import type { Player } from "./player.ts";
import { serve, stopwatch } from "./worker.ts";

// Without the global, the SDK uses `ws`, which costs less for each message and so leaves room for more bots.
Reflect.deleteProperty(globalThis, "WebSocket");
const { Client } = await import("@colyseus/sdk");
const bots = await import("./player.ts");

const rooms: Player[][] = [];

function total(count: keyof Player["tally"]): number {
  return rooms.flat().reduce((sum, { tally }) => sum + tally[count], 0);
}

const methods = {
  /** Fills new rooms, or empties the latest, until it plays in `count`. */
  async playIn(url: string, count: number, playersPerRoom: number): Promise<void> {
    for (const player of rooms.splice(count).flat()) player.leave();
    const client = new Client(url);
    while (rooms.length < count) {
      const host = new bots.Player(await client.create("arena"));
      const guests = Array.from(
        { length: playersPerRoom - 1 },
        async () => new bots.Player(await client.joinById(host.room.roomId)),
      );
      rooms.push([host, ...(await Promise.all(guests))]);
    }
  },

  async measure(windowMs: number) {
    const before = { frames: total("frames"), hits: total("hits"), claims: total("claims") };
    const read = stopwatch();
    await sleep(windowMs);
    const { ms, cpu } = read();
    const rate = (count: keyof typeof before) => ((total(count) - before[count]) * 1000) / ms;
    return {
      inputsPerSecond: rate("frames"),
      hitsPerSecond: rate("hits"),
      claimsPerSecond: rate("claims"),
      cpu,
    };
  },
};

export type BotMethods = typeof methods;
serve(methods);
