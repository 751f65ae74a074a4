import { CombatError } from "./combat-error.ts";

/** Plain copies of the game's own fields of a unit, by name. Never changed, only replaced. */
export type Fields = Readonly<Record<string, unknown>>;

export const NO_FIELDS: Fields = Object.freeze({});

/** This is more fields than a schema can have. */
export const MAX_FIELDS = 100;

/** Returns a copy of a `fields` option. `path` names it in the error. */
export function checkedFieldNames(names: unknown, path: string): string[] {
  if (!Array.isArray(names) || !names.every((name) => typeof name === "string"))
    throw new CombatError(`${path}: expected an array of field names, such as ["name", "mana"]`);
  if (names.length > MAX_FIELDS) throw new CombatError(`${path}: expected at most ${MAX_FIELDS} names`);
  return [...names];
}

/** The named fields of `unit`, or undefined if they are as `before`. One that has no value is left out. */
export function changedFields(unit: object, names: readonly string[], before: Fields): Fields | undefined {
  const values = unit as Fields;
  if (names.every((name) => isSame(values[name], before[name]))) return undefined;
  const fields: Record<string, unknown> = {};
  for (const name of names) if (values[name] !== undefined) fields[name] = plainCopy(values[name]);
  return fields;
}

function isSame(value: unknown, copy: unknown): boolean {
  return needsJson(value) ? jsonOf(value) === jsonOf(copy) : Object.is(value, copy);
}

function plainCopy(value: unknown): unknown {
  return needsJson(value) ? JSON.parse(jsonOf(value)) : value;
}

function needsJson(value: unknown): boolean {
  return typeof value === "object" || typeof value === "bigint";
}

/** Schemas and their collections have a `toJSON`. JSON has no bigint, so one becomes its digits. */
function jsonOf(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) => (typeof item === "bigint" ? String(item) : item));
}
