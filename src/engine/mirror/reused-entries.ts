import type { MapSchema, Schema } from "@colyseus/schema";
import { deleteEntry, isDeletionSent } from "../../schema/maps.ts";
import type { Entry } from "../model/entry.ts";

/**
 * The entries of a map whose contents come and go. Schema keeps a few bytes, on the server and on each client, for
 * every key and instance that it has ever seen, so both are used again once their removal has been patched.
 */
export class ReusedEntries<T extends Schema> {
  readonly #map: MapSchema<T>;
  readonly #type: new () => T;
  #made = 0;
  /** The free entries, as a queue: the oldest is the first to have been patched. */
  #oldest: Entry<T> | undefined;
  #newest: Entry<T> | undefined;

  /** What is in `map` is dropped, because the engine has no record of it. */
  constructor(map: MapSchema<T>, type: new () => T) {
    this.#map = map;
    this.#type = type;
    for (const key of [...map.keys()]) deleteEntry(map, key);
  }

  /** `fill` must write every field, since the instance may have been used before. */
  add<From>(from: From, fill: (value: T, from: From) => void): Entry<T> {
    const entry = this.#take();
    fill(entry.value, from);
    this.#map.set(entry.key, entry.value);
    return entry;
  }

  remove(entry: Entry<T> | undefined): void {
    if (!entry) return;
    deleteEntry(this.#map, entry.key);
    entry.next = undefined;
    if (this.#oldest) this.#newest!.next = entry;
    else this.#oldest = entry;
    this.#newest = entry;
  }

  #take(): Entry<T> {
    const entry = this.#oldest;
    if (!entry || !isDeletionSent(this.#map, entry.key))
      return { key: (this.#made++).toString(36), value: new this.#type(), next: undefined };
    this.#oldest = entry.next;
    return entry;
  }
}
