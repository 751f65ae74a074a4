import { distance, firstTouch } from "../geometry.ts";
import { reachOf } from "../reach.ts";
import type { Motion } from "./motion.ts";
import { straight } from "./straight.ts";

/** With no `lifetimeMs`, it gives up after this many times its range. */
const DEFAULT_RANGES = 3;

/** Is always on the line from its launch point to its target, so where it is depends on no earlier frame. */
export const homing: Motion = {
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
