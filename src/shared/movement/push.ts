import type { Point } from "../geometry.ts";

/** A push that has begun, or is about to. It moves its unit evenly, by (x, y) in all. */
export interface Push extends Point {
  readonly fromAt: number;
  readonly toAt: number;
}

/** How far a push has moved its unit by `time`. */
export function pushedBy({ x, y, fromAt, toAt }: Push, time: number): Point {
  const share = time >= toAt ? 1 : Math.max(0, (time - fromAt) / (toAt - fromAt));
  return { x: x * share, y: y * share };
}
