// Runs one race, which `races.ts` gives as its argument, and prints the result as JSON.
import { mean, median, percentile } from "../support/report.ts";
import { baseline } from "./baseline.ts";
import { floor } from "./floor.ts";
import { lean, ours } from "./ours.ts";
import { timeTicks, timeViews } from "./runs.ts";
import type { Workload } from "./workload.ts";

const CONTENDERS = { baseline, floor, ours, lean };
export type Name = keyof typeof CONTENDERS;

export interface Race {
  readonly measure: keyof Measures;
  readonly workload: Workload;
  readonly names: readonly Name[];
  readonly ticksInTurn: number;
}

const MEASURES = {
  async ticks({ workload, names, ticksInTurn }: Omit<Race, "measure">) {
    const runs = await timeTicks(
      names.map((name) => CONTENDERS[name]),
      workload,
      ticksInTurn,
    );
    return runs.map(({ times, ...rest }) => ({
      tick: median(times),
      mean: mean(times),
      p99: percentile(times, 0.99),
      ...rest,
    }));
  },

  async views({ workload, names, ticksInTurn }: Omit<Race, "measure">) {
    const runs = await timeViews(
      names.map((name) => CONTENDERS[name]),
      workload,
      ticksInTurn,
    );
    return runs.map((ticks) => ({
      decode: median(ticks.map(({ decode }) => decode)),
      work: median(ticks.map(({ work }) => work)),
      shots: mean(ticks.map(({ shots }) => shots)),
    }));
  },
};
export type Measures = typeof MEASURES;

const race = JSON.parse(process.argv[2]!) as Race;
const results = await MEASURES[race.measure](race);
console.log(JSON.stringify(Object.fromEntries(race.names.map((name, i) => [name, results[i]]))));
process.exit();
