import { $changes, $track, $values, MapSchema, Metadata, OPERATION, type Schema } from "@colyseus/schema";
import { Unit } from "./unit.ts";

// Being told of writes keeps queries exact between steps, and lets a step skip the units that the game left alone.

/** The groups of a unit's fields. */
export const POSITION = 0;
export const TRAITS = 1;
export const HEALTH = 2;
/** `readyAt` and `resist`, and their entries. */
export const MAPS = 3;
export const FIELD_GROUPS = 4;
export type FieldGroup = typeof POSITION | typeof TRAITS | typeof HEALTH | typeof MAPS;

/** Is told of each write to a unit. */
export interface Watcher {
  wrote(group: FieldGroup): void;
}

const WATCHER = Symbol("watcher");
type Watched = { [WATCHER]?: Watcher };

export function watch(unit: Unit, watcher: Watcher | undefined): void {
  setWatcher(unit, watcher);
  watchMap(unit.readyAt, watcher);
  watchMap(unit.resist, watcher);
}

export function isWatched(unit: Unit): boolean {
  return (unit as Watched)[WATCHER] !== undefined;
}

function setWatcher(object: object, watcher: Watcher | undefined): void {
  Object.defineProperty(object, WATCHER, { value: watcher, writable: true });
}

/** What a unit's map becomes, whoever made it. */
class WatchedMap extends MapSchema<number> {
  override set(key: string, value: number): this {
    (this as Watched)[WATCHER]?.wrote(MAPS);
    return super.set(key, value);
  }

  override delete(key: string): boolean {
    (this as Watched)[WATCHER]?.wrote(MAPS);
    return super.delete(key);
  }

  override clear(): void {
    (this as Watched)[WATCHER]?.wrote(MAPS);
    super.clear();
  }
}

function watchMap(map: MapSchema<number> | undefined, watcher: Watcher | undefined): void {
  if (!map) return;
  // In the other order V8 gives each map a hidden class of its own, which slows every MapSchema in the process.
  setWatcher(map, watcher);
  Object.setPrototypeOf(map, WatchedMap.prototype);
}

type Setter = (this: Unit & Watched, value: unknown) => void;

function wrapSetter(field: keyof Unit & string, wrap: (set: Setter) => Setter): void {
  const accessors: { set?: Setter } | undefined = Object.getOwnPropertyDescriptor(Unit.prototype, field);
  // This runs on import, before the plugin's own check of Colyseus can.
  if (!accessors?.set) {
    throw new Error(
      "colyseus-combat cannot run on this @colyseus/schema, whose fields are not accessors. It is known to work with 5.0.34.",
    );
  }
  Object.defineProperty(Unit.prototype, field, { ...accessors, set: wrap(accessors.set) });
}

/** Schema would delete a field that is set to `undefined` or `null`. These are given `blank` instead. */
function watchFields(group: FieldGroup, blank: unknown, ...fields: (keyof Unit & string)[]): void {
  for (const field of fields) {
    wrapSetter(
      field,
      (set) =>
        function (value) {
          set.call(this, value ?? blank);
          this[WATCHER]?.wrote(group);
        },
    );
  }
}

/**
 * Schema's accessors serve every field of every class, so the compiler cannot specialise them. A game writes each
 * unit's position in each tick, so for a number these two do the same work themselves, in half the time.
 */
function watchCoordinate(field: "x" | "y"): void {
  const index = Object.keys(Metadata.getFields(Unit) as object).indexOf(field);
  wrapSetter(
    field,
    (set) =>
      function (value) {
        const values = this[$values];
        if (value === values[index]) return;
        if (typeof value === "number") {
          (this.constructor as typeof Schema)[$track](this[$changes]!, index, OPERATION.ADD);
          values[index] = value;
        } else set.call(this, value ?? NaN);
        this[WATCHER]?.wrote(POSITION);
      },
  );
  Object.defineProperty(Unit.prototype, field, {
    get(this: Unit): unknown {
      return this[$values][index];
    },
  });
}

watchCoordinate("x");
watchCoordinate("y");
watchFields(TRAITS, "", "kind", "team", "owner");
watchFields(TRAITS, NaN, "radius", "attackSpeed");
watchFields(HEALTH, NaN, "hp", "maxHp");
watchFields(HEALTH, false, "alive");

for (const field of ["readyAt", "resist"] as const) {
  wrapSetter(
    field,
    (set) =>
      function (value) {
        set.call(this, value);
        const watcher = this[WATCHER];
        if (!watcher) return;
        watchMap(this[field], watcher);
        watcher.wrote(MAPS);
      },
  );
}
