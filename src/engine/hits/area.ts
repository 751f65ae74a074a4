import { nearestOnDisc, type Point } from "../../shared/geometry.ts";
import { arcStrikes, type Arc } from "../../shared/reach.ts";
import type { Body } from "../model/body.ts";
import { bodiesWithin, type Nearby } from "../space/queries.ts";
import type { World } from "../world/world.ts";

/** Where an arc, a splash or a zone strikes, with units as they stood at `time`. */
export interface Area {
  readonly centre: Point;
  readonly radius: number;
  /** Only this part of the circle. */
  readonly arc?: Arc;
  readonly time: number;
  /** Whether the area can strike this unit, apart from where the unit stands. */
  isFor(body: Body): boolean;
}

/** Passes `strike` each unit in an area, nearest first. Returns how many there were. */
export function strikeArea(world: World, area: Area, strike: (found: Nearby) => void): number {
  let count = 0;
  for (const found of bodiesWithin(world.space, area.centre, area.radius, area.time)) {
    if (!reaches(world, area, found.body, found.position)) continue;
    strike(found);
    count++;
  }
  return count;
}

/**
 * Whether an area strikes a unit that is within its radius. The unit may have died since the search, from a hit that
 * another unit's death flushed.
 */
export function reaches(world: World, area: Area, body: Body, position: Point): boolean {
  const { centre, arc, time } = area;
  if (!body.alive || (arc && !arcStrikes(arc, position, body.radius)) || !area.isFor(body)) return false;
  // A blow needs a clear line to the unit's centre, and a burst only to its edge.
  return !world.hooks.isBlocked(centre, arc ? position : nearestOnDisc(position, body.radius, centre), time);
}
