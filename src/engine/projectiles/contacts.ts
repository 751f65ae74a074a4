import type { Trajectory } from "../../shared/flight/trajectory.ts";
import { EPSILON, distance } from "../../shared/geometry.ts";
import type { Body } from "../model/body.ts";
import type { ActiveProjectile, Contact } from "../model/projectile.ts";
import { sweptSegment } from "../../shared/flight/swept-segment.ts";
import type { World } from "../world/world.ts";

/** The first body that a projectile touches between two times, friend or foe: sides are judged on contact. */
export function firstContact(
  world: World,
  projectile: ActiveProjectile,
  from: number,
  to: number,
): Contact | undefined {
  let first: Contact | undefined;
  const { target, trajectory } = projectile;
  const near = target
    ? [target]
    : world.space.indexFrom(from).searchAlong(sweptSegment(trajectory, from, to));
  for (const body of near) {
    const contact = contactWith(world, projectile, body, from, to);
    if (contact && (!first || isEarlier(projectile, contact, first))) first = contact;
  }
  return first;
}

export function contactWith(
  world: World,
  projectile: ActiveProjectile,
  body: Body,
  from: number,
  to: number,
): Contact | undefined {
  // A straight projectile starts inside its shooter.
  if ((!projectile.target && body === projectile.frame.source?.body) || projectile.passed?.has(body))
    return undefined;
  return contactOnPath(world, projectile, body, from, to);
}

/** Like `contactWith`, but it does not skip the shooter or a body that the projectile has already passed. */
export function contactOnPath(
  world: World,
  projectile: ActiveProjectile,
  body: Body,
  from: number,
  to: number,
): Contact | undefined {
  const { placement, radius } = body;
  const { turns } = body.stride;
  const { trajectory } = projectile;
  if (trajectory.motion.instant) {
    const { at } = trajectory;
    const position = world.space.positionAt(body, at);
    const touches =
      placement.since <= at && trajectory.contact(position, position, radius, at, at) < Infinity;
    return touches ? { body, at, position, placement, turns } : undefined;
  }
  const path = world.space.pathOf(body, from);
  for (let start = Math.max(from, placement.since); start <= to;) {
    const end = Math.min(path.nextTurnAfter(start), to);
    const at = trajectory.contact(path.positionAt(start), path.positionAt(end), radius, start, end);
    if (at < Infinity) return { body, at, position: path.positionAt(at), placement, turns };
    if (end === to) break;
    start = end;
  }
  return undefined;
}

/** Of two bodies touched at once, the one nearer to the shooter comes first, and then the older. */
export function isEarlier({ trajectory }: ActiveProjectile, a: Contact, b: Contact): boolean {
  if (Math.abs(a.at - b.at) > EPSILON) return a.at < b.at;
  const nearer = depthOf(trajectory, b) - depthOf(trajectory, a);
  return Math.abs(nearer) > EPSILON ? nearer > 0 : a.body.serial < b.body.serial;
}

/**
 * Orders simultaneous contacts. A hitscan shot, or one with a muzzle `offset`, meets units in the order in which its
 * line enters them.
 */
function depthOf(trajectory: Trajectory, { body, position }: Contact): number {
  if (!trajectory.motion.instant && trajectory.offset === 0) return distance(trajectory, body);
  return trajectory.entryDistance({ ...position, radius: body.radius });
}
