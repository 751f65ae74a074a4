import { $changes, $track, $values, ArraySchema, MapSchema, OPERATION, type Schema } from "@colyseus/schema";
import { Status } from "./status.ts";
import { Unit } from "./unit.ts";
import { fieldsOf } from "./views.ts";

// Tells the engine when the game writes to a unit. That keeps queries exact between steps, and lets a step skip the
// units that the game left alone.

/** The groups of a unit's fields. */
export const POSITION = 0;
export const TRAITS = 1;
export const HEALTH = 2;
/** `readyAt` and `resist`, and their entries. */
export const MAPS = 3;
export const STATUSES = 4;
export const MOVE_SPEED = 5;
export const ATTACKS = 6;
export const FIELD_GROUPS = 7;
export type FieldGroup = 0 | 1 | 2 | 3 | 4 | 5 | 6;

/** The engine's record of a unit. Each write to the unit is noted in its log. */
export interface Watcher {
  readonly writes: WriteLog;
}

export interface WriteLog {
  add(watcher: Watcher, group: FieldGroup): void;
  /** Stores the unit's new base speed, and returns that speed multiplied by the factor of its statuses. */
  addMoveSpeed(watcher: Watcher, base: number): number;
}

const WATCHER = Symbol("watcher");
type Watched = { [WATCHER]?: Watcher };

function noteWrite(object: object | undefined, group: FieldGroup): void {
  const watcher = (object as Watched | undefined)?.[WATCHER];
  watcher?.writes.add(watcher, group);
}

export function watch(unit: Unit, watcher: Watcher | undefined): void {
  setWatcher(unit, watcher);
  for (const field of MAP_FIELDS) watchMap(unit, field, watcher);
  watchAttacks(unit, watcher);
}

export function isWatched(unit: Unit): boolean {
  return (unit as Watched)[WATCHER] !== undefined;
}

function setWatcher(object: object, watcher: Watcher | undefined): void {
  Object.defineProperty(object, WATCHER, { value: watcher, writable: true });
}

/** The class that a unit's map takes on, whoever made it. */
function watchedMapClass(group: FieldGroup): { readonly prototype: object; readonly group: FieldGroup } {
  return class WatchedMap extends MapSchema<unknown> {
    static readonly group = group;

    override set(key: string, value: unknown): this {
      noteWrite(this, group);
      // Another unit's status is copied, so that undoing this write does not change that unit.
      return super.set(key, value instanceof Status ? value.clone() : value);
    }

    override delete(key: string): boolean {
      noteWrite(this, group);
      return super.delete(key);
    }

    override clear(): void {
      noteWrite(this, group);
      super.clear();
    }
  };
}

const NumberMap = watchedMapClass(MAPS);
const MAP_CLASSES = { readyAt: NumberMap, resist: NumberMap, statuses: watchedMapClass(STATUSES) };
const MAP_FIELDS = ["readyAt", "resist", "statuses"] as const;

function watchMap(unit: Unit, field: keyof typeof MAP_CLASSES, watcher: Watcher | undefined): void {
  const map = unit[field];
  if (!map) return;
  // In the other order V8 gives each map a hidden class of its own, which slows every MapSchema in the process.
  setWatcher(map, watcher);
  Object.setPrototypeOf(map, MAP_CLASSES[field].prototype);
}

/** The class that a unit's `attacks` takes on. It tells of each way to add a name; `$changeAt` is behind `list[i] = name`. */
class WatchedList extends ArraySchema<string> {}

for (const method of ["push", "unshift", "splice", "$changeAt"]) {
  const inherited = Reflect.get(ArraySchema.prototype, method) as (...args: unknown[]) => unknown;
  Reflect.set(WatchedList.prototype, method, function (this: Watched, ...args: unknown[]) {
    noteWrite(this, ATTACKS);
    return inherited.apply(this, args);
  });
}

function watchAttacks({ attacks }: Unit, watcher: Watcher | undefined): void {
  if (!attacks) return;
  setWatcher(attacks, watcher);
  Object.setPrototypeOf(attacks, WatchedList.prototype);
}

