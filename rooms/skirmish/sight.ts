import type { Point, Unit } from "colyseus-combat";
import { distance } from "./geometry.ts";
import { BUSHES } from "./map.ts";

/** How far a fighter sees, for its whole team. */
export const SIGHT = 12;
/** From this near, a bush hides nobody. */
const SEARCH_DISTANCE = 2.5;

export function isInBush(point: Point): boolean {
  return BUSHES.some((bush) => distance(bush, point) < bush.radius);
}

export function isHiddenFrom(viewer: Unit, target: Unit): boolean {
  return isInBush(target) && !target.statuses?.has("revealed") && distance(viewer, target) > SEARCH_DISTANCE;
}
