import { EPSILON, angleTo, distance, toRadians, type Point } from "./geometry.ts";

// How far an attack reaches. Every range runs from the attacker's edge to its target's edge.

/** How far from the attacker's centre a target's edge may be. */
export function reachOf(attackerRadius: number, range: number): number {
  return attackerRadius + range;
}

/** From a point to the edge of a circle; negative inside it. */
export function gapTo(from: Point, centre: Point, radius: number): number {
  return distance(from, centre) - radius;
}

/** Whether the edge of a circle is within `reach` of a point. */
export function isInReach(from: Point, reach: number, centre: Point, radius: number): boolean {
  return gapTo(from, centre, radius) <= reach + EPSILON;
}

/** Whether `point` lies in the arc of `arcDegrees` that opens from `origin` towards `angle`. */
export function isInArc(origin: Point, angle: number, arcDegrees: number, point: Point): boolean {
  if (distance(origin, point) < EPSILON) return true;
  return Math.acos(Math.cos(angleTo(origin, point) - angle)) <= toRadians(arcDegrees) / 2 + EPSILON;
}
