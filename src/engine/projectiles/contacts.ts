import { EPSILON, distance } from "../../shared/geometry.ts";
import type { World } from "../core/world.ts";
import type { Body, Placement } from "../units/body.ts";
import type { ActiveProjectile } from "./projectile.ts";

/** A projectile will touch a body, unless that dies or is placed elsewhere first. */
export interface Contact {
  readonly body: Body;
  /** Not rounded. */
  readonly at: number;
  readonly placement: Placement;
}

/** The first body that a projectile touches between two times, friend or foe: sides are judged on contact. */
export function firstContact(
  world: World,
  projectile: ActiveProjectile,
  from: number,
  to: number,
): Contact | undefined {
  if (projectile.target) return contactWith(projectile, projectile.target, from, to);
  const { x, y, vx, vy, at, radius } = projectile.trajectory;
  const x0 = x + vx * (from - at);
  const y0 = y + vy * (from - at);
  const x1 = x + vx * (to - at);
  const y1 = y + vy * (to - at);
  const pad = radius + EPSILON;
  const candidates = world.space.search(
    Math.min(x0, x1) - pad,
    Math.min(y0, y1) - pad,
    Math.max(x0, x1) + pad,
    Math.max(y0, y1) + pad,
  );
  let first: Contact | undefined;
  for (const body of candidates) {
    const contact = contactWith(projectile, body, from, to);
    if (contact && (!first || isEarlier(projectile, contact, first))) first = contact;
  }
  return first;
}

export function contactWith(
  projectile: ActiveProjectile,
  body: Body,
  from: number,
  to: number,
): Contact | undefined {
  // A straight projectile starts inside its shooter.
  if ((body === projectile.use.source.body && !projectile.target) || projectile.passed?.has(body))
    return undefined;
  const { stride, placement, radius } = body;
  const since = Math.max(from, placement.since);
  const at = projectile.trajectory.contact(
    stride.positionAt(since),
    stride.positionAt(to),
    radius,
    since,
    to,
  );
  return at === Infinity ? undefined : { body, at, placement };
}

/** Of two bodies touched at once, the one nearer to the launch point comes first, and then the older. */
export function isEarlier({ trajectory }: ActiveProjectile, a: Contact, b: Contact): boolean {
  if (Math.abs(a.at - b.at) > EPSILON) return a.at < b.at;
  const nearer = distance(trajectory, b.body) - distance(trajectory, a.body);
  return Math.abs(nearer) > EPSILON ? nearer > 0 : a.body.serial < b.body.serial;
}