type Setter<T> = (this: T & Watched, value: unknown) => void;

function wrapSetter<T>(
  { prototype }: { readonly prototype: T },
  field: keyof T & string,
  wrap: (set: Setter<T>) => Setter<T>,
): void {
  const accessors: { set?: Setter<T> } | undefined = Object.getOwnPropertyDescriptor(prototype, field);
  // This runs on import, before the plugin's own check of Colyseus can.
  if (!accessors?.set) {
    throw new Error(
      "colyseus-combat cannot run on this @colyseus/schema, whose fields are not accessors. It is known to work with 5.0.34.",
    );
  }
  Object.defineProperty(prototype, field, { ...accessors, set: wrap(accessors.set) });
}

/** Schema would delete a field that is set to `undefined` or `null`. These are given `blank` instead. */
function watchFields(group: FieldGroup, blank: unknown, ...fields: (keyof Unit & string)[]): void {
  for (const field of fields) {
    wrapSetter<Unit>(
      Unit,
      field,
      (set) =>
        function (value) {
          set.call(this, value ?? blank);
          noteWrite(this, group);
        },
    );
  }
}

watchFields(POSITION, NaN, "x", "y");
// Most writes are to these two. Schema's own accessors serve every field of every class, so V8 cannot specialise them:
// with them, a tick of `npm run bench` is about a tenth slower.
for (const { name, index } of fieldsOf(Unit).filter(({ name }) => name === "x" || name === "y")) {
  const usual = Object.getOwnPropertyDescriptor(Unit.prototype, name)!;
  Object.defineProperty(Unit.prototype, name, {
    get(this: Unit): unknown {
      return this[$values][index];
    },
    set(this: Unit, value: unknown) {
      if (typeof value !== "number") return usual.set!.call(this, value);
      if (value === this[$values][index]) return;
      (this.constructor as typeof Schema)[$track](this[$changes]!, index, OPERATION.ADD);
      this[$values][index] = value;
      noteWrite(this, POSITION);
    },
  });
}
watchFields(TRAITS, "", "kind", "team", "owner");
watchFields(TRAITS, NaN, "radius", "attackSpeed");
watchFields(HEALTH, NaN, "hp", "maxHp");
watchFields(HEALTH, false, "alive");

// Statuses multiply in at the write, so that a game that sets the speed and then moves the unit still obeys a stun.
wrapSetter<Unit>(
  Unit,
  "moveSpeed",
  (set) =>
    function (value) {
      const base = value ?? NaN;
      const watcher = this[WATCHER];
      const speed = typeof base === "number" ? watcher?.writes.addMoveSpeed(watcher, base) : undefined;
      set.call(this, speed ?? base);
    },
);

for (const field of MAP_FIELDS) {
  wrapSetter<Unit>(
    Unit,
    field,
    (set) =>
      function (value) {
        const watcher = this[WATCHER];
        if (!watcher) return set.call(this, value);
        // Two units cannot share their statuses, so the map of another is copied.
        const isAnothers =
          field === "statuses" &&
          value instanceof MapSchema &&
          ((value as Watched)[WATCHER] ?? watcher) !== watcher;
        set.call(this, isAnothers ? value.clone() : value);
        watchMap(this, field, watcher);
        noteWrite(this, MAP_CLASSES[field].group);
      },
  );
}

wrapSetter<Unit>(
  Unit,
  "attacks",
  (set) =>
    function (value) {
      set.call(this, value);
      const watcher = this[WATCHER];
      if (!watcher) return;
      watchAttacks(this, watcher);
      noteWrite(this, ATTACKS);
    },
);

for (const field of ["stacks", "until", "shield", "since", "angle"] as const) {
  wrapSetter<Status>(
    Status,
    field,
    (set) =>
      function (value) {
        if (value === this[field]) return;
        set.call(this, value);
        noteWrite(this[$changes]?.parent, STATUSES);
      },
  );
}
