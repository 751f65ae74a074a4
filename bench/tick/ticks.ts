import { atMost, mean, percentile, printTable } from "../support/report.ts";
import { baseline } from "./baseline.ts";
import { floor } from "./floor.ts";
import { ours } from "./ours.ts";
import { bytesPerShot, countEncodings, timeTicks, timeView, type Make } from "./runs.ts";
import type { Workload } from "./workload.ts";

/** The contenders take turns, so that a busy moment of the machine does not fall on one of them alone. */
const ROUNDS = 3;

const workload = (units: number, attack: Workload["attack"] = "straight") => ({ units, attack, speed: 40 });
const median = (values: readonly number[]) => percentile(values, 0.5);
const ms = (value: number) => value.toPrecision(3);

async function race(workload: Workload, ticks: number, contenders: Record<string, Make>) {
  const runs = new Map(
    Object.keys(contenders).map((name) => [name, [] as Awaited<ReturnType<typeof timeTicks>>[]]),
  );
  // The first round only warms up the compiler.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [name, make] of Object.entries(contenders)) {
      const run = await timeTicks(make, workload, round > 0 || ticks > 1000 ? ticks : 1);
      if (round > 0) runs.get(name)!.push(run);
    }
  }
  const results = [...runs].map(([name, rounds]) => {
    const times = rounds.flatMap(({ times }) => times);
    const memory = median(rounds.map(({ memory }) => memory));
    return [
      name,
      { tick: median(times), p99: percentile(times, 0.99), memory, hits: rounds[0]!.hits },
    ] as const;
  });
  return { ...workload, of: Object.fromEntries(results) };
}

const all = { baseline, floor, ours };
// With one order a tick, the compiler takes thousands of ticks to settle.
const tiny = await race(workload(20), 25_000, all);
const small = await race(workload(100), 4000, all);
const large = await race(workload(1000), 300, all);
// The baseline would take about a second a tick.
const huge = await race(workload(10_000), 100, { floor, ours });
const homing = await race(workload(1000, "homing"), 300, { baseline, ours });
const brawl = await race(workload(1000, "melee"), 300, { baseline, ours });

printTable(
  "Tick time in ms: the median, and the 99th percentile",
  [tiny, small, large, huge, homing, brawl].map(({ attack, units, of }) => {
    const cell = (name: string) => (of[name] ? `${ms(of[name].tick)}, ${ms(of[name].p99)}` : "");
    return {
      Attack: attack,
      Units: units,
      Baseline: cell("baseline"),
      Floor: cell("floor"),
      Ours: cell("ours"),
      "Our memory": `${(of.ours!.memory / 2 ** 20).toFixed(1)} MiB`,
      "Hits a second: baseline, ours": `${of.baseline?.hits.toFixed(0) ?? "-"}, ${of.ours!.hits.toFixed(0)}`,
    };
  }),
);

const standing = { ...workload(1000), standing: true };
const far = { ...standing, speed: 4 };
const [theirBytes, ourBytes] = [
  await bytesPerShot(baseline, standing, 20),
  await bytesPerShot(ours, standing, 20),
];
const ourFarBytes = await bytesPerShot(ours, far, 20);
const batches = await countEncodings(workload(1000), 100);
const crowded = median((await timeTicks(ours, workload(1000), 300, 100)).times);
const view = await timeView(workload(1000), 300);
const decode = median(view.map(({ decode }) => decode));
const updates = median(view.map(({ updates }) => updates.reduce((sum, time) => sum + time)));
const hearing = median(view.map(({ hear }) => hear));

const against = ({ of }: typeof tiny, name: string) => of.ours!.tick / of[name]!.tick;
const growth = (from: typeof tiny, to: typeof tiny, key: "tick" | "memory") =>
  to.of.ours![key] / from.of.ours![key];

printTable("Targets", [
  atMost(
    "Tick at 1,000 units, of the baseline",
    against(large, "baseline"),
    0.1,
    `${(1 / against(large, "baseline")).toFixed(1)} times as fast`,
  ),
  atMost("Tick at 20 units, of the baseline", against(tiny, "baseline"), 2),
  atMost("Tick at 10,000 units, of the floor", against(huge, "floor"), 3),
  atMost("Tick from 100 to 1,000 units", growth(small, large, "tick"), 15),
  atMost("Tick from 1,000 to 10,000 units", growth(large, huge, "tick"), 15),
  atMost("Memory from 100 to 1,000 units", growth(small, large, "memory"), 12),
  atMost("Memory from 1,000 to 10,000 units", growth(large, huge, "memory"), 12),
  atMost(
    "Bytes a shot, of the baseline",
    ourBytes / theirBytes,
    0.7,
    `${ourBytes.toFixed(0)} of ${theirBytes.toFixed(0)}`,
  ),
  atMost(
    "The same for a flight ten times as long",
    ourFarBytes / theirBytes,
    0.7,
    `${ourFarBytes.toFixed(0)} bytes`,
  ),
  atMost(`Encodings for ${batches.sent} subscribers`, batches.encoded, 1, `a tick takes ${ms(crowded)} ms`),
  atMost(
    `Three view updates, of the SDK's decoding of a tick`,
    updates / decode,
    1,
    `${ms(updates)} of ${ms(decode)} ms, ${mean(view.map(({ shots }) => shots)).toFixed(0)} shots; ${ms(hearing)} ms more as messages arrive`,
  ),
]);
