import { $changes, $refId, OPERATION, type ChangeTree, type Schema } from "@colyseus/schema";
import type { EncoderInternals } from "./internals.ts";
import { fieldNamesOf } from "./unit-classes.ts";

// A client finds each synced object by its `refId`. If the server gives an id that a client knows to another object,
// the client decodes that object into the old one: it keeps stale entries, or cannot decode at all.

/**
 * Calls `makeEncoder` for the room's new `state`. That encoder would count ids from 0 again, so the objects are given
 * ids beforehand that follow those of the room's `previous` encoder.
 */
export function continueRefIds(
  previous: EncoderInternals,
  state: Schema,
  makeEncoder: () => EncoderInternals,
): EncoderInternals {
  let nextId = previous.root.nextUniqueId;
  const prepare = (tree: ChangeTree): void => {
    const ref = tree.ref as Schema;
    if (ref[$refId] === undefined) setRefId(ref, ref === state ? 0 : nextId++);
    // An object that moves over from the old state leaves the old encoder's queue, and is sent whole.
    else Object.assign(tree, { changesNode: undefined, needsRestage: true, _fullSyncGen: 0 });
    tree.forEachChild(prepare);
  };
  prepare(state[$changes]!);
  const encoder = makeEncoder();
  encoder.root.nextUniqueId = nextId;
  if (state.constructor === previous.state.constructor) replaceFields(previous.state, state);
  return encoder;
}

/** A client keeps its root object, so it must be told to drop the old values of the root's fields. */
function replaceFields(previous: Schema, state: Schema): void {
  fieldNamesOf(state.constructor).forEach((name, index) => {
    const [before, after] = [previous, state].map((root) => Reflect.get(root, name) as unknown);
    if (before === undefined || before === after) return;
    if (after === undefined) state[$changes]!.delete(index);
    else if (typeof after === "object") state[$changes]!.change(index, OPERATION.DELETE_AND_ADD);
  });
}

/**
 * devMode numbers the objects that it restores from the start again, while returning clients still hold the old ones.
 * This gives them unused ids. The root and its own collections are not made anew by a restore, so they keep theirs.
 */
export function renumberRestored({ root, state }: EncoderInternals): void {
  for (const [id, tree] of Object.entries(root.changeTrees)) {
    const ref = tree.ref as Schema;
    const isCollection = typeof ref.assign !== "function";
    if (ref === state || (isCollection && tree.parent === state)) continue;
    const newId = root.nextUniqueId++;
    setRefId(ref, newId);
    root.changeTrees[newId] = tree;
    root.refCount[newId] = root.refCount[Number(id)]!;
    delete root.changeTrees[Number(id)];
    delete root.refCount[Number(id)];
  }
}

function setRefId(ref: Schema, id: number): void {
  Object.defineProperty(ref, $refId, { value: id, writable: true });
}
