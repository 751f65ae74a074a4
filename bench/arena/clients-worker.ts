import { setTimeout as sleep } from "node:timers/promises";
import type { Room } from "@colyseus/sdk";
import type { CombatState } from "colyseus-combat/schema";
import { Player } from "../load/player.ts";
import { Client } from "../load/sdk.ts";
import { serve, stopwatch } from "../load/worker.ts";
import { mean } from "../support/report.ts";
import type { Contender } from "./contenders.ts";
import { MESSAGE_TYPES, watchTraffic, type MessageType } from "./traffic.ts";
import { Walker } from "./walker.ts";

const clients: (Player | Walker)[] = [];
let traffic = noTraffic();

function noTraffic() {
  const entries = MESSAGE_TYPES.map((type) => [type, { messages: 0, bytes: 0 }]);
  return Object.fromEntries(entries) as Record<MessageType, { messages: number; bytes: number }>;
}

function play(room: Room, contender: Contender): void {
  clients.push(contender === "no combat" ? new Walker(room) : new Player(room));
  watchTraffic(room, (type, bytes) => {
    traffic[type].messages++;
    traffic[type].bytes += bytes;
  });
}

function total(count: keyof Walker["tally"]): number {
  return clients.reduce((sum, { tally }) => sum + tally[count], 0);
}

function shareAlive({ room }: Player | Walker): number {
  return mean([...(room.state.combat as CombatState).units.values()].map(({ alive }) => Number(alive)));
}

const methods = {
  async join(url: string, contender: Contender, rooms: number, playersPerRoom: number): Promise<void> {
    const client = new Client(url);
    for (let i = 0; i < rooms; i++) {
      const host = await client.create("contender");
      play(host, contender);
      const guest = async () => play(await client.joinById(host.roomId), contender);
      await Promise.all(Array.from({ length: playersPerRoom - 1 }, guest));
    }
  },

  leave(): void {
    for (const client of clients.splice(0)) client.leave();
  },

  /** Every count is for one client and one second. */
  async measure(windowMs: number) {
    const before = { frames: total("frames"), orders: total("orders"), hits: total("hits") };
    const alive: number[] = [];
    const census = setInterval(() => alive.push(mean(clients.map(shareAlive))), 250);
    traffic = noTraffic();
    const read = stopwatch();
    await sleep(windowMs);
    const { ms, cpu } = read();
    clearInterval(census);
    const rate = (count: number) => (count * 1000) / ms / clients.length;
    const received = noTraffic();
    for (const type of MESSAGE_TYPES)
      received[type] = { messages: rate(traffic[type].messages), bytes: rate(traffic[type].bytes) };
    return {
      inputs: rate(total("frames") - before.frames),
      orders: rate(total("orders") - before.orders),
      hits: rate(total("hits") - before.hits),
      alive: mean(alive),
      received,
      clientCpu: cpu,
    };
  },
};

export type ClientMethods = typeof methods;
serve(methods);
