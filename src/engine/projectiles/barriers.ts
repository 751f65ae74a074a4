// The zones that block projectiles.
import { along, between, distance, EPSILON, type Point } from "../../shared/geometry.ts";
import type { ActiveProjectile, Block, Contact } from "../model/projectile.ts";
import type { ActiveZone } from "../model/zone.ts";
import { evenPath, firstOverlap } from "../space/overlap.ts";
import { pathOfZone } from "../space/zone-index.ts";
import type { World } from "../world/world.ts";
import { tipAt } from "./projectile.ts";

/** A part of a flight, in which the tip moves evenly. For an instant projectile, the two times are the same. */
export interface Stretch {
  readonly start: Point;
  readonly end: Point;
  readonly from: number;
  readonly to: number;
  /** How far from `start` the tip is at `from`. Only the first stretch of a shot with a muzzle has it. */
  readonly headStart?: number;
}

/** The flight from `from` up to its next contact, or else to the end of the step. */
export function stretchOf(
  world: World,
  projectile: ActiveProjectile,
  from: number,
  contact: Contact | undefined,
): Stretch {
  const { trajectory } = projectile;
  const to = Math.max(contact?.at ?? Math.min(world.horizon, trajectory.spentAt), from);
  const end = contact
    ? trajectory.tipAtContact(to, { ...contact.position, radius: contact.body.radius })
    : tipAt(projectile, to);
  // The first stretch starts at the shooter's centre, so that a muzzle `offset` cannot reach through a barrier.
  const isFirst = from <= trajectory.at;
  const start = isFirst
    ? along(trajectory, trajectory.flight.angle, -trajectory.offset)
    : tipAt(projectile, from);
  return { start, end, from, to, headStart: isFirst ? trajectory.offset : 0 };
}

/** The first hostile barrier on a stretch. */
export function firstBlock(world: World, projectile: ActiveProjectile, stretch: Stretch): Block | undefined {
  const { start, end } = stretch;
  const pad = projectile.trajectory.radius + EPSILON;
  let first: Block | undefined;
  for (const zone of [
    ...world.barriers.along({ fromX: start.x, fromY: start.y, toX: end.x, toY: end.y, pad }),
  ]) {
    const block = blockBy(world, projectile, zone, stretch);
    if (block && (!first || distance(start, block.point) < distance(start, first.point))) first = block;
  }
  return first;
}

export function blockBy(
  world: World,
  projectile: ActiveProjectile,
  zone: ActiveZone,
  { start, end, from, to, headStart = 0 }: Stretch,
): Block | undefined {
  const { area, source } = zone;
  if (to < area.at) return undefined;
  const reach = area.radius + projectile.trajectory.radius;
  const path = pathOfZone(world.space, zone, from);
  const share =
    to > from
      ? (firstOverlap(evenPath(start, from, end, to), path, reach, Math.max(from, area.at), to) - from) /
        (to - from)
      : firstOverlap(evenPath(start, 0, end, 1), evenPath(path.positionAt(from), 0), reach, 0, 1);
  if (share > 1 + EPSILON) return undefined;
  const isHostile = !source?.body || world.hooks.canStrike("enemies", projectile.frame.source, source.body);
  if (!isHostile) return undefined;
  const length = distance(start, end);
  const flown =
    headStart > 0 ? Math.max(share * length - headStart, 0) / Math.max(length - headStart, EPSILON) : share;
  return { zone, at: Math.max(from + flown * (to - from), area.at), point: between(start, end, share) };
}
