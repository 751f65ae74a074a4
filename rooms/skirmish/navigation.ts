// The shortest way round rectangles bends only at their corners, so the corners are the whole graph.
import type { Point } from "colyseus-combat";
import { distance } from "./geometry.ts";
import { WALLS, sweep } from "./map.ts";
import { RADIUS } from "./movement.ts";

/** How far a route keeps from a corner, on each axis. */
const BERTH = RADIUS + 0.4;
/** A bot this near to a corner has reached it. */
const REACHED = 0.25;

const CORNERS: readonly Point[] = WALLS.flatMap(({ x, y, width, height }) =>
  [x - BERTH, x + width + BERTH].flatMap((x) => [y - BERTH, y + height + BERTH].map((y) => ({ x, y }))),
);

/** Whether a fighter fits along the straight line. The margin is a little less, for one that touches a wall. */
export function isWalkable(from: Point, to: Point): boolean {
  return sweep(from, to, RADIUS * 0.7) === undefined;
}

const straightCost = (from: Point, to: Point) => (isWalkable(from, to) ? distance(from, to) : Infinity);

/** The length of the shortest route between each pair of corners, by Floyd and Warshall's method. */
const ROUTES = CORNERS.map((from) => CORNERS.map((to) => straightCost(from, to)));
for (const [via, fromVia] of ROUTES.entries())
  for (const row of ROUTES) row.forEach((cost, to) => (row[to] = Math.min(cost, row[via]! + fromVia[to]!)));

/** Where to walk next on the shortest way to `goal`. Undefined if there is no way, as to the inside of a wall. */
export function nextWaypoint(from: Point, goal: Point): Point | undefined {
  if (isWalkable(from, goal)) return goal;
  const lastLegs = CORNERS.map((corner) => straightCost(corner, goal));
  const costs = CORNERS.map((corner, i) =>
    distance(from, corner) < REACHED
      ? Infinity
      : straightCost(from, corner) + Math.min(...ROUTES[i]!.map((cost, last) => cost + lastLegs[last]!)),
  );
  const least = Math.min(...costs);
  return least === Infinity ? undefined : CORNERS[costs.indexOf(least)];
}
