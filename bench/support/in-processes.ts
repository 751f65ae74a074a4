import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { median } from "./report.ts";

/** The compiler's choices and the heap's layout differ from process to process, and move a ratio by up to a third. */
const RUNS = 3;

/**
 * Runs a race several times, each in a new process that holds all of its contenders. `program` gets `race` as its argument
 * and prints its results, both as JSON. The function that is returned works a figure out for each run, and gives the median.
 */
export function raceInProcesses<Results>(program: URL, race: { readonly names: readonly string[] }) {
  const runs = Array.from({ length: RUNS }, (_, run) => {
    // The order in which the rooms are made matters too, so it changes.
    const names = race.names.map((_, i) => race.names[(i + run) % race.names.length]);
    const command = [
      ...process.execArgv,
      "--no-warnings",
      fileURLToPath(program),
      JSON.stringify({ ...race, names }),
    ];
    return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" })) as Results;
  });
  return (figure: (results: Results) => number) => median(runs.map(figure));
}
