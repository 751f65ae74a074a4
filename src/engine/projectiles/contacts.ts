import { EPSILON, along, distance, nearestOnDisc, type Point } from "../../shared/geometry.ts";
import { WALL_GAP } from "../../shared/launch.ts";
import type { Trajectory } from "../../shared/trajectory.ts";
import type { World } from "../core/world.ts";
import type { Body, Placement } from "../units/body.ts";
import type { ActiveProjectile } from "./projectile.ts";
import { sweptSegment } from "./swept-segment.ts";

/** A projectile will touch a body, unless that dies or is placed elsewhere first. */
export interface Contact {
  readonly body: Body;
  /** Not rounded. */
  readonly at: number;
  /** Where the body is then. */
  readonly position: Point;
  readonly placement: Placement;
  /** The `turns` of its stride when this was worked out. */
  readonly turns: number;
}

/** The first body that a projectile touches between two times, friend or foe: sides are judged on contact. */
export function firstContact(
  world: World,
  projectile: ActiveProjectile,
  from: number,
  to: number,
): Contact | undefined {
  let first: Contact | undefined;
  for (const body of candidates(world, projectile, from, to)) {
    const contact = contactWith(world, projectile, body, from, to);
    if (contact && (!first || isEarlier(projectile, contact, first))) first = contact;
  }
  return first;
}

/** The bodies that a projectile may touch between two times, and a few more. */
function candidates(
  world: World,
  { target, trajectory }: ActiveProjectile,
  from: number,
  to: number,
): readonly Body[] {
  if (target) return [target];
  return world.space.indexFrom(from).searchAlong(sweptSegment(trajectory, from, to));
}

export function contactWith(
  world: World,
  projectile: ActiveProjectile,
  body: Body,
  from: number,
  to: number,
): Contact | undefined {
  // A straight projectile starts inside its shooter.
  if ((!projectile.target && body === projectile.use.source?.body) || projectile.passed?.has(body))
    return undefined;
  return contactOnPath(world, projectile, body, from, to);
}

/** As `contactWith`, also for a body that the projectile has already passed. */
export function contactOnPath(
  world: World,
  projectile: ActiveProjectile,
  body: Body,
  from: number,
  to: number,
): Contact | undefined {
  const {
    placement,
    radius,
    stride: { turns },
  } = body;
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

/** A projectile that crosses a stretch of its line at once meets units in the order in which the line enters them. */
function depthOf(trajectory: Trajectory, { body, position }: Contact): number {
  if (!trajectory.motion.instant && trajectory.offset === 0) return distance(trajectory, body);
  return trajectory.entryDistance({ ...position, radius: body.radius });
}

/** Walls stop only a projectile's tip, so a wide one can overlap a unit on the far side of one. */
export function isBehindWall(
  world: World,
  { trajectory }: ActiveProjectile,
  tip: Point,
  unit: Point,
  radius: number,
): boolean {
  if (trajectory.radius === 0 || !trajectory.motion.stopsAtWalls) return false;
  return world.hooks.isBlocked(shortOfWall(trajectory, tip), nearestOnDisc(unit, radius, tip));
}

export function shortOfWall(trajectory: Trajectory, tip: Point): Point {
  return along(tip, trajectory.flight.angle, -Math.min(WALL_GAP, distance(tip, trajectory)));
}
