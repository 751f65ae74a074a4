import { $changes, type MapSchema } from "@colyseus/schema";

// All that we rely on of MapSchema's bookkeeping is in this file.

/** `map.set`, safe for keys such as "constructor", which MapSchema would find on its index's prototype. */
export function setEntry<V>(map: MapSchema<V>, key: string, value: V): void {
  if (key in Object.prototype) Object.setPrototypeOf(map._collectionIndexes, null);
  map.set(key, value);
}

/** `map.delete`. A map keeps what it deleted until the next patch, which never comes if nothing syncs it. */
export function deleteEntry<V>(map: MapSchema<V>, key: string): void {
  map.delete(key);
  if (map[$changes].root === undefined) map[$changes].discard();
}

/** Whether clients have been sent the deletion of `key`, so that the key and its instance can be used again. */
export function isDeletionSent<V>(map: MapSchema<V>, key: string): boolean {
  return !Object.hasOwn(map._collectionIndexes, key);
}
