import { along, distance, length, type Point } from "../../shared/geometry.ts";
import { pushedBy } from "../../shared/movement/push.ts";
import { clearDistance } from "../../shared/walls.ts";
import type { Body } from "../model/body.ts";
import type { World } from "../world/world.ts";
import { drivenOrigin } from "./driven-origin.ts";
import { ownVelocity } from "./pushes.ts";

/** Where an attacker's hits and launches at `time` come from: the place at which its player saw it. */
export function originAt(world: World, body: Body, time: number, aheadMs: number): Point {
  if (body.driver) return drivenOrigin(world, body, time, aheadMs);
  const origin = positionAhead(world, body, time, aheadMs);
  if (!body.dashes) return origin;

  // The player saw each dash begin with its swing, though the server could only move the unit once the order had arrived.
  const missing = { x: 0, y: 0 };
  for (const { pushes } of body.dashes) {
    if (!pushes || body.placement.since > pushes.real.fromAt) continue;
    const seen = pushedBy(pushes.onTime, time);
    const real = pushedBy(pushes.real, Math.min(time + aheadMs, world.horizon));
    missing.x += seen.x - real.x;
    missing.y += seen.y - real.y;
  }
  return moveUpToWall(world, origin, missing, length(missing.x, missing.y), time, 0);
}

/**
 * A player who predicts their own movement sees their unit `aheadMs` ahead of everything else. Returns where the unit
 * really was at that later time. If that time has not come yet, the position is extrapolated from the present velocity.
 */
function positionAhead(world: World, body: Body, time: number, aheadMs: number): Point {
  const { horizon, space } = world;
  const unknownMs = time + aheadMs - horizon;
  if (unknownMs <= 0) return space.positionAt(body, time + aheadMs);

  const latest = space.positionAt(body, horizon);
  const velocity = ownVelocity(world, body);
  // Extrapolate no further than the unit really moved in the same length of time, so that neither one long step nor a
  // shuffle on the spot counts as speed.
  const walked = distance(space.positionAt(body, horizon - unknownMs), latest);
  const wanted = Math.min(length(velocity.x, velocity.y) * unknownMs, walked);
  return moveUpToWall(world, latest, velocity, wanted, time, body.radius);
}

function moveUpToWall(
  world: World,
  from: Point,
  direction: Point,
  wanted: number,
  time: number,
  margin: number,
): Point {
  const angle = Math.atan2(direction.y, direction.x);
  return along(from, angle, clearDistance(from, angle, wanted, world.hooks.wallsAt(time), margin));
}
