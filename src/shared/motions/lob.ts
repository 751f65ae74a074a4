import { reachOf } from "../reach.ts";
import type { Motion } from "./motion.ts";
import { straight } from "./straight.ts";

/** Passes over walls and units to a point on the ground, and splashes there. */
export const lob: Motion = {
  ...straight,
  strikes: "ground",
  stopsAtWalls: false,
  aim: { point: true, self: true, none: false, needsSight: false },
  requires: { ...straight.requires, splash: "a lob needs one" },
  forbids: {
    lifetimeMs: "a lob ends on arrival; remove it",
    pierce: "only a straight projectile can pierce",
    chain: "a lob strikes no unit itself, so it has none to jump from",
  },
  whyUnclaimable: 'a lob has no hit for a client to confirm; use "server"',

  // The range to a unit runs from edge to edge, and that to a point on the ground from the centre.
  flightDistance: ({ range, shooterRadius, offset, toAim, isAimedAtUnit }) =>
    Math.max(0, Math.min(toAim, isAimedAtUnit ? reachOf(shooterRadius, range) : range) - offset),
  timeToTouch: () => Infinity,
  endReason: () => "arrived",
};
