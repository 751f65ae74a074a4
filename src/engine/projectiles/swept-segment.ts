import { EPSILON, type Point } from "../../shared/geometry.ts";
import type { Trajectory } from "../../shared/trajectory.ts";

/** Between two times, a projectile that keeps its direction touches only what is within `pad` of this segment. */
export function sweptSegment(
  trajectory: Trajectory,
  from: number,
  to: number,
): { a: Point; b: Point; pad: number } {
  const { x, y, dirX, dirY, radius } = trajectory;
  const near = trajectory.sweptFrom(from);
  const far = trajectory.flownAt(to);
  return {
    a: { x: x + dirX * near, y: y + dirY * near },
    b: { x: x + dirX * far, y: y + dirY * far },
    // `firstTouch` forgives a graze by more, the further off it is.
    pad: radius + EPSILON * (1 + far - near),
  };
}
