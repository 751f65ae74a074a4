import { setTimeout as sleep } from "node:timers/promises";
import { percentile } from "../../support/report.ts";
import { RawClient } from "../raw-client.ts";
import { PLAYERS_PER_ROOM } from "../rig.ts";
import { serve, stopwatch } from "../worker.ts";

let latencies: number[] = [];
let failures: string[] = [];
let queues = Infinity;

async function keepJoining(url: string, joiner: number): Promise<never> {
  const seated: RawClient[] = [];
  for (;;) {
    const start = performance.now();
    try {
      seated.push(await RawClient.join(url, "joinOrCreate", "match", { queue: joiner % queues }));
      latencies.push(performance.now() - start);
    } catch (error) {
      failures.push((error as Error).message);
    }
    // By now the room of the oldest has filled.
    if (seated.length > PLAYERS_PER_ROOM) seated.shift()!.leave();
  }
}

const methods = {
  /** The joiners are shared among the servers. Each starts a join as soon as its last is over. */
  start(urls: string[], count: number): void {
    for (let joiner = 0; joiner < count; joiner++) void keepJoining(urls[joiner % urls.length]!, joiner);
  },

  /** Joiners in the same queue race for the same seats. At first each has its own. */
  shareQueues(count: number): void {
    queues = count;
  },

  async measure(windowMs: number) {
    latencies = [];
    failures = [];
    const read = stopwatch();
    await sleep(windowMs);
    const { ms, cpu } = read();
    return {
      joinsPerSecond: (latencies.length * 1000) / ms,
      medianMs: percentile(latencies, 0.5),
      slowMs: percentile(latencies, 0.99),
      failures,
      cpu,
    };
  },
};

export type JoinerMethods = typeof methods;
serve(methods);
