// A projectile never changes its flight. One that is redirected lands, and another goes on from there.
import type { Flight } from "../../shared/flight/flight.ts";
import { MOTIONS } from "../../shared/flight/motions.ts";
import { along, angleTo, clamp, distance, EPSILON, normalAngle, type Point } from "../../shared/geometry.ts";
import type { Writable } from "../../shared/writable.ts";
import { MAX_REDIRECTS } from "../config/projectile.ts";
import { causeOf } from "../hits/hit.ts";
import type { Body } from "../model/body.ts";
import type { HitFrame } from "../model/hit.ts";
import { ActiveProjectile, type Course } from "../model/projectile.ts";
import { sourceOf, targetOf } from "../world/sources.ts";
import type { World } from "../world/world.ts";
import { addProjectile, hasRoomFor, land, REDIRECTED } from "./projectile.ts";
import { flyOnServer } from "./sweep.ts";

/** Where and how a shot goes on. */
interface Redirection {
  readonly from: Point;
  readonly time: number;
  /** A projectile that homes follows `target`. Any other flies at where that stands, or at `point`, or by `angle`. */
  readonly target?: Body;
  readonly point?: Point;
  readonly angle: number;
  /** It becomes this unit's shot, with its whole range. */
  readonly source?: Body;
  /** Default: what is left of its range. */
  readonly distance?: number;
  /** The projectile may strike the units that it has passed again, and gets its whole `pierce` back. */
  readonly startsAfresh?: boolean;
  readonly course?: Partial<Course>;
}

export function canContinue(
  world: World,
  { course, isBeam, landed, rule: { motion } }: ActiveProjectile,
): boolean {
  return !isBeam && course.redirects < MAX_REDIRECTS && (!landed || hasRoomFor(world, { motion, count: 1 }));
}

/**
 * Lands a projectile, unless it has landed already, and launches its continuation. The server detects the
 * continuation's hits, even if a client confirmed those of the first flight.
 */
export function continueFlight(world: World, last: ActiveProjectile, redirection: Redirection): void {
  const { from, time, target, source, startsAfresh = source !== undefined } = redirection;
  const { trajectory, rule, course, link } = last;
  if (!last.landed) land(world, last, from, REDIRECTED, time);

  const aimedAt = target ? world.space.positionAt(target, time) : redirection.point;
  const angle =
    aimedAt && distance(from, aimedAt) >= EPSILON ? angleTo(from, aimedAt) : normalAngle(redirection.angle);
  const frame = frameOf(last.frame, redirection, angle);
  const { attack } = frame;
  const old = trajectory.flight;
  const motion = old.motion === "homing" && !target ? "straight" : old.motion;
  const flown = trajectory.motion.instant ? distance(trajectory, from) : trajectory.flownAt(time);
  const range = MOTIONS[motion].flightDistance({
    range: attack.range,
    shooterRadius: frame.source?.body?.radius ?? 0,
    offset: 0,
    toAim: aimedAt ? distance(from, aimedAt) : Infinity,
    isAimedAtUnit: target !== undefined,
    inLifetime: rule.lifetimeMs && (rule.lifetimeMs * old.speed) / 1000,
  });
  const hasWholeRange = source !== undefined || (motion === "lob" && aimedAt !== undefined);
  const fullDistance =
    redirection.distance ?? (hasWholeRange ? range : clamp(last.fullDistance - flown, 0, range));
  const share = MOTIONS[motion].stopsAtWalls
    ? world.hooks.wallsAt(time)(from, along(from, angle, fullDistance))
    : 1;

  const flight: Writable<Flight> = {
    ...{
      id: ++world.lastId,
      source: frame.source?.id ?? "",
      attack: attack.name,
      motion,
      at: time,
      x: from.x,
      y: from.y,
    },
    ...{ angle, speed: old.speed, distance: fullDistance * share, radius: old.radius, targets: old.targets },
    continues: last.id,
  };
  const pierce = startsAfresh ? rule.pierce : (old.pierce ?? 0) - last.hits;
  if (pierce > 0) flight.pierce = pierce;
  if (motion === "homing") flight.target = target!.id;

  const next = new ActiveProjectile(frame, flight, fullDistance, motion === "homing" ? target : undefined);
  next.course = {
    ...course,
    redirects: course.redirects + 1,
    flown: course.flown + flown,
    hasStruck: !source && (course.hasStruck || last.hits > 0),
    ...redirection.course,
  };
  next.link = link && { ...link, from: { ...from, radius: 0 } };
  if (!startsAfresh) next.passed = last.passed;
  if (target) next.passed?.delete(target);
  addProjectile(world, next);
  flyOnServer(world, next);
}

/**
 * The hit frame of a continuation. Guards and knockback treat the point of the turn as the hit's origin. The amount
 * does not change.
 */
function frameOf(old: HitFrame, { from, target, point, source: body }: Redirection, angle: number): HitFrame {
  const aimed = target && targetOf(target);
  const frame = { ...old, origin: from, radius: 0, angle, target: aimed, point, pushed: undefined };
  if (!body) return frame;
  const source = { ...sourceOf(body), damageDealt: old.source?.damageDealt ?? 1 };
  return {
    ...frame,
    source,
    cause: causeOf(source, old.attack),
    attacker: undefined,
    struck: old.struck && new Set(),
  };
}
