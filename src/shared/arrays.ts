/** Some of the runtimes that the view supports lack `Array.prototype.at` and `findLast`. */
export function lastOf<T>(items: readonly T[]): T | undefined {
  return items[items.length - 1];
}

export function lastWhere<T>(items: readonly T[], test: (item: T) => boolean): T | undefined {
  for (let i = items.length - 1; i >= 0; i--) if (test(items[i]!)) return items[i];
  return undefined;
}

/** A binary search, of items in which all that pass `test` come last. The length if none does. */
export function firstIndex<T>(items: readonly T[], test: (item: T) => boolean): number {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >> 1;
    if (test(items[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Of two middle values, the greater. */
export function median(values: ArrayLike<number>): number {
  return new Float64Array(values).sort()[values.length >> 1]!;
}

/** The entry for a hit frame. A single entry serves them all, and the last serves any that `stats` has added. */
export function ofFrame<T>(items: readonly T[], index: number): T {
  return items[Math.min(index, items.length - 1)]!;
}
