/** Of two middle values, the greater. */
export function median(values: ArrayLike<number>): number {
  return new Float64Array(values).sort()[values.length >> 1]!;
}
