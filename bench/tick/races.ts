import { raceInProcesses } from "../support/in-processes.ts";
import type { Measures, Name, Race } from "./race-process.ts";

type Results<Measure extends keyof Measures> = Record<Name, Awaited<ReturnType<Measures[Measure]>>[number]>;

export function race<Measure extends keyof Measures>(given: Race & { readonly measure: Measure }) {
  return raceInProcesses<Results<Measure>>(new URL("race-process.ts", import.meta.url), given);
}
