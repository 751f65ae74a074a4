import { EPSILON, distance } from "../shared/geometry.ts";
import type { Body } from "./body.ts";
import type { Shot } from "./shot.ts";
import type { World } from "./world.ts";

/** A shot will touch a body, unless that dies or is placed elsewhere first. */
export interface Contact {
  readonly body: Body;
  /** Not rounded. */
  readonly at: number;
  readonly placements: number;
}

/** The first body that a shot touches between two times, friend or foe: sides are judged on contact. */
export function firstContact(world: World, shot: Shot, from: number, to: number): Contact | undefined {
  if (shot.target) return contactWith(shot, shot.target, from, to);
  const { x, y, vx, vy, at, radius } = shot.course;
  const x0 = x + vx * (from - at);
  const y0 = y + vy * (from - at);
  const x1 = x + vx * (to - at);
  const y1 = y + vy * (to - at);
  const pad = radius + EPSILON;
  const candidates = world.index.search(
    Math.min(x0, x1) - pad,
    Math.min(y0, y1) - pad,
    Math.max(x0, x1) + pad,
    Math.max(y0, y1) + pad,
  );
  let first: Contact | undefined;
  for (const body of candidates) {
    const contact = contactWith(shot, body, from, to);
    if (contact && (!first || isEarlier(shot, contact, first))) first = contact;
  }
  return first;
}

export function contactWith(shot: Shot, body: Body, from: number, to: number): Contact | undefined {
  // A straight shot starts inside its shooter.
  if ((body === shot.source.body && !shot.target) || shot.passed?.has(body)) return undefined;
  const since = Math.max(from, body.placedAt);
  const start = body.positionAt(since);
  const end = body.positionAt(to);
  const at = shot.course.contact(start, end, body.radius, since, to);
  return at === Infinity ? undefined : { body, at, placements: body.placements };
}

/** Of two bodies touched at once, the one nearer to the launch point comes first, and then the older. */
export function isEarlier({ course }: Shot, a: Contact, b: Contact): boolean {
  if (Math.abs(a.at - b.at) > EPSILON) return a.at < b.at;
  const nearer = distance(course, b.body) - distance(course, a.body);
  return Math.abs(nearer) > EPSILON ? nearer > 0 : a.body.serial < b.body.serial;
}
