import type { Flight } from "./flight.ts";
import {
  EPSILON,
  along,
  clamp,
  distance,
  length,
  type Disc,
  type MutablePoint,
  type Point,
} from "../geometry.ts";
import { motionNamed } from "./motions.ts";
import type { Motion } from "./motion.ts";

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
  /** From its shooter's centre to the launch point. */
  readonly offset: number = 0;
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
    this.at = flight.startAt ?? flight.at;
    this.x = flight.x;
    this.y = flight.y;
    this.radius = flight.radius ?? 0;
    this.offset = flight.offset ?? 0;
    this.pace = flight.speed / 1000;
    this.dirX = Math.cos(flight.angle);
    this.dirY = Math.sin(flight.angle);
    this.vx = this.dirX * this.pace;
    this.vy = this.dirY * this.pace;
    this.spentAt = this.motion.instant ? this.at : this.at + flight.distance / this.pace;
  }

  /** Whether it follows one unit, and can strike no other. */
  get homing(): boolean {
    return this.motion.strikes === "target";
  }

  /** `target` is where the unit that it follows is at `time`. */
  tipAt(time: number, target: Disc | undefined, out = { x: 0, y: 0 }): MutablePoint {
    if (time < this.at) return Object.assign(out, { x: this.x, y: this.y });
    this.motion.placeTip(this, Math.min(time, this.spentAt) - this.at, target, out);
    return out;
  }

  /** Its tip as it touches `unit` at `time`. For an instant projectile the time alone does not tell. */
  tipAtContact(time: number, unit: Disc): Point {
    if (!this.motion.instant) return this.tipAt(time, unit);
    return along(this, this.flight.angle, clamp(this.entryDistance(unit), 0, this.flight.distance));
  }

  /** How far from the launch point its line enters a circle that it touches. Negative before the launch point. */
  entryDistance({ x, y, radius = 0 }: Disc): number {
    const [dx, dy] = [x - this.x, y - this.y];
    const aside = dx * this.dirY - dy * this.dirX;
    return dx * this.dirX + dy * this.dirY - Math.sqrt(Math.max(0, (radius + this.radius) ** 2 - aside ** 2));
  }

  /** How far it has flown by `time`. */
  flownAt(time: number): number {
    return time >= this.spentAt ? this.flight.distance : Math.max(0, time - this.at) * this.pace;
  }

  /** Where along its line a sweep from `time` on begins. At the launch, that is its shooter's centre. */
  sweptFrom(time: number): number {
    return time <= this.at ? -this.offset : this.flownAt(time);
  }

  /** Whether a point is in front of its shooter's centre, or on it. */
  isAhead({ x, y }: Point): boolean {
    const dx = x - this.x + this.dirX * this.offset;
    const dy = y - this.y + this.dirY * this.offset;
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
