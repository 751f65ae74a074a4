import type { Flight } from "../shared/flight/flight.ts";
import type { Point } from "../shared/geometry.ts";
import type { Writable } from "../shared/writable.ts";

// Events give computed positions and angles to a fixed number of decimals. They then pack into a few bytes
// without loss, so the server's handlers, a view and a replay all see the very same numbers.

export const LENGTH_SCALE = 1e4;
export const ANGLE_SCALE = 1e7;

export function roundLength(value: number): number {
  return Math.round(value * LENGTH_SCALE) / LENGTH_SCALE + 0;
}

export function roundAngle(value: number): number {
  return Math.round(value * ANGLE_SCALE) / ANGLE_SCALE + 0;
}

export function roundPoint({ x, y }: Point): Point {
  return { x: roundLength(x), y: roundLength(y) };
}

/** A plain copy of launch data, without the fields that are absent. */
export function roundFlight(flight: Flight): Flight {
  const { id, source, attack, motion, at, speed } = flight;
  const copy: Writable<Flight> = {
    id,
    source,
    attack,
    motion,
    at,
    x: roundLength(flight.x),
    y: roundLength(flight.y),
    angle: roundAngle(flight.angle),
    speed,
    distance: roundLength(flight.distance),
  };
  if (flight.target !== undefined) copy.target = flight.target;
  if (flight.radius !== undefined) copy.radius = flight.radius;
  if (flight.pierce !== undefined) copy.pierce = flight.pierce;
  if (flight.offset !== undefined) copy.offset = roundLength(flight.offset);
  if (flight.jump !== undefined) copy.jump = flight.jump;
  if (flight.continues !== undefined) copy.continues = flight.continues;
  if (flight.targets !== undefined) copy.targets = flight.targets;
  if (flight.claimant !== undefined) copy.claimant = flight.claimant;
  if (flight.team !== undefined) copy.team = flight.team;
  return copy;
}
