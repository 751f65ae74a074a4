import fc from "fast-check";

const soak = Number(process.env.SOAK ?? 0);

/** Seeded and quick. `npm run soak` multiplies the runs, and starts from a new seed. */
export function check(property, runs) {
  return fc.assert(property, soak ? { numRuns: runs * soak } : { numRuns: runs, seed: 20261225 });
}
