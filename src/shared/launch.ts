import { along, toRadians, type Point } from "./geometry.ts";
import { motionNamed, type MotionName } from "./motions/index.ts";
import { reachOf } from "./reach.ts";
import type { Durations } from "./swing-timing.ts";

// Where the projectiles of a hit frame start, and how far they fly. The server and a predicting view share it.

/** The numbers of a definition's `projectile` that shape its flight. */
export interface ProjectileNumbers {
  readonly motion: MotionName;
  /** Absent for an instant one. */
  readonly speed?: number;
  readonly radius: number;
  readonly offset: number;
  readonly lifetimeMs?: number;
  readonly pierce: number;
  readonly count: number;
  readonly spreadDegrees: number;
}

/** Who shoots, and at what. */
export interface Shooting {
  /** The shooter's centre. */
  readonly origin: Point;
  readonly shooterRadius: number;
  readonly range: number;
  /** From the origin to the unit or point that it is aimed at. Infinity for an aim by angle. */
  readonly toAim: number;
  /** Present when it is aimed at a unit. */
  readonly targetRadius: number | undefined;
}

/** The muzzle, and the flight from there. */
export interface LaunchPlan extends Point {
  /** From the origin to the muzzle. */
  readonly offset: number;
  readonly distance: number;
  /** How far it would fly without walls. */
  readonly fullDistance: number;
}

/** The fraction of a segment that is clear of walls. */
export type Clearance = (from: Point, to: Point) => number;

/** A ray that starts on a wall may or may not count as blocked, so whatever stops at one stops this far short. */
export const WALL_GAP = 1e-3;

export function planLaunch(
  projectile: ProjectileNumbers,
  { origin, shooterRadius, range, toAim, targetRadius }: Shooting,
  angle: number,
  clearance: Clearance = () => 1,
): LaunchPlan {
  const { speed = 0, lifetimeMs } = projectile;
  const motion = motionNamed(projectile.motion);
  // The muzzle is never beyond the end of the flight.
  const room = motion.strikes === "path" ? Infinity : Math.max(0, toAim - (targetRadius ?? 0));
  const offset = clearDistance(
    origin,
    angle,
    Math.min(projectile.offset, reachOf(shooterRadius, range), room),
    clearance,
  );
  const muzzle = offset > 0 ? along(origin, angle, offset) : origin;
  const fullDistance = motion.flightDistance({
    range,
    shooterRadius,
    offset,
    toAim,
    isAimedAtUnit: targetRadius !== undefined,
    inLifetime: lifetimeMs && (lifetimeMs * speed) / 1000,
  });
  const share = motion.stopsAtWalls ? clearance(muzzle, along(muzzle, angle, fullDistance)) : 1;
  return { x: muzzle.x, y: muzzle.y, offset, distance: fullDistance * share, fullDistance };
}

/** How far something can go towards `angle`, up to `wanted`, and stay `margin` short of any wall. */
export function clearDistance(
  from: Point,
  angle: number,
  wanted: number,
  clearance: Clearance,
  margin = 0,
): number {
  if (wanted === 0) return 0;
  const share = clearance(from, along(from, angle, wanted + margin));
  return share < 1 ? Math.max(0, (wanted + margin) * share - Math.max(margin, WALL_GAP)) : wanted;
}

/** A channel of instant projectiles. Its hit frames have outcomes, but no `launch` or `land`. */
export function isBeamAttack({
  channel,
  projectile,
}: Pick<Durations, "channel"> & { readonly projectile?: { readonly motion: MotionName } }): boolean {
  return channel !== undefined && projectile !== undefined && motionNamed(projectile.motion).instant;
}

/** The radians by which projectile number `index` of a fan is turned from its aim. */
export function fanTurn(index: number, { count, spreadDegrees }: ProjectileNumbers): number {
  // In a ring the last projectile would otherwise fall on the first.
  const gaps = spreadDegrees === 360 ? count : Math.max(count - 1, 1);
  return toRadians((index - (count - 1) / 2) * spreadDegrees) / gaps;
}
