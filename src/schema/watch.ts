import { Unit } from "./unit.ts";

// Hearing of writes keeps queries exact between steps, and lets a step skip the units that the game left alone.

/** The groups of a unit's fields, as bits. */
export const POSITION = 1;
export const TRAITS = 2;
export const HEALTH = 4;

/** Hears of each write to a unit. */
export interface Watcher {
  wrote(group: number): void;
}

const WATCHER = Symbol("watcher");
type Watched = { [WATCHER]?: Watcher };

/** Schema would delete a field that is set to `undefined` or `null`. These are given `blank` instead. */
function watchFields(group: number, blank: unknown, ...fields: (keyof Unit & string)[]): void {
  for (const field of fields) {
    const accessors = Object.getOwnPropertyDescriptor(Unit.prototype, field) as {
      set: (value: unknown) => void;
    };
    const { set } = accessors;
    Object.defineProperty(Unit.prototype, field, {
      ...accessors,
      set(this: Watched, value: unknown) {
        set.call(this, value ?? blank);
        this[WATCHER]?.wrote(group);
      },
    });
  }
}

watchFields(POSITION, NaN, "x", "y");
watchFields(TRAITS, "", "kind", "team", "owner");
watchFields(TRAITS, NaN, "radius", "attackSpeed");
watchFields(HEALTH, NaN, "hp", "maxHp");
watchFields(HEALTH, false, "alive");

export function watch(unit: Unit, watcher: Watcher | undefined): void {
  Object.defineProperty(unit, WATCHER, { value: watcher, writable: true });
}

export function isWatched(unit: Unit): boolean {
  return (unit as Watched)[WATCHER] !== undefined;
}
