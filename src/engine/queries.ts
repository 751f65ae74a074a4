import { EPSILON, distance, type Point } from "../shared/geometry.ts";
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
  const found: Nearby[] = [];
  for (const body of candidates(world, centre, radius)) {
    const position = locate(body);
    const gap = distance(centre, position) - body.radius;
    if (gap <= radius + EPSILON) found.push({ body, position, gap });
  }
  return found.sort((a, b) => a.gap - b.gap || a.body.serial - b.body.serial);
}

/** Looks close by first, so that a wide `radius` in a crowd stays cheap. */
export function nearestEnemy(world: World, body: Body, radius: number): Body | undefined {
  for (let reach = Math.min(radius, 4 * body.radius || 1); ; reach = Math.min(radius, reach * 4)) {
    const enemy = enemyWithin(world, body, body.radius + reach);
    if (enemy || reach === radius) return enemy;
    if (reach > 4096 * (body.radius || 1)) reach = radius;
  }
}

function enemyWithin(world: World, body: Body, radius: number): Body | undefined {
  const { team } = body.unit;
  let nearest: Body | undefined;
  let least = radius + EPSILON;
  for (const other of candidates(world, body, radius)) {
    const gap = distance(body, other) - other.radius;
    const isNearer = gap < least || (gap === least && other.serial < (nearest?.serial ?? Infinity));
    if (!isNearer || !world.hooks.canStrike("enemies", body, team, other)) continue;
    nearest = other;
    least = gap;
  }
  return nearest;
}

function candidates(world: World, { x, y }: Point, radius: number): Body[] {
  const reach = radius + EPSILON;
  return world.index.search(x - reach, y - reach, x + reach, y + reach);
}
