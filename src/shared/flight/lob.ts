import { reachOf } from "../reach.ts";
import type { Motion } from "./motion.ts";
import { straight } from "./straight.ts";

/** Passes over walls and units to a point on the ground, and splashes there. */
export const lob: Motion = {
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
