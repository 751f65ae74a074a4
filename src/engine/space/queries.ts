import type { Unit } from "../../schema/index.ts";
import { EPSILON, type Point } from "../../shared/geometry.ts";
import { gapTo, reachOf } from "../../shared/reach.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import { sourceOf } from "../units/source.ts";

export interface Nearby {
  readonly body: Body;
  readonly position: Point;
  /** From the centre of the search to the body's edge; negative inside it. */
  readonly gap: number;
}

/** The living bodies whose edge was within `radius` of `centre` at `time`, nearest first. */
export function bodiesWithin(world: World, centre: Point, radius: number, time: number): Nearby[] {
  const placed = around(world, centre, radius, time).filter(({ placement }) => placement.since <= time);
  return nearestFirst(placed, centre, radius, (body) => world.space.positionAt(body, time));
}

/** The game's own query, which answers for `unit.x` and `unit.y` even in the middle of a step. */
export function unitsWithin(world: World, centre: Point, radius: number): Unit[] {
  return nearestFirst(around(world, centre, radius), centre, radius, (body) => body).map(
    ({ body }) => body.unit,
  );
}

function nearestFirst(
  bodies: Body[],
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

/** Looks close by first, so that a wide `range` in a crowd stays cheap. */
export function nearestEnemy(world: World, body: Body, range: number): Body | undefined {
  for (let tried = Math.min(range, 4 * body.radius || 1); ; tried = Math.min(range, tried * 4)) {
    const enemy = enemyWithin(world, body, reachOf(body.radius, tried));
    if (enemy || tried === range) return enemy;
    if (tried > 4096 * (body.radius || 1)) tried = range;
  }
}

function enemyWithin(world: World, body: Body, reach: number): Body | undefined {
  const source = sourceOf(body);
  let nearest: Body | undefined;
  let least = reach + EPSILON;
  for (const other of around(world, body, reach)) {
    const gap = gapTo(body, other, other.radius);
    const isNearer = gap < least || (gap === least && other.serial < (nearest?.serial ?? Infinity));
    if (!isNearer || !world.hooks.canStrike("enemies", source, other)) continue;
    nearest = other;
    least = gap;
  }
  return nearest;
}

function around(world: World, { x, y }: Point, radius: number, time = world.now): Body[] {
  const reach = radius + EPSILON;
  return world.space.search(x - reach, y - reach, x + reach, y + reach, time);
}
