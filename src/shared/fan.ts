import { toRadians } from "./geometry.ts";

/** The radians by which projectile number `index` of a fan is turned from its aim. */
export function fanTurn(index: number, count: number, spreadDegrees: number): number {
  // In a ring the last projectile would otherwise fall on the first.
  const gaps = spreadDegrees === 360 ? count : Math.max(count - 1, 1);
  return toRadians((index - (count - 1) / 2) * spreadDegrees) / gaps;
}
