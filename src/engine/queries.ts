import { EPSILON, distance, type Point } from "../protocol/geometry.ts";
import type { Body } from "./body.ts";
import type { World } from "./world.ts";

export interface Nearby {
  readonly body: Body;
  readonly position: Point;
  /** From the centre of the search to the body's edge; negative inside it. */
  readonly gap: number;
}

/** The game's queries answer for `unit.x` and `unit.y`, even in the middle of a step. */
export const asWritten = (body: Body): Point => body;

/** The living bodies whose edge is within `radius` of `centre`, nearest first. */
export function bodiesWithin(
  world: World,
  centre: Point,
  radius: number,
  locate = (body: Body) => world.positionOf(body),
): Nearby[] {
  const reach = radius + EPSILON;
  const found: Nearby[] = [];
  for (const body of world.index.search(
    centre.x - reach,
    centre.y - reach,
    centre.x + reach,
    centre.y + reach,
  )) {
    const position = locate(body);
    const gap = distance(centre, position) - body.radius;
    if (gap <= reach) found.push({ body, position, gap });
  }
  return found.sort((a, b) => a.gap - b.gap || a.body.serial - b.body.serial);
}

/** Looks close by first, so that a wide `radius` in a crowd stays cheap. */
export function nearestEnemy(world: World, body: Body, radius: number): Body | undefined {
  const { team } = body.unit;
  for (let reach = Math.min(radius, 2 * body.radius || 1); ; reach = Math.min(radius, reach * 4)) {
    const nearby = bodiesWithin(world, body, body.radius + reach, asWritten);
    const enemy = nearby.find((other) => world.hooks.canStrike("enemies", body, team, other.body));
    if (enemy || reach === radius) return enemy?.body;
    if (reach > 4096 * (body.radius || 1)) reach = radius;
  }
}
