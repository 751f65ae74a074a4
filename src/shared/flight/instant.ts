import type { Motion } from "./motion.ts";
import { straight, touchesAtLaunch } from "./straight.ts";

/** Hitscan: a straight shot that is everywhere along its line in the ms of its launch. */
export const instant: Motion = {
  ...straight,
  instant: true,

  placeTip({ x, y, dirX, dirY, flight }, _elapsed, _target, out) {
    out.x = x + dirX * flight.distance;
    out.y = y + dirY * flight.distance;
  },

  timeToTouch: (trajectory, _elapsed, mover) =>
    touchesAtLaunch(trajectory, mover, trajectory.flight.distance) ? 0 : Infinity,
};
