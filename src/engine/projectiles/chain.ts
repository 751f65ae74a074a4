import type { Flight } from "../../shared/flight/flight.ts";
import { angleTo, distance } from "../../shared/geometry.ts";
import { reachOf } from "../../shared/reach.ts";
import { defenceAt } from "../hits/defence.ts";
import { judge } from "../hits/guard.ts";
import type { Body } from "../model/body.ts";
import type { Hit } from "../model/hit.ts";
import { ActiveProjectile } from "../model/projectile.ts";
import { bodiesWithin } from "../space/queries.ts";
import { ownerSaw, type World } from "../world/world.ts";
import { addProjectile, hasRoomFor, isValidTarget } from "./projectile.ts";

/** A jump that flies gives up after this many times the distance to its target. */
const MAX_FLIGHT_FACTOR = 3;

/**
 * Launches the next jump of a chain from a body that it has struck, and returns it. Returns undefined if the chain ends
 * here. The jump is instant if the last projectile was, and otherwise homes. `share` is the share of the amount that
 * the last hit dealt, and `causedBy` is the `seq` of that hit.
 */
export function jump(
  world: World,
  last: ActiveProjectile,
  body: Body,
  hit: Hit,
  share: number,
  causedBy: number,
): ActiveProjectile | undefined {
  const { frame, rule, link, trajectory } = last;
  const { count, range, falloff } = rule.chain!;
  const number = (link?.number ?? 0) + 1;
  if (number > count || !hasRoomFor(world, { motion: rule.motion, count: 1 })) return undefined;

  const time = hit.time!;
  const struck = (link?.struck ?? new Set()).add(body);
  const from = world.space.positionAt(body, time);
  const next = bodiesWithin(world.space, from, reachOf(body.radius, range), time).find(
    (other) =>
      !struck.has(other.body) &&
      ownerSaw(world, last.frame.source?.owner ?? "", other.body, time) &&
      !defenceAt(world, other.body, time, hit.isTelegraphed).intangible &&
      judge(world, other.body, hit, time).reason !== "invulnerable" &&
      isValidTarget(world, last, other.body) &&
      !world.hooks.isBlocked(from, other.position, time),
  );
  if (!next) return undefined;

  const { instant } = trajectory.motion;
  const toTarget = distance(from, next.position);
  const length = instant ? toTarget : MAX_FLIGHT_FACTOR * Math.max(toTarget, range);
  const { source, attack, speed, radius, targets } = trajectory.flight;
  const flight: Flight = {
    ...{ id: ++world.lastId, source, attack, speed, radius, targets, x: from.x, y: from.y },
    motion: instant ? "instant" : "homing",
    at: time,
    angle: angleTo(from, next.position),
    distance: length,
    target: next.body.id,
    jump: number,
  };
  const projectile = new ActiveProjectile(frame, flight, length, next.body);
  projectile.link = { number, share: share * (1 - falloff), from: { ...from, radius: body.radius }, struck };
  addProjectile(world, projectile, causedBy);
  return projectile;
}
