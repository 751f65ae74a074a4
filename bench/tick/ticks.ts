import { atMost, mean, percentile, printTable } from "../support/report.ts";
import { baseline } from "./baseline.ts";
import { floor } from "./floor.ts";
import { LIMITS } from "./limits.ts";
import { lean, ours } from "./ours.ts";
import { bytesPerShot, countEncodings, timeTicks, timeViews, type Make } from "./runs.ts";
import type { Workload } from "./workload.ts";

const workload = (units: number, attack: Workload["attack"] = "straight") => ({ units, attack, speed: 40 });
const median = (values: readonly number[]) => percentile(values, 0.5);
const ms = (value: number) => value.toPrecision(3);

async function race(workload: Workload, ticksInTurn: number, contenders: Record<string, Make>) {
  const names = Object.keys(contenders);
  const runs = await timeTicks(Object.values(contenders), workload, ticksInTurn);
  const results = runs.map(
    ({ times, ...rest }, i) =>
      [names[i]!, { tick: median(times), p99: percentile(times, 0.99), ...rest }] as const,
  );
  return { ...workload, of: Object.fromEntries(results) };
}

const all = { baseline, floor, ours, lean };
// With one order a tick, the compiler takes thousands of ticks to settle.
const tiny = await race(workload(20), 2000, all);
const small = await race(workload(100), 400, all);
const large = await race(workload(1000), 60, all);
// The baseline would take about a second a tick.
const huge = await race(workload(10_000), 30, { floor, ours, lean });
const homing = await race(workload(1000, "homing"), 100, { baseline, ours, lean });
const brawl = await race(workload(1000, "melee"), 100, { baseline, ours, lean });

printTable(
  "Tick time in ms: the median, and the 99th percentile",
  [tiny, small, large, huge, homing, brawl].map(({ attack, units, of }) => {
    const cell = (name: string) => (of[name] ? `${ms(of[name].tick)}, ${ms(of[name].p99)}` : "");
    return {
      Attack: attack,
      Units: units,
      Baseline: cell("baseline"),
      Floor: cell("floor"),
      "Default room": cell("ours"),
      "Lean room": cell("lean"),
      "Memory: default, lean": `${[of.ours!, of.lean!].map(({ memory }) => (memory / 2 ** 20).toFixed(1)).join(", ")} MiB`,
      "Hits a second: baseline, ours": `${of.baseline?.hits.toFixed(0) ?? "-"}, ${of.ours!.hits.toFixed(0)}`,
    };
  }),
);

const standing = { ...workload(1000), standing: true };
const theirBytes = await bytesPerShot(baseline, standing, 20);
const batches = await countEncodings(workload(1000), 100);

async function measureRoom(make: Make, frames: (typeof views)[number]) {
  return {
    bytes: await bytesPerShot(make, standing, 20),
    farBytes: await bytesPerShot(make, { ...standing, speed: 4 }, 20),
    decode: median(frames.map(({ decode }) => decode)),
    viewWork: median(frames.map(({ work }) => work)),
    shots: mean(frames.map(({ shots }) => shots)),
  };
}

const views = await timeViews([ours, lean], workload(1000), 50);
const rooms = { ours: await measureRoom(ours, views[0]!), lean: await measureRoom(lean, views[1]!) };

for (const name of ["ours", "lean"] as const) {
  const limits = LIMITS[name];
  const { bytes, farBytes, viewWork, shots } = rooms[name];
  const { decode } = rooms.ours;
  const against = ({ of }: typeof tiny, other: string) => of[name]!.tick / of[other]!.tick;
  const growth = (key: "tick" | "memory") =>
    Math.max(large.of[name]![key] / small.of[name]![key], huge.of[name]![key] / large.of[name]![key]);
  printTable(name === "ours" ? "A default room" : "A lean room", [
    atMost("Tick at 20 units, of the baseline", against(tiny, "baseline"), limits.tiny),
    atMost("Tick at 1,000 units, of the floor", against(large, "floor"), limits.large),
    atMost("Tick at 10,000 units, of the floor", against(huge, "floor"), limits.huge),
    atMost("Homing shots, of the baseline", against(homing, "baseline"), limits.homing),
    atMost("Melee, of the baseline", against(brawl, "baseline"), limits.melee),
    atMost(
      "99th percentile at 10,000 units, of the median",
      huge.of[name]!.p99 / huge.of[name]!.tick,
      limits.p99,
    ),
    atMost("Tick for ten times the units", growth("tick"), limits.growth),
    atMost("Memory for ten times the units", growth("memory"), 12),
    atMost("Bytes for a shot", bytes, limits.bytes, `the baseline's are ${theirBytes.toFixed(0)}`),
    atMost("The same for a flight ten times as long", farBytes, limits.bytes),
    atMost(
      "A view's work, of the SDK's decoding of a default room",
      viewWork / decode,
      limits.view,
      `${ms(viewWork)} of ${ms(decode)} ms, ${shots.toFixed(0)} shots`,
    ),
  ]);
}
printTable("The stream", [atMost(`Encodings for ${batches.sent} subscribers`, batches.encoded, 1)]);
