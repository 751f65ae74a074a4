/** A queue that is filled and emptied in every step. An array would give its memory back each time, and grow anew. */
export class ReusedList<T> {
  readonly #items: (T | undefined)[] = [];
  #start = 0;
  #end = 0;

  push(item: T): void {
    this.#items[this.#end++] = item;
  }

  some(test: (item: T) => boolean): boolean {
    return this.#items.some((item) => item !== undefined && test(item));
  }

  /** Removes the oldest item, if there is one. */
  take(): T | undefined {
    if (this.#start === this.#end) return undefined;
    const item = this.#items[this.#start];
    this.#items[this.#start++] = undefined;
    if (this.#start === this.#end) this.#start = this.#end = 0;
    return item;
  }
}
