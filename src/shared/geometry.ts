/** A place on the ground plane, in world units. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface MutablePoint {
  x: number;
  y: number;
}

/** A circle, or a point if it has no `radius`. */
export type Disc = Point & { readonly radius?: number };

/** Float error that must not change an outcome, in world units or ms. */
export const EPSILON = 1e-6;

export const ORIGIN: Point = { x: 0, y: 0 };

export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function distance(a: Point, b: Point): number {
  return length(b.x - a.x, b.y - a.y);
}

export function angleTo(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** The same direction, from -π to π. */
export function normalAngle(angle: number): number {
  return Math.abs(angle) <= Math.PI ? angle : Math.atan2(Math.sin(angle), Math.cos(angle));
}

export function toRadians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

/** The point `by` away from `from` in the direction of `angle`. */
export function along(from: Point, angle: number, by: number): Point {
  return { x: from.x + Math.cos(angle) * by, y: from.y + Math.sin(angle) * by };
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** The point `by` away from `from` in the direction of `to`. */
export function towards(from: Point, to: Point, by: number): Point {
  const share = by / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The point that is `share` of the way from `from` to `to`. */
export function between(from: Point, to: Point, share: number): Point {
  return { x: to.x + (from.x - to.x) * (1 - share), y: to.y + (from.y - to.y) * (1 - share) };
}

/** The point of a disc that is nearest to `point`. */
export function nearestOnDisc(centre: Point, radius: number, point: Point): Point {
  return distance(centre, point) <= radius ? point : towards(centre, point, radius);
}

/** The point of the segment from `a` to `b` that is nearest to `point`. */
export function nearestOnSegment(a: Point, b: Point, point: Point): Point {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const share = clamp(((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return { x: a.x + dx * share, y: a.y + dy * share };
}

/**
 * When a point at (x, y), moving by (vx, vy) each ms, is first within `reach + growth × time` of the
 * origin. 0 if it already is, and Infinity if it never will be.
 */
export function firstTouch(x: number, y: number, vx: number, vy: number, reach: number, growth = 0): number {
  const c = x * x + y * y - reach * reach;
  if (c <= 0) return 0;
  const a = vx * vx + vy * vy - growth * growth;
  const b = x * vx + y * vy - reach * growth;
  const discriminant = b * b - a * c;
  if (discriminant < -1e-12 * b * b) return Infinity;
  // This form of the smaller root also holds when `a` is 0 or negative.
  const divisor = Math.sqrt(Math.max(discriminant, 0)) - b;
  return divisor > 0 ? c / divisor : Infinity;
}
