import { MOTIONS } from "../../shared/flight/motions.ts";
import { miss } from "../hits/outcomes.ts";
import type { Body } from "../model/body.ts";
import type { HitFrame } from "../model/hit.ts";
import { launch } from "../projectiles/launch.ts";
import { hasRoomFor } from "../projectiles/projectile.ts";
import type { World } from "../world/world.ts";
import { hasComeTooClose, whyMissed } from "./direct.ts";

/** Launches a projectile, or a fan of them. */
export function shoot(world: World, swung: HitFrame): void {
  const frame = withSideAtLaunch(swung);
  const { attack, origin, radius, point, angle, charge, time } = frame;
  const projectile = attack.projectile!;
  const named = frame.target?.body;
  // A target that has died, left or teleported since it was aimed at is lost, as it would be in flight.
  const lostAt = frame.target?.placement.leftAt;
  const target = lostAt ? undefined : named;
  const follows = MOTIONS[projectile.motion].strikes === "target";
  if (follows && !target) return fail(world, frame, "target-lost");
  const reason = target && frame.index > 0 ? whyNoLaunch(world, frame, target, follows) : undefined;
  if (reason) return fail(world, frame, reason);
  if (!hasRoomFor(world, projectile)) return fail(world, frame, "limit");

  const aimedAt = target ? world.space.positionAt(target, time) : (lostAt ?? point);
  const source = frame.source?.id ?? "";
  const shooting = { attack, source, at: time, origin, radius, target: named, aimedAt, angle, charge };
  for (let index = 0; index < projectile.count; index++) launch(world, frame, shooting, index);
}

function fail(world: World, { cause, impactAt, causedBy, target }: HitFrame, reason: string): void {
  miss(world, { cause, impactAt, causedBy }, target?.body, reason);
}

/**
 * Checks a later hit frame of a channel or a burst as its order was checked. Only a homing shot needs all of that:
 * any other is stopped by walls and by its range, and judges sides when it touches a unit.
 */
function whyNoLaunch(world: World, frame: HitFrame, target: Body, follows: boolean): string | undefined {
  if (follows) return whyMissed(world, frame, target, 0);
  return hasComeTooClose(world, frame, target) ? "too-close" : undefined;
}

/**
 * A shot belongs to the side that its attacker is on at the launch, which may differ from its side when the windup
 * began.
 */
function withSideAtLaunch(frame: HitFrame): HitFrame {
  const { attacker, source } = frame;
  return !attacker || attacker.team === source!.team
    ? frame
    : { ...frame, source: { ...source!, team: attacker.team } };
}
