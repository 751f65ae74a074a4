import { firstTouch } from "../geometry.ts";
import { reachOf } from "../reach.ts";
import type { Motion } from "./motion.ts";

/** Keeps to the direction of its launch, and strikes what it meets. It spares its shooter. */
export const straight: Motion = {
  strikes: "path",
  stopsAtWalls: true,
  aim: { point: true, self: false, none: false, needsSight: true },
  requires: {},
  forbids: {},

  flightDistance: ({ range, shooterRadius, inLifetime = Infinity }) =>
    Math.min(reachOf(shooterRadius, range), inLifetime),

  placeTip({ x, y, vx, vy }, elapsed, _target, out) {
    out.x = x + vx * elapsed;
    out.y = y + vy * elapsed;
  },

  timeToTouch(tip, elapsed, { x, y, vx, vy, reach }) {
    const wait = firstTouch(x - tip.vx * elapsed, y - tip.vy * elapsed, vx - tip.vx, vy - tip.vy, reach);
    // It flies away from a unit that it overlaps behind its launch point.
    return wait > 0 || tip.isAhead({ x: tip.x + x, y: tip.y + y }) ? wait : Infinity;
  },

  endReason: (lifetimeIsOver) => (lifetimeIsOver ? "expired" : "out-of-range"),
};
