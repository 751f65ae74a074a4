// Plain data, described as data. The packing, snapshots and the replay reader are all driven by these shapes.
// A validation library would be several times the size of the whole client entry point.

export const TEXT = 0;
export const NUMBER = 1;
/** A swing or projectile id. */
export const ID = 2;
export const TIME = 3;
export const LENGTH = 4;
export const ANGLE = 5;
export const BOOLEAN = 6;
/** `true` or absent. */
export const FLAG = 7;

/** One of the kinds above; a list of one shape; a pair; or an object. */
export type Shape = number | [item: Shape] | [first: Shape, second: Shape] | Struct;

export interface Struct {
  /** `bit` is 0 for a required field. Each optional field has a bit of its own. */
  readonly fields: readonly { readonly name: string; readonly shape: Shape; readonly bit: number }[];
}

export function struct(required: Record<string, Shape>, optional: Record<string, Shape> = {}): Struct {
  return {
    fields: [
      ...Object.entries(required).map(([name, shape]) => ({ name, shape, bit: 0 })),
      ...Object.entries(optional).map(([name, shape], i) => ({ name, shape, bit: 1 << i })),
    ],
  };
}

/** A plain copy of `value` with only what `shape` names. `onMisfit` hears of each part that has another type. */
export function copyAs<T>(
  shape: Shape,
  value: unknown,
  onMisfit?: (name: string, expected: string) => never,
  name = "it",
): T {
  if (typeof shape === "number") {
    const type = shape === TEXT ? "string" : shape < BOOLEAN ? "number" : "boolean";
    if (typeof value !== type || value === Infinity || value === -Infinity) onMisfit?.(name, `a ${type}`);
    return value as T;
  }
  if (Array.isArray(shape)) {
    if (!Array.isArray(value)) onMisfit?.(name, "an array");
    const items = [...(value as Iterable<unknown>)];
    return (shape.length > 1 ? shape : items).map((_, i) =>
      copyAs(shape[i] ?? shape[0], items[i], onMisfit, name),
    ) as T;
  }
  if (typeof value !== "object" || value === null) onMisfit?.(name, "an object");
  const copy: Record<string, unknown> = {};
  for (const { name, shape: part, bit } of shape.fields) {
    const field = (value as Record<string, unknown>)[name];
    if (bit === 0 || field !== undefined) copy[name] = copyAs(part, field, onMisfit, name);
  }
  return copy as T;
}
