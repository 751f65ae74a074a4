import { EPSILON, along, clamp, type Point } from "./geometry.ts";

// The game's walls can only be probed with rays. A body is swept against them with parallel rays across its width.

/** The fraction of a segment that is clear of walls. */
export type Clearance = (from: Point, to: Point) => number;

/** A ray that starts on a wall may or may not count as blocked, so whatever stops at one stops this far short. */
export const WALL_GAP = 1e-3;

/** How far something can go towards `angle`, up to `wanted`, and stay `margin` short of any wall. */
export function clearDistance(
  from: Point,
  angle: number,
  wanted: number,
  clearance: Clearance,
  margin = 0,
): number {
  if (wanted === 0) return 0;
  const share = clearance(from, along(from, angle, wanted + margin));
  return share < 1 ? Math.max(0, (wanted + margin) * share - Math.max(margin, WALL_GAP)) : wanted;
}

/** The `Clearance` of a game with no walls. */
export const NO_WALLS: Clearance = () => 1;

/** The rays divide the front half of the body into this many equal arcs. */
const ARCS = 12;
/** How often a search for the exact point of contact halves its step. */
const HALVINGS = 14;

/**
 * How far a body can go towards `angle`, up to `wanted`, before any part of it touches a wall. One that already touches
 * or overlaps a wall can still move along it or away from it.
 */
export function roomToMove(
  from: Point,
  radius: number,
  angle: number,
  wanted: number,
  clearance: Clearance,
): number {
  if (clearance === NO_WALLS || wanted === 0) return wanted;
  if (radius <= WALL_GAP) return clearDistance(from, angle, wanted, clearance);
  const sweep = new Sweep(from, radius, angle, clearance);
  const ahead = clamp(sweep.toWallAhead(wanted), 0, wanted);
  const room = Math.min(ahead, sweep.toWallEnd(ahead));
  if (room > wanted - EPSILON) return wanted;
  return room < EPSILON ? 0 : room;
}

/** The strip of ground in front of a body. A place on it is a `depth` along the move, and a `side` across it. */
class Sweep {
  readonly #from: Point;
  readonly #radius: number;
  readonly #angle: number;
  readonly #clearance: Clearance;
  /** The sides of the strip. It is narrowed to stay clear of a wall that the body is already against. */
  readonly #minSide: number;
  readonly #maxSide: number;

  constructor(from: Point, radius: number, angle: number, clearance: Clearance) {
    this.#from = from;
    this.#radius = radius;
    this.#angle = angle;
    this.#clearance = clearance;
    const width = (side: number) => Math.max(radius * clearance(from, this.#point(0, side)) - WALL_GAP, 0);
    this.#minSide = -width(-radius);
    this.#maxSide = width(radius);
  }

  /** The distance to the first wall that a ray along the strip meets. It looks no further than `wanted` needs. */
  toWallAhead(wanted: number): number {
    const length = wanted + this.#radius;
    const roomAt = (bearing: number) => {
      const side = clamp(this.#radius * Math.sin(bearing), this.#minSide, this.#maxSide);
      const share = this.#clearance(this.#point(0, side), this.#point(length, side));
      return share < 1 ? this.#toContact(share * length, side) : Infinity;
    };
    const arc = Math.PI / ARCS;
    const bearingOf = (ray: number) => (ray - ARCS / 2) * arc;
    const rooms = Array.from({ length: ARCS + 1 }, (_, ray) => roomAt(bearingOf(ray)));

    let least = Infinity;
    rooms.forEach((room, ray) => {
      // Each wall comes nearest beside a ray that has no more room than its neighbours.
      if (room === Infinity || room > (rooms[ray - 1] ?? Infinity) || room > (rooms[ray + 1] ?? Infinity))
        return;
      least = Math.min(least, leastAround(roomAt, bearingOf(ray), room, arc));
    });
    return least;
  }

  /** A thin wall that points at the body lies between those rays. A ray across the strip, at the end of the move, finds it. */
  toWallEnd(moved: number): number {
    let [clearDepth, depth] = [0, moved + this.#radius - WALL_GAP];
    let side = this.#wallAcross(depth);
    if (side === undefined) return Infinity;
    while (depth - clearDepth > Math.max(WALL_GAP / 10, depth * EPSILON)) {
      const middle = (clearDepth + depth) / 2;
      const found = this.#wallAcross(middle);
      if (found === undefined) clearDepth = middle;
      else [depth, side] = [middle, found];
    }
    return this.#toContact(clearDepth, side);
  }

  /** The side at which a wall crosses the strip at a depth, if one does. */
  #wallAcross(depth: number): number | undefined {
    const share = this.#clearance(this.#point(depth, this.#minSide), this.#point(depth, this.#maxSide));
    return share < 1 ? this.#minSide + share * (this.#maxSide - this.#minSide) : undefined;
  }

  /** How far the body moves before its edge reaches a place. */
  #toContact(depth: number, side: number): number {
    return depth - Math.sqrt(this.#radius ** 2 - side ** 2);
  }

  #point(depth: number, side: number): Point {
    return along(along(this.#from, this.#angle, depth), this.#angle + Math.PI / 2, side);
  }
}

/** The least value of `f` within `step` of `x`, where it has the value `least`. */
function leastAround(f: (x: number) => number, x: number, least: number, step: number): number {
  for (let i = 0; i < HALVINGS; i++) {
    step /= 2;
    for (const other of [x - step, x + step]) {
      const value = f(other);
      if (value < least) [x, least] = [other, value];
    }
  }
  return least;
}
