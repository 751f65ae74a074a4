/** A list that is filled and emptied in every step. An array would give its memory back each time, and grow anew. */
export class ReusedList<T> {
  readonly #items: (T | undefined)[] = [];
  #length = 0;

  push(item: T): void {
    this.#items[this.#length++] = item;
  }

  some(test: (item: T) => boolean): boolean {
    return this.#items.some((item) => item !== undefined && test(item));
  }

  get isEmpty(): boolean {
    return this.#length === 0;
  }

  /** Empties it through `use`, which may push more. */
  drain(use: (item: T) => void): void {
    const items = this.#items;
    for (let i = 0; i < this.#length; i++) {
      const item = items[i];
      items[i] = undefined;
      // `use` may have drained the list itself.
      if (item !== undefined) use(item);
    }
    this.#length = 0;
  }
}
