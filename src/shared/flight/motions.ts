import { EPSILON, clamp, distance, firstTouch } from "../geometry.ts";
import { reachOf } from "../reach.ts";
import type { Motion, MovingDisc } from "./motion.ts";
import type { Trajectory } from "./trajectory.ts";

export type MotionName = "homing" | "straight" | "lob" | "instant";

/** Keeps to the direction of its launch, and strikes what it meets. It spares its shooter. */
const straight: Motion = {
  strikes: "path",
  instant: false,
  stopsAtWalls: true,
  aim: { point: true, self: false, none: false, needsSight: true },

  flightDistance: ({ range, shooterRadius, offset, inLifetime = Infinity }) =>
    Math.min(reachOf(shooterRadius, range) - offset, inLifetime),

  placeTip({ x, y, vx, vy }, elapsed, _target, out) {
    out.x = x + vx * elapsed;
    out.y = y + vy * elapsed;
  },

  timeToTouch(tip, elapsed, disc) {
    if (elapsed === 0 && touchesAtLaunch(tip, disc, 0)) return 0;
    const { x, y, vx, vy, reach } = disc;
    const wait = firstTouch(x - tip.vx * elapsed, y - tip.vy * elapsed, vx - tip.vx, vy - tip.vy, reach);
    // A unit behind the shooter is not hit, even if the projectile overlaps it, because the projectile is flying away
    // from it.
    return wait > 0 || tip.isAhead({ x: tip.x + x, y: tip.y + y }) ? wait : Infinity;
  },

  endReason: (lifetimeIsOver) => (lifetimeIsOver ? "expired" : "out-of-range"),
};

/**
 * Whether a circle touches the line from the shooter's centre to `length` beyond the muzzle. The part before the
 * muzzle counts, or a long barrel would reach past a unit at point-blank range.
 */
function touchesAtLaunch(trajectory: Trajectory, { x, y, reach }: MovingDisc, length: number): boolean {
  const { dirX, dirY, offset } = trajectory;
  const nearest = clamp(x * dirX + y * dirY, -offset, length);
  const [dx, dy] = [x - dirX * nearest, y - dirY * nearest];
  return (
    dx * dx + dy * dy <= (reach + EPSILON) ** 2 &&
    trajectory.isAhead({ x: trajectory.x + x, y: trajectory.y + y })
  );
}

/** Hitscan: a straight shot that is everywhere along its line in the ms of its launch. */
const instant: Motion = {
  ...straight,
  instant: true,

  placeTip({ x, y, dirX, dirY, flight }, _elapsed, _target, out) {
    out.x = x + dirX * flight.distance;
    out.y = y + dirY * flight.distance;
  },

  timeToTouch: (trajectory, _elapsed, disc) =>
    touchesAtLaunch(trajectory, disc, trajectory.flight.distance) ? 0 : Infinity,
};

/** Passes over walls and units to a point on the ground, and splashes there. */
const lob: Motion = {
  ...straight,
  strikes: "ground",
  stopsAtWalls: false,
  aim: { point: true, self: true, none: false, needsSight: false },

  // The range to a unit runs from edge to edge, and that to a point on the ground from the centre.
  flightDistance: ({ range, shooterRadius, offset, toAim, isAimedAtUnit }) =>
    Math.max(0, Math.min(toAim, isAimedAtUnit ? reachOf(shooterRadius, range) : range) - offset),
  timeToTouch: () => Infinity,
  endReason: () => "arrived",
};

/** With no `lifetimeMs`, it gives up after this many times its range. */
const DEFAULT_RANGES = 3;

/** Is always on the line from its launch point to its target, so where it is depends on no earlier frame. */
const homing: Motion = {
  strikes: "target",
  instant: false,
  stopsAtWalls: false,
  aim: { point: false, self: true, none: false, needsSight: true },

  flightDistance: ({ range, shooterRadius, inLifetime }) =>
    inLifetime ?? Math.max(DEFAULT_RANGES * range, reachOf(shooterRadius, range)),

  placeTip(trajectory, elapsed, target, out) {
    if (!target) return straight.placeTip(trajectory, elapsed, target, out);
    const { x, y, pace } = trajectory;
    const flown = Math.min(elapsed * pace, trajectory.distanceTo(target));
    const share = flown / (distance(trajectory, target) || 1);
    out.x = x + (target.x - x) * share;
    out.y = y + (target.y - y) * share;
  },

  // It touches its target when a circle that grows from the launch point at its speed does.
  timeToTouch: ({ pace }, elapsed, { x, y, vx, vy, reach }) =>
    firstTouch(x, y, vx, vy, reach + elapsed * pace, pace),

  endReason: () => "expired",
};

export const MOTIONS: Readonly<Record<MotionName, Motion>> = { homing, straight, lob, instant };

/** A motion from a later release, in a stream or a replay, is drawn as straight. */
export function motionNamed(name: MotionName): Motion {
  return Object.prototype.hasOwnProperty.call(MOTIONS, name) ? MOTIONS[name] : straight;
}
