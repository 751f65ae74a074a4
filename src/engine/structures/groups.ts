const NONE: ReadonlySet<never> = new Set();

/** A set of items for each key. A key takes no memory once its set is empty. */
export class Groups<Item> {
  readonly #sets = new Map<string, Set<Item>>();

  of(key: string): ReadonlySet<Item> {
    return this.#sets.get(key) ?? NONE;
  }

  add(key: string, item: Item): void {
    this.#sets.set(key, (this.#sets.get(key) ?? new Set<Item>()).add(item));
  }

  remove(key: string, item: Item): void {
    const set = this.#sets.get(key);
    if (set?.delete(item) && set.size === 0) this.#sets.delete(key);
  }
}
