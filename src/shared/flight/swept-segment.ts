import { EPSILON } from "../geometry.ts";
import type { Trajectory } from "./trajectory.ts";
import type { Segment } from "../grid/region.ts";

const swept: Segment = { fromX: 0, fromY: 0, toX: 0, toY: 0, pad: 0 };

/**
 * Between two times, a projectile that keeps its direction touches only what is near this segment. The result is
 * valid until the next call.
 */
export function sweptSegment(trajectory: Trajectory, from: number, to: number): Segment {
  const { x, y, dirX, dirY } = trajectory;
  const near = trajectory.sweptFrom(from);
  const far = trajectory.flownAt(to);
  swept.fromX = x + dirX * near;
  swept.fromY = y + dirY * near;
  swept.toX = x + dirX * far;
  swept.toY = y + dirY * far;
  swept.pad = padOf(trajectory, far - near);
  return swept;
}

/**
 * How far to each side a sweep of this length must search. The margin grows with the length, as the tolerance of
 * `firstTouch` does.
 */
export function padOf({ radius }: Trajectory, length: number): number {
  return radius + EPSILON * (1 + length);
}
