import {
  $changes,
  $refId,
  $values,
  OPERATION,
  type ChangeTree,
  type MapSchema,
  type Schema,
  StateView,
} from "@colyseus/schema";
import type { CombatState } from "./combat-state.ts";
import type { Unit } from "./unit.ts";

// All that we rely on of how `StateView` and the encoder keep their books is in this file.

interface FieldInfo {
  readonly index: number;
  readonly name: string;
  readonly type: unknown;
  /** Present for a `.view()` field. It is negative if the field names no tag. */
  readonly tag?: number;
}

const fieldsByClass = new WeakMap<object, FieldInfo[]>();

/** The fields of a schema class. A collection has none. */
export function fieldsOf(type: object): readonly FieldInfo[] {
  let fields = fieldsByClass.get(type);
  if (fields) return fields;
  fieldsByClass.set(type, (fields = []));
  const metadata = (type as { [Symbol.metadata]?: Record<string, FieldInfo> })[Symbol.metadata] ?? {};
  // A subclass inherits its parent's fields from the prototype.
  for (const index in metadata) fields.push(metadata[index]!);
  return fields;
}

export function isFogged(state: CombatState): boolean {
  return fieldsOf(state.constructor).some(({ name, tag }) => name === "units" && tag !== undefined);
}

/** Identifies the encoder that syncs a state. A view serves only one. Undefined if nothing syncs it. */
export function encoderOf(state: CombatState): object | undefined {
  return state[$changes]!.root;
}

/** Whether any class that the room can sync, other than that of `state`, has a field that a view filters. */
export function hasOtherViewFields(state: CombatState): boolean {
  const types = [...(state[$changes]!.root?.types.schemas.keys() ?? [])] as object[];
  const isFiltered = ({ tag, type }: FieldInfo) =>
    tag !== undefined || Object.hasOwn(Object(type) as object, "stream");
  return types.some((type) => type !== state.constructor && fieldsOf(type).some(isFiltered));
}

/** Whether anything in the state besides `units` holds the unit, and whether a view filters any such place. */
export function otherHolders(unit: Unit, units: MapSchema<Unit>): "none" | "public" | "filtered" {
  const { parent, parentIndex, extraParents, root } = unit[$changes]!;
  if (root === undefined || (parent === units && !extraParents)) return "none";
  const holders = [{ ref: parent!, index: parentIndex! }];
  for (let other = extraParents; other; other = other.next) holders.push(other);
  // The map of a state that the room has replaced stays a parent, but nothing syncs it.
  const synced = holders.filter(({ ref }) => ref !== units && ref[$changes]!.root === root);
  if (synced.length === 0) return "none";
  const isFiltered = ({ ref, index }: (typeof holders)[number]) =>
    ref[$changes]!.isFiltered ||
    fieldsOf(ref.constructor).some((field) => field.index === index && field.tag !== undefined);
  return synced.some(isFiltered) ? "filtered" : "public";
}

/** The path of the first `.view()` field with no tag in a class, or in the classes that it holds. */
export function untaggedViewField(type: object, visited = new Set<object>()): string | undefined {
  if (visited.has(type)) return undefined;
  visited.add(type);
  for (const { name, tag, type: declared } of fieldsOf(type)) {
    if (tag !== undefined && tag < 0) return name;
    // What a tagged field holds goes only to those who were granted it.
    if (tag !== undefined) continue;
    const held: unknown = typeof declared === "object" ? Object.values(declared!)[0] : declared;
    const inner = typeof held === "function" ? untaggedViewField(held, visited) : undefined;
    if (inner !== undefined) return `${name}.${inner}`;
  }
  return undefined;
}

interface ClassInfo {
  /** The bits of its fields' tags. */
  readonly tags: readonly number[];
  /** Its maps, arrays and sets of numbers, strings or booleans. */
  readonly primitiveCollections: readonly string[];
}

const classes = new WeakMap<object, ClassInfo>();

