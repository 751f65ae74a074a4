import { $changes, $refId, type ChangeTree, MapSchema, type Schema } from "@colyseus/schema";

// All that we rely on of MapSchema's bookkeeping is in this file.

/** `map.set`, safe for keys such as "constructor", which MapSchema would find on its index's prototype. */
export function setEntry<V>(map: MapSchema<V>, key: string, value: V): void {
  if (key in Object.prototype) Object.setPrototypeOf(map._collectionIndexes, null);
  // Bypass the override of a watched map, because the engine's own writes need not be read back.
  MapSchema.prototype.set.call(map, key, value);
}

/** `map.delete`. A map keeps what it deleted until the next patch, which never comes if nothing syncs it. */
export function deleteEntry<V>(map: MapSchema<V>, key: string): void {
  map.delete(key);
  if (map[$changes].root === undefined) map[$changes].discard();
}

/**
 * `deleteEntry` for an instance that may never come back. The encoder would keep a reference count of 0 for the
 * instance and each of its parts for ever, only to know that they must be sent whole if they return. This deletes the
 * counts, and sets a flag on each part that has the same effect.
 */
export function releaseEntry<V extends Schema>(map: MapSchema<V>, key: string): void {
  const { root } = map[$changes];
  const value = map.get(key);
  deleteEntry(map, key);
  const release = (tree: ChangeTree): void => {
    if (tree.root !== undefined) return;
    delete root!.refCount[(tree.ref as Schema)[$refId]!];
    tree.needsRestage = true;
    // Another state's encoder numbers its full states from 1 again, and would skip an instance that bears the same number.
    tree._fullSyncGen = 0;
    tree.forEachChild(release);
  };
  if (root && value) release(value[$changes]!);
}

/** Whether clients have been sent the deletion of `key`, so that the key and its instance can be used again. */
export function isDeletionSent<V>(map: MapSchema<V>, key: string): boolean {
  return !Object.hasOwn(map._collectionIndexes, key);
}
