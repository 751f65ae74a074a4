// Some of the runtimes that the view supports lack `Array.prototype.at` and `findLast`.

export function lastOf<T>(items: readonly T[]): T | undefined {
  return items[items.length - 1];
}

export function lastWhere<T>(items: readonly T[], test: (item: T) => boolean): T | undefined {
  for (let i = items.length - 1; i >= 0; i--) if (test(items[i]!)) return items[i];
  return undefined;
}
