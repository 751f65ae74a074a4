import { EPSILON, along, angleTo, distance, nearestOnSegment, toRadians, type Point } from "./geometry.ts";
import { clearDistance, type Clearance } from "./walls.ts";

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

/** The ground that an arc covers, and what of a unit must be on it. */
export interface Arc {
  readonly origin: Point;
  readonly angle: number;
  readonly arcDegrees: number;
  readonly reach: number;
  /** Default: "body". */
  readonly arcHits?: "centre" | "body";
}

export function arcStrikes(
  { origin, angle, arcDegrees, reach, arcHits }: Arc,
  centre: Point,
  radius: number,
): boolean {
  if (!isInReach(origin, reach, centre, radius)) return false;
  if (isInArc(origin, angle, arcDegrees, centre)) return true;
  if (arcHits === "centre") return false;
  // With its centre outside, it can overlap the arc only across one of the two straight edges.
  return [-1, 1].some((side) => {
    const corner = along(origin, angle + (side * toRadians(arcDegrees)) / 2, reach);
    return isInReach(nearestOnSegment(origin, corner, centre), 0, centre, radius);
  });
}

/** `gap` runs from edge to edge, and is negative for units that overlap. */
export function isTooClose(gap: number, minRange: number): boolean {
  return minRange > 0 && gap < minRange - EPSILON;
}

/** A dash at a unit, or a pull towards one, goes no further than closes the `gap` between their edges. */
export function upToTouching(wanted: number, gap: number): number {
  return Math.min(wanted, Math.max(gap, 0));
}

/** How far beyond its range a hit frame still reaches a target that has stepped back. A cast allows that only in its windup. */
export function leewayOf(
  {
    kind,
    range,
    leeway = range / 2,
  }: { readonly kind: string; readonly range: number; readonly leeway?: number },
  hitIndex: number,
): number {
  return kind === "melee" || hitIndex === 0 ? leeway : 0;
}

/**
 * The spot on the ground that is `wanted` away towards `point`, or just short of the first wall on the way. With no
 * `point`, the direction is `angle`.
 */
export function groundPoint(
  origin: Point,
  point: Point | undefined,
  angle: number,
  wanted: number,
  clearance: Clearance,
): Point {
  const direction = point && distance(origin, point) >= EPSILON ? angleTo(origin, point) : angle;
  return along(origin, direction, clearDistance(origin, direction, wanted, clearance));
}
