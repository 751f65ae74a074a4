import { atMost, printTable } from "../support/report.ts";
import { baseline } from "./baseline.ts";
import { LIMITS } from "./limits.ts";
import { lean, ours } from "./ours.ts";
import type { Name } from "./race-process.ts";
import { race } from "./races.ts";
import { bytesPerShot, countEncodings } from "./runs.ts";
import type { Workload } from "./workload.ts";

const workload = (units: number, attack: Workload["attack"] = "straight") => ({ units, attack, speed: 40 });
const ms = (value: number) => value.toPrecision(3);

function raceTicks(workload: Workload, ticksInTurn: number, others: Name[]) {
  const names: Name[] = [...others, "ours", "lean"];
  return { ...workload, names, figure: race({ measure: "ticks", workload, names, ticksInTurn }) };
}

// With one order a tick, the compiler takes thousands of ticks to settle.
const tiny = raceTicks(workload(20), 2000, ["baseline", "floor"]);
const small = raceTicks(workload(100), 300, ["baseline", "floor"]);
const large = raceTicks(workload(1000), 50, ["baseline", "floor"]);
// The baseline would take about a second a tick.
const huge = raceTicks(workload(10_000), 25, ["floor"]);
const homing = raceTicks(workload(1000, "homing"), 60, ["baseline"]);
const brawl = raceTicks(workload(1000, "melee"), 60, ["baseline"]);
const views = race({ measure: "views", workload: workload(1000), names: ["ours", "lean"], ticksInTurn: 50 });

printTable(
  "Tick time in ms: the median, the mean and the 99th percentile",
  [tiny, small, large, huge, homing, brawl].map(({ attack, units, names, figure }) => {
    const cell = (name: Name) =>
      names.includes(name)
        ? (["tick", "mean", "p99"] as const).map((kind) => ms(figure((of) => of[name][kind]))).join(", ")
        : "";
    const mib = (name: Name) => figure((of) => of[name].memory / 2 ** 20).toFixed(1);
    const hits = (name: Name) => (names.includes(name) ? figure((of) => of[name].hits).toFixed(0) : "-");
    return {
      Attack: attack,
      Units: units,
      Baseline: cell("baseline"),
      Floor: cell("floor"),
      "Default room": cell("ours"),
      "Lean room": cell("lean"),
      "Memory: default, lean": `${mib("ours")}, ${mib("lean")} MiB`,
      "Hits a second: baseline, ours": `${hits("baseline")}, ${hits("ours")}`,
    };
  }),
);

const standing = { ...workload(1000), standing: true };
const theirBytes = await bytesPerShot(baseline, standing, 20);

for (const [name, make] of [
  ["ours", ours],
  ["lean", lean],
] as const) {
  const limits = LIMITS[name];
  const against = ({ figure }: typeof tiny, other: Name) => figure((of) => of[name].tick / of[other].tick);
  const memory = ({ figure }: typeof tiny) => figure((of) => of[name].memory);
  printTable(name === "ours" ? "A default room" : "A lean room", [
    atMost("Tick at 20 units, of the baseline", against(tiny, "baseline"), limits.tiny),
    atMost("Tick at 100 units, of the floor", against(small, "floor"), limits.small),
    atMost("Tick at 1,000 units, of the floor", against(large, "floor"), limits.large),
    atMost(
      "The same, by mean times",
      large.figure((of) => of[name].mean / of.floor.mean),
      limits.large,
    ),
    atMost("Tick at 10,000 units, of the floor", against(huge, "floor"), limits.huge),
    atMost("Homing shots, of the baseline", against(homing, "baseline"), limits.homing),
    atMost("Melee, of the baseline", against(brawl, "baseline"), limits.melee),
    atMost(
      "99th percentile at 10,000 units, of the median",
      huge.figure((of) => of[name].p99 / of[name].tick),
      limits.p99,
    ),
    atMost(
      "Memory for ten times the units",
      Math.max(memory(large) / memory(small), memory(huge) / memory(large)),
      12,
    ),
    atMost(
      "Bytes for a shot",
      await bytesPerShot(make, standing, 20),
      limits.bytes,
      `the baseline's are ${theirBytes.toFixed(0)}`,
    ),
    atMost(
      "The same for a flight ten times as long",
      await bytesPerShot(make, { ...standing, speed: 4 }, 20),
      limits.bytes,
    ),
    atMost(
      "A view's work, of the SDK's decoding of a default room",
      views((of) => of[name].work / of.ours.decode),
      limits.view,
      `${ms(views((of) => of[name].work))} of ${ms(views((of) => of.ours.decode))} ms, ` +
        `${views((of) => of[name].shots).toFixed(0)} shots`,
    ),
  ]);
}

const batches = await countEncodings(workload(1000), 100);
printTable("The stream", [atMost(`Encodings for ${batches.sent} subscribers`, batches.encoded, 1)]);
