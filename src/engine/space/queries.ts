import type { Unit } from "../../schema/index.ts";
import { EPSILON, type Point } from "../../shared/geometry.ts";
import { gapTo } from "../../shared/reach.ts";
import type { Body } from "../model/body.ts";
import type { Space } from "./space.ts";

export interface Nearby {
  readonly body: Body;
  readonly position: Point;
  /** From the centre of the search to the body's edge; negative inside it. */
  readonly gap: number;
}

/** The living bodies whose edge was within `radius` of `centre` at `time`, nearest first. */
export function bodiesWithin(space: Space, centre: Point, radius: number, time: number): Nearby[] {
  const placed = around(space, centre, radius, time).filter(({ placement }) => placement.since <= time);
  return nearestFirst(placed, centre, radius, (body) => space.positionAt(body, time));
}

/** The game's own query, which answers for `unit.x` and `unit.y` even in the middle of a step. */
export function unitsWithin(space: Space, centre: Point, radius: number, now: number): Unit[] {
  return nearestFirst(around(space, centre, radius, now), centre, radius, (body) => body).map(
    ({ body }) => body.unit,
  );
}

function nearestFirst(
  bodies: readonly Body[],
  centre: Point,
  radius: number,
  locate: (body: Body) => Point,
): Nearby[] {
  const found: Nearby[] = [];
  for (const body of bodies) {
    const position = locate(body);
    const gap = gapTo(centre, position, body.radius);
    if (gap <= radius + EPSILON) found.push({ body, position, gap });
  }
  return found.sort((a, b) => a.gap - b.gap || a.body.serial - b.body.serial);
}

function around(space: Space, { x, y }: Point, radius: number, time: number): readonly Body[] {
  const reach = radius + EPSILON;
  return space.indexFrom(time).search(x - reach, y - reach, x + reach, y + reach);
}
