import { EPSILON } from "../../shared/geometry.ts";
import type { Trajectory } from "../../shared/trajectory.ts";
import type { Segment } from "../space/region.ts";

const swept = { a: { x: 0, y: 0 }, b: { x: 0, y: 0 }, pad: 0 };

/**
 * Between two times, a projectile that keeps its direction touches only what is near this segment. The result is
 * valid until the next call.
 */
export function sweptSegment(trajectory: Trajectory, from: number, to: number): Segment {
  const { x, y, dirX, dirY, radius } = trajectory;
  const near = trajectory.sweptFrom(from);
  const far = trajectory.flownAt(to);
  swept.a.x = x + dirX * near;
  swept.a.y = y + dirY * near;
  swept.b.x = x + dirX * far;
  swept.b.y = y + dirY * far;
  // `firstTouch` forgives a graze by more, the further off it is.
  swept.pad = radius + EPSILON * (1 + far - near);
  return swept;
}
