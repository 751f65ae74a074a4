/** Seeded numbers from 0 up to 1: a Weyl sequence through the finalizer of MurmurHash3. */
export function seededRandom(seed: number): () => number {
  // Both halves of the float count, so that seeds such as 0.25 and `Date.now()` all differ.
  const [low = 0, high = 0] = new Int32Array(Float64Array.of(seed).buffer);
  let state = mix(low) ^ mix(high + 1);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return (mix(state) >>> 0) / 2 ** 32;
  };
}

function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return value ^ (value >>> 16);
}
