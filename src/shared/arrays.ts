/** Some of the runtimes that the view supports lack `Array.prototype.at` and `findLast`. */
export function lastOf<T>(items: readonly T[]): T | undefined {
  return items[items.length - 1];
}

export function lastWhere<T>(items: readonly T[], test: (item: T) => boolean): T | undefined {
  for (let i = items.length - 1; i >= 0; i--) if (test(items[i]!)) return items[i];
  return undefined;
}

/**
 * The index of the first item that passes `test`, or the length if none does. It is a binary search, so the items that
 * pass must all come last.
 */
export function firstIndex<T>(items: readonly T[], test: (item: T) => boolean): number {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >> 1;
    if (test(items[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** With an even number of values, it returns the greater of the two in the middle. */
export function median(values: ArrayLike<number>): number {
  return new Float64Array(values).sort()[values.length >> 1]!;
}

/** The entry for a hit frame. A single entry serves them all, and the last serves any that `stats` has added. */
export function ofFrame<T>(items: readonly T[], index: number): T {
  return items[Math.min(index, items.length - 1)]!;
}
