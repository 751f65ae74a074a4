import { $track, Schema, type ChangeTree, type OPERATION } from "@colyseus/schema";
import { Unit } from "./unit.ts";

/** Hears of each write to a unit, just before it happens. */
export interface Watcher {
  wrote(fieldIndex: number): void;
}

const WATCHER = Symbol("watcher");
type Watched = { [WATCHER]?: Watcher };

// Schema calls this static from every setter, and subclasses inherit it. Hearing of writes keeps queries
// exact between steps, and lets a step skip the units that the game left alone.
(Unit as unknown as typeof Schema)[$track] = (tree: ChangeTree, index: number, operation?: OPERATION) => {
  tree.change(index, operation);
  (tree.ref as Watched)[WATCHER]?.wrote(index);
};

export function watch(unit: Unit, watcher: Watcher | undefined): void {
  Object.defineProperty(unit, WATCHER, { value: watcher, writable: true });
}

export function isWatched(unit: Unit): boolean {
  return (unit as Watched)[WATCHER] !== undefined;
}

export function fieldIndex(name: keyof Unit & string): number {
  return (Unit as unknown as typeof Schema)[Symbol.metadata][name] as unknown as number;
}
