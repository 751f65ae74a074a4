import type { LandEvent, LaunchEvent } from "../../protocol/events.ts";
import { roundFlight, roundPoint } from "../../protocol/precision.ts";
import { MOTIONS } from "../../shared/flight/motions.ts";
import type { Point } from "../../shared/geometry.ts";
import type { Writable } from "../../shared/writable.ts";
import type { ProjectileRule } from "../config/projectile.ts";
import { miss } from "../hits/outcomes.ts";
import type { Body } from "../model/body.ts";
import type { ActiveProjectile } from "../model/projectile.ts";
import type { World } from "../world/world.ts";

/** The `swing` of a `launch` that `fire` made. No swing has this id. */
const NO_SWING = 0;

export const REDIRECTED = "redirected";

/**
 * Whether `limits.projectiles` allows a launch. Instant projectiles end within their ms, so the projectiles in flight
 * do not count against them.
 */
export function hasRoomFor(
  world: World,
  { motion, count }: Pick<ProjectileRule, "motion" | "count">,
): boolean {
  return (MOTIONS[motion].instant ? 0 : world.projectiles.size) + count <= world.rules.limits.projectiles;
}

/**
 * Adds a projectile to the fight and raises its `launch`. For a jump of a chain, `causedBy` is the `seq` of the hit
 * that it jumps from.
 */
export function addProjectile(world: World, projectile: ActiveProjectile, causedBy?: number): void {
  const { id, target, cause, trajectory } = projectile;
  const { flight } = trajectory;
  world.projectiles.set(id, projectile);
  if (target) (target.chasers ??= new Set()).add(projectile);
  if (projectile.isBeam) return;
  const event = roundFlight(flight) as Writable<LaunchEvent>;
  event.type = "launch";
  event.swing = cause.swing ?? NO_SWING;
  if (flight.at < world.now) event.startAt = flight.at;
  world.emit(event, causedBy);
}

/** Whether a body is on a side that the projectile strikes, and has not had its one hit of the swing. */
export function isValidTarget(world: World, { frame }: ActiveProjectile, body: Body): boolean {
  return !frame.struck?.has(body) && world.hooks.canStrike(frame.attack.targets, frame.source, body);
}

/**
 * Ends a projectile and raises its `land`. A `miss` comes first if the shot ends here and has struck nobody. Returns
 * the `seq` of the last event.
 */
export function land(
  world: World,
  projectile: ActiveProjectile,
  where: Point,
  reason: string,
  impactAt = world.now,
  mayBurst = true,
): number {
  const { id, cause, target, isBeam, frame, rule } = projectile;
  projectile.landed = reason;
  const missed = isBeam ? { cause, impactAt: frame.impactAt, point: where } : { cause, impactAt };
  if (projectile.hits === 0 && !projectile.course.hasStruck && reason !== REDIRECTED)
    miss(world, missed, target, reason);
  if (!isBeam) {
    const { x, y } = roundPoint(where);
    const { name: attack } = frame.attack;
    const event: Writable<LandEvent> = { type: "land", seq: 0, at: 0, projectile: id, x, y, reason, attack };
    if (frame.source) event.source = frame.source.id;
    if (reason === "blocked" && rule.splash && mayBurst) event.splash = true;
    if (impactAt !== world.now) event.impactAt = impactAt;
    world.emit(event);
  }
  world.agenda.cancel(projectile);
  world.projectiles.delete(id);
  world.swept.delete(projectile);
  target?.chasers!.delete(projectile);
  return world.seq;
}

/** Call it before a body teleports, dies or is removed. Swings and homing projectiles lose it at the place where it stood. */
export function loseAsTarget(world: World, body: Body): void {
  body.placement.leftAt ??= world.space.positionAt(body, world.now);
  for (const projectile of body.chasers ?? []) {
    projectile.lostTargetAt ??= tipAt(projectile, world.now);
    world.agenda.schedule(projectile, world.now);
  }
}

export function endsAtWall({ trajectory, fullDistance }: ActiveProjectile): boolean {
  return trajectory.flight.distance < fullDistance;
}

export function tipAt({ trajectory, target }: ActiveProjectile, time: number): Point {
  if (!target) return trajectory.tipAt(time, undefined);
  const { x, y } = (target.history ?? target.stride).positionAt(time);
  return trajectory.tipAt(time, { x, y, radius: target.radius });
}
