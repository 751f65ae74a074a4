import { setTimeout as sleep } from "node:timers/promises";
import { Party, type BotKind } from "./party.ts";
import { serve, stopwatch } from "./worker.ts";

const parties: Party[] = [];

function totals(): Party["tally"] {
  const sum = (count: keyof Party["tally"]) => parties.reduce((sum, { tally }) => sum + tally[count], 0);
  return { frames: sum("frames"), hits: sum("hits"), claims: sum("claims"), resets: sum("resets") };
}

const methods = {
  /** Fills new rooms, or empties the latest, until it plays in `count`. */
  async playIn(url: string, count: number, playersPerRoom: number, kind: BotKind): Promise<void> {
    for (const party of parties.splice(count)) party.leave();
    while (parties.length < count) parties.push(await Party.join(url, playersPerRoom, kind));
  },

  async measure(windowMs: number) {
    const before = totals();
    const read = stopwatch();
    await sleep(windowMs);
    const { ms, cpu } = read();
    const after = totals();
    const rate = (count: keyof typeof before) => ((after[count] - before[count]) * 1000) / ms;
    return {
      inputsPerSecond: rate("frames"),
      hitsPerSecond: rate("hits"),
      claimsPerSecond: rate("claims"),
      resets: after.resets - before.resets,
      cpu,
    };
  },
};

export type BotMethods = typeof methods;
serve(methods);
