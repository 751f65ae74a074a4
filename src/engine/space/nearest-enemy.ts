import { EPSILON } from "../../shared/geometry.ts";
import { gapTo, reachOf } from "../../shared/reach.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import { sourceOf } from "../units/source.ts";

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
  const { x, y } = body;
  for (const other of world.space.search(x - least, y - least, x + least, y + least, world.now)) {
    const gap = gapTo(body, other, other.radius);
    const isNearer = gap < least || (gap === least && other.serial < (nearest?.serial ?? Infinity));
    if (!isNearer || !world.hooks.canStrike("enemies", source, other)) continue;
    nearest = other;
    least = gap;
  }
  return nearest;
}
