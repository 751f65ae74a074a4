import { EPSILON, clamp, distance, firstTouch, type MutablePoint, type Point } from "./geometry.ts";

/** The launch data of a projectile. A `launch` event and an entry of `state.projectiles` both have it. */
export interface Flight {
  /** The projectile's id. */
  readonly id: number;
  readonly source: string;
  readonly attack: string;
  readonly motion: "homing" | "straight" | "lob";
  /** The combat time of the launch, in ms. */
  readonly at: number;
  /** The launch point. */
  readonly x: number;
  readonly y: number;
  /** Radians from the x axis towards the y axis. */
  readonly angle: number;
  /** World units a second. */
  readonly speed: number;
  /** The furthest that it can fly: to a wall, the end of its range or lifetime, or a lob's ground point. */
  readonly distance: number;
  /** The unit that a homing projectile follows. */
  readonly target?: string;
  /** Absent when 0. */
  readonly radius?: number;
  /** Absent when 0. */
  readonly pierce?: number;
  /** Whom it can hit. Absent for enemies. */
  readonly targets?: "allies" | "all";
  /** The session id of the client that must confirm its hits. Absent when the server flies it. */
  readonly claimant?: string;
}

type Disc = Point & { readonly radius?: number };

/**
 * Where a projectile's tip is at combat time `time` (ms): at its launch point until its launch, and at the
 * end of its flight after that. Give a homing projectile its `target`; it stops at that unit's edge, or at
 * its centre if it has no `radius`. Without a target it keeps to the direction of its launch.
 */
export function projectilePosition(projectile: Flight, time: number, target?: Disc): Point {
  return new Course(projectile).tipAt(time, target);
}

/** Contact times round up to a whole ms. */
export function roundUp(time: number): number {
  return Math.ceil(time - EPSILON) + 0;
}

/** The flight maths of one projectile, which the server and the view share. */
export class Course {
  declare readonly flight: Flight;
  declare readonly homing: boolean;
  /** The launch time and point. */
  declare readonly at: number;
  declare readonly x: number;
  declare readonly y: number;
  declare readonly radius: number;
  /** World units a ms, in all and along each axis. */
  declare readonly pace: number;
  declare readonly vx: number;
  declare readonly vy: number;
  /** When it has flown its whole distance; not rounded. */
  declare readonly spentAt: number;

  constructor(flight: Flight) {
    this.flight = flight;
    this.homing = flight.motion === "homing";
    this.at = flight.at;
    this.x = flight.x;
    this.y = flight.y;
    this.radius = flight.radius ?? 0;
    this.pace = flight.speed / 1000;
    this.vx = Math.cos(flight.angle) * this.pace;
    this.vy = Math.sin(flight.angle) * this.pace;
    this.spentAt = flight.at + flight.distance / this.pace;
  }

  tipAt(time: number, target: Disc | undefined, out = { x: 0, y: 0 }): MutablePoint {
    const elapsed = clamp(time, this.at, this.spentAt) - this.at;
    if (this.homing && target) {
      const flown = Math.min(elapsed * this.pace, this.distanceTo(target));
      const share = flown / (distance(this, target) || 1);
      out.x = this.x + (target.x - this.x) * share;
      out.y = this.y + (target.y - this.y) * share;
    } else {
      out.x = this.x + this.vx * elapsed;
      out.y = this.y + this.vy * elapsed;
    }
    return out;
  }

  /** How far it must fly to touch `target`. */
  distanceTo(target: Disc): number {
    return Math.max(0, distance(this, target) - (target.radius ?? 0) - this.radius);
  }

  /**
   * The exact time at which it first touches a circle that moves evenly from `start` at time `from` to
   * `end` at time `to`. Infinity if it does not touch it in that span.
   */
  contact(start: Point, end: Point, radius: number, from: number, to: number): number {
    const span = to - from;
    const vx = span > 0 ? (end.x - start.x) / span : 0;
    const vy = span > 0 ? (end.y - start.y) / span : 0;
    const x = start.x - this.x;
    const y = start.y - this.y;
    const flown = from - this.at;
    const reach = radius + this.radius;
    const wait = this.homing
      ? firstTouch(x, y, vx, vy, reach + flown * this.pace, this.pace)
      : firstTouch(x - this.vx * flown, y - this.vy * flown, vx - this.vx, vy - this.vy, reach);
    return from + wait <= Math.min(to, this.spentAt) + EPSILON ? from + wait : Infinity;
  }
}
