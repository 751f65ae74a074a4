import { EPSILON, clamp, firstTouch } from "../geometry.ts";
import { reachOf } from "../reach.ts";
import type { Trajectory } from "./trajectory.ts";
import type { Motion, Mover } from "./motion.ts";

/** Keeps to the direction of its launch, and strikes what it meets. It spares its shooter. */
export const straight: Motion = {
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

  timeToTouch(tip, elapsed, mover) {
    if (elapsed === 0 && touchesAtLaunch(tip, mover, 0)) return 0;
    const { x, y, vx, vy, reach } = mover;
    const wait = firstTouch(x - tip.vx * elapsed, y - tip.vy * elapsed, vx - tip.vx, vy - tip.vy, reach);
    // It flies away from a unit that it overlaps behind its shooter.
    return wait > 0 || tip.isAhead({ x: tip.x + x, y: tip.y + y }) ? wait : Infinity;
  },

  endReason: (lifetimeIsOver) => (lifetimeIsOver ? "expired" : "out-of-range"),
};

/**
 * Whether a circle touches the line from the shooter's centre to `length` beyond the muzzle. The part before the
 * muzzle counts, or a long barrel would reach past a unit at point-blank range.
 */
export function touchesAtLaunch(trajectory: Trajectory, { x, y, reach }: Mover, length: number): boolean {
  const { dirX, dirY, offset } = trajectory;
  const nearest = clamp(x * dirX + y * dirY, -offset, length);
  const [dx, dy] = [x - dirX * nearest, y - dirY * nearest];
  return (
    dx * dx + dy * dy <= (reach + EPSILON) ** 2 &&
    trajectory.isAhead({ x: trajectory.x + x, y: trajectory.y + y })
  );
}
