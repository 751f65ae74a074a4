// Plain data, described as data. The packed stream, snapshots and the replay reader are all driven by these shapes.

export const TEXT = 0;
export const NUMBER = 1;
/** A swing or projectile id. */
export const ID = 2;
/** A combat time. */
export const TIME = 3;
export const LENGTH = 4;
export const ANGLE = 5;
export const BOOLEAN = 6;
/** `true` or absent. */
export const FLAG = 7;
/** The `seq` of an event. */
export const SEQ = 8;
/** Any value that survives JSON. */
export const DATA = 9;

/** One of the kinds above; a list of one shape; a pair; or an object. */
export type Shape = number | [item: Shape] | [first: Shape, second: Shape] | Struct;

export interface Field {
  readonly name: string;
  readonly shape: Shape;
  readonly optional: boolean;
}

export interface Struct {
  readonly fields: readonly Field[];
}

export function struct(required: Record<string, Shape>, optional: Record<string, Shape> = {}): Struct {
  return {
    fields: [
      ...Object.entries(required).map(([name, shape]) => ({ name, shape, optional: false })),
      ...Object.entries(optional).map(([name, shape]) => ({ name, shape, optional: true })),
    ],
  };
}

function typeOfKind(kind: number): string {
  if (kind === TEXT) return "string";
  return kind === BOOLEAN || kind === FLAG ? "boolean" : "number";
}

/** A plain copy of `value` with only what `shape` names. `onMisfit` is called for a part that has another type. */
export function copyAs<T>(
  shape: Shape,
  value: unknown,
  onMisfit?: (name: string, expected: string) => never,
  name = "it",
): T {
  if (shape === DATA) return value as T;
  if (typeof shape === "number") {
    const type = typeOfKind(shape);
    if (typeof value !== type || value === Infinity || value === -Infinity) onMisfit?.(name, `a ${type}`);
    return value as T;
  }
  if (Array.isArray(shape)) {
    if (!Array.isArray(value)) onMisfit?.(name, "an array");
    const items = Array.from(value as Iterable<unknown>);
    if (shape.length === 1) return items.map((item) => copyAs(shape[0], item, onMisfit, name)) as T;
    return shape.map((part, i) => copyAs(part, items[i], onMisfit, name)) as T;
  }
  if (typeof value !== "object" || value === null) onMisfit?.(name, "an object");
  const copy: Record<string, unknown> = {};
  for (const { name, shape: part, optional } of shape.fields) {
    const field = (value as Record<string, unknown>)[name];
    if (!optional || field !== undefined) copy[name] = copyAs(part, field, onMisfit, name);
  }
  return copy as T;
}
