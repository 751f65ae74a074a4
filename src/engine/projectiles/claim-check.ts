import { isBehindWall } from "../../shared/flight/launch.ts";
import { Trajectory } from "../../shared/flight/trajectory.ts";
import { EPSILON, distance, nearestOnDisc, nearestOnSegment, type Point } from "../../shared/geometry.ts";
import type { Body } from "../model/body.ts";
import type { ActiveProjectile } from "../model/projectile.ts";
import type { World } from "../world/world.ts";
import type { Rejection } from "./claims.ts";

/** A claim may be off by this much flight along the path, and by the target's radius in any direction. */
export const SLACK_MS = 50;

/** Compares a projectile with a claimed target as both were at time `at`. Returns the point of contact. */
export function checkClaim(
  world: World,
  projectile: ActiveProjectile,
  body: Body,
  at: number,
): Point | Rejection {
  // The path ignores the wall that ends the flight, so that a claim beyond the wall is rejected as "blocked" and not as
  // "expired".
  const path = new Trajectory({ ...projectile.trajectory.flight, distance: projectile.fullDistance });
  if (at > path.spentAt + SLACK_MS) return "expired";
  const track = body.history ?? body.stride;
  const target = { ...track.positionAt(at), radius: body.radius };
  const touching = body.radius + path.radius;
  const tolerated = touching + body.radius + EPSILON;
  const nearestBetween = (from: number, to: number) =>
    nearestOnSegment(path.tipAt(from, target), path.tipAt(to, target), target);

  const tip = path.tipAt(at, target);
  const nearest = nearestBetween(at - SLACK_MS, at + SLACK_MS);
  if (distance(nearest, target) > tolerated) {
    const isStillAhead = path.homing || distance(nearestBetween(at, path.spentAt), target) <= tolerated;
    return isStillAhead ? "too-early" : "off-path";
  }
  // Behind the launch point there is no tolerance: only a unit that ran into the projectile is hit there.
  if (!path.homing && !path.isAhead(target)) {
    const ranIntoIt =
      distance(track.positionAt(path.at), path) > touching && distance(nearest, target) <= touching;
    if (!ranIntoIt) return "off-path";
  }

  // A claim's time is a whole ms, in which a fast projectile can cross a whole unit. Find the exact point of entry,
  // because splash spreads from there.
  const entryAt = path.contact(
    track.positionAt(at - 1),
    track.positionAt(at + 1),
    body.radius,
    at - 1,
    at + 1,
  );
  const claimedTip = entryAt < Infinity && entryAt >= path.at ? path.tipAt(entryAt, target) : tip;
  const contact = nearestOnDisc(
    target,
    touching,
    distance(claimedTip, target) <= tolerated ? claimedTip : nearest,
  );
  const walls = world.hooks.wallsAt(at);
  const isBlocked =
    path.motion.stopsAtWalls &&
    (walls(path, contact) < 1 || isBehindWall(path, contact, target, body.radius, walls));
  return isBlocked ? "blocked" : contact;
}
