import type { Flight } from "./flight.ts";
import { EPSILON, clamp, distance, length, type Disc, type MutablePoint, type Point } from "./geometry.ts";
import { motionNamed } from "./motions/index.ts";
import type { Motion } from "./motions/motion.ts";

/**
 * Where a projectile's tip is at combat time `time` (ms): at its launch point until its launch, and at the
 * end of its flight after that. Give a homing projectile its `target`; it stops at that unit's edge, or at
 * its centre if it has no `radius`. Without a target it keeps to the direction of its launch.
 */
export function projectilePosition(projectile: Flight, time: number, target?: Disc): Point {
  return new Trajectory(projectile).tipAt(time, target);
}

/** Contact times round up to a whole ms. */
export function roundUp(time: number): number {
  return Math.ceil(time - EPSILON) + 0;
}

/** Works out, from a projectile's launch data, where it is and what it touches. Server and view share it. */
export class Trajectory {
  readonly flight: Flight;
  readonly motion: Motion;
  // A field that starts as a number is stored unboxed by V8.
  /** The launch time and point. */
  readonly at: number = 0;
  readonly x: number = 0;
  readonly y: number = 0;
  readonly radius: number = 0;
  /** The unit vector of its launch. */
  readonly dirX: number = 0;
  readonly dirY: number = 0;
  /** World units a ms, in all and along each axis. */
  readonly pace: number = 0;
  readonly vx: number = 0;
  readonly vy: number = 0;
  /** When it has flown its whole distance; not rounded. */
  readonly spentAt: number = 0;

  constructor(flight: Flight) {
    this.flight = flight;
    this.motion = motionNamed(flight.motion);
    this.at = flight.at;
    this.x = flight.x;
    this.y = flight.y;
    this.radius = flight.radius ?? 0;
    this.pace = flight.speed / 1000;
    this.dirX = Math.cos(flight.angle);
    this.dirY = Math.sin(flight.angle);
    this.vx = this.dirX * this.pace;
    this.vy = this.dirY * this.pace;
    this.spentAt = flight.at + flight.distance / this.pace;
  }

  /** Whether it follows one unit, and can strike no other. */
  get homing(): boolean {
    return this.motion.strikes === "target";
  }

  /** `target` is where the unit that it follows is at `time`. */
  tipAt(time: number, target: Disc | undefined, out = { x: 0, y: 0 }): MutablePoint {
    this.motion.placeTip(this, clamp(time, this.at, this.spentAt) - this.at, target, out);
    return out;
  }

  /** How far it has flown by `time`. */
  flownAt(time: number): number {
    return (clamp(time, this.at, this.spentAt) - this.at) * this.pace;
  }

  /** Whether a point is in front of the launch point, or on it. */
  isAhead({ x, y }: Point): boolean {
    const [dx, dy] = [x - this.x, y - this.y];
    return dx * this.dirX + dy * this.dirY > EPSILON || length(dx, dy) <= EPSILON;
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
    const wait = this.motion.timeToTouch(this, from - this.at, {
      x: start.x - this.x,
      y: start.y - this.y,
      vx: span > 0 ? (end.x - start.x) / span : 0,
      vy: span > 0 ? (end.y - start.y) / span : 0,
      reach: radius + this.radius,
    });
    return from + wait <= Math.min(to, this.spentAt) + EPSILON ? from + wait : Infinity;
  }
}