function infoOf({ constructor }: Unit): ClassInfo {
  let info = classes.get(constructor);
  if (info) return info;
  const fields = fieldsOf(constructor);
  const bits = fields.reduce((all, { tag = 0 }) => all | Math.max(tag, 0), 0);
  const holdsPrimitives = ({ type }: FieldInfo) =>
    typeof type === "object" && typeof Object.values(type!)[0] === "string";
  info = {
    tags: Array.from({ length: 31 }, (_, i) => 1 << i).filter((bit) => bits & bit),
    primitiveCollections: fields.filter(holdsPrimitives).map(({ name }) => name),
  };
  classes.set(constructor, info);
  return info;
}

/** A number that grows whenever a new schema or collection is put anywhere in the room's state. */
export function instanceCount(state: CombatState): number {
  return (state[$changes]!.root as unknown as { nextUniqueId: number }).nextUniqueId;
}

/**
 * Whether a unit has a new collection of primitives. If that was made after the unit was added to a view, clients get
 * it empty until the unit is added again.
 */
export function hasNewPrimitiveCollection(unit: Unit): boolean {
  for (const name of infoOf(unit).primitiveCollections) {
    if ((unit as unknown as Record<string, Schema | undefined>)[name]?.[$changes]?.isNew) return true;
  }
  return false;
}

/** A view whose full state has `units`, with none in it. */
export function emptyView(state: CombatState): StateView {
  const view = new StateView();
  // Adding anything ties the view to the encoder, and adding `units` would add every unit.
  view.add(state.projectiles);
  view.markVisible(state.units[$changes]);
  view.changes.clear();
  return view;
}

/** Sends the unit whole, with the tagged fields that the game has granted this view. Returns its index in its map. */
export function showUnit(view: StateView, unit: Unit): number {
  view.add(unit);
  for (const tag of infoOf(unit).tags) if (view.hasTag(unit, tag)) view.add(unit, tag);
  // The client may still have the instance from before it was spawned again, with fields that it has lost since.
  const changes = view.changes.get(unit[$refId]!);
  for (const { index, tag } of fieldsOf(unit.constructor))
    if (tag === undefined && unit[$values][index] === undefined) changes?.set(index, OPERATION.DELETE);
  return unit[$changes]!.parentIndex!;
}

/**
 * Call it when a unit is shown at the same `index` from which another is hidden. A plain addition would leave the
 * hidden one in the client's memory.
 */
export function markReplaced(view: StateView, units: MapSchema<Unit>, index: number): void {
  view.changes.get(units[$refId]!)?.set(index, OPERATION.DELETE_AND_ADD);
}

/**
 * Takes a unit that was shown at `index` from the view's clients. `view.remove` alone will not do for one that has left
 * the map: its instance would stay visible, and a hidden unit that has taken its id would leave it behind as a ghost.
 */
export function hideUnit(view: StateView, units: MapSchema<Unit>, unit: Unit, index: number): void {
  const tree = unit[$changes]!;
  if (tree.root && tree.parent === units && tree.parentIndex === index) return void view.remove(unit);
  forgetUnit(view, unit);
  const refId = units[$refId]!;
  view.changes.set(
    refId,
    (view.changes.get(refId) ?? new Map<number, OPERATION>()).set(index, OPERATION.DELETE),
  );
}

/** Makes an instance invisible to a view, and sends nothing. */
export function forgetUnit(view: StateView, unit: Unit): void {
  const unmark = (tree: ChangeTree): void => {
    view.unmarkVisible(tree);
    view.changes.delete((tree.ref as Schema)[$refId]!);
    tree.forEachChild(unmark);
  };
  unmark(unit[$changes]!);
  const listed = view.iterable ? view.items.indexOf(unit) : -1;
  if (listed >= 0) view.items.splice(listed, 1);
}

/** Whether the game has cleared or disposed of a view, or may have removed a unit from it, since the last patch. */
export function wasTouched(view: StateView): boolean {
  return view.changes.size > 0 || view.id < 0;
}
