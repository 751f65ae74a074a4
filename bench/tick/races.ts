import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { median } from "../support/report.ts";
import type { Measures, Name, Race } from "./race-process.ts";

/** The compiler's choices and the heap's layout differ from process to process, and move a ratio by up to a third. */
const RUNS = 3;
const PROGRAM = fileURLToPath(new URL("race-process.ts", import.meta.url));

type Results<Measure extends keyof Measures> = Record<Name, Awaited<ReturnType<Measures[Measure]>>[number]>;

/**
 * Runs a race several times, each in a new process that holds all of its contenders. The function that it returns
 * works a figure out for each run, and gives the median.
 */
export function race<Measure extends keyof Measures>(given: Race & { readonly measure: Measure }) {
  const runs = Array.from({ length: RUNS }, (_, run) => {
    // The order in which the rooms are made matters too, so it changes.
    const names = given.names.map((_, i) => given.names[(i + run) % given.names.length]);
    const command = [...process.execArgv, "--no-warnings", PROGRAM, JSON.stringify({ ...given, names })];
    return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" })) as Results<Measure>;
  });
  return (figure: (results: Results<Measure>) => number) => median(runs.map(figure));
}
