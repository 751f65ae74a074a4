import type { AttackRules } from "../fighter/rules.ts";
import { chargedMultiplier, type Durations } from "../fighter/timing.ts";
import { along, angleTo, distance, EPSILON, nearestOnDisc, toRadians, type Point } from "../geometry.ts";
import { reachOf } from "../reach.ts";
import { clearDistance, WALL_GAP, type Clearance } from "../walls.ts";
import type { Writable } from "../writable.ts";
import type { Flight } from "./flight.ts";
import { motionNamed, type MotionName } from "./motions.ts";
import type { Trajectory } from "./trajectory.ts";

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
  readonly inaccuracyDegrees: number;
  /** It bounces or returns, so the end of its flight need not be the end of the shot. */
  readonly mayContinue?: boolean;
}

/** What shapes the flights of an attack. */
interface RangedRules extends Pick<AttackRules, "name" | "range" | "targets"> {
  readonly projectile?: ProjectileNumbers;
  readonly charge?: { readonly speed: number };
}

/** A channel of instant projectiles. Its hit frames have outcomes, but no `launch` or `land`. */
export function isBeamAttack({
  channel,
  projectile,
}: Pick<Durations, "channel"> & { readonly projectile?: { readonly motion: MotionName } }): boolean {
  return channel !== undefined && projectile !== undefined && motionNamed(projectile.motion).instant;
}

/** One hit frame of a ranged attack: who shoots, and at what. */
export interface Shooting {
  readonly attack: RangedRules;
  readonly source: string;
  readonly at: number;
  /** The shooter's centre and radius. */
  readonly origin: Point;
  readonly radius: number;
  /** The unit that it is aimed at. */
  readonly target: { readonly id: string; readonly radius: number } | undefined;
  /** Where that unit or the point is. With neither, it goes by `angle`. */
  readonly aimedAt: Point | undefined;
  readonly angle: number;
  /** How full its charge is, from 0 to 1. */
  readonly charge: number;
}

interface PlannedShot {
  readonly flight: Writable<Flight>;
  /** How far it would fly without walls. */
  readonly fullDistance: number;
}

/** The flight of projectile number `index` of a fan. `stray` is the turn, in radians, that its inaccuracy has rolled. */
export function planShot(
  shooting: Shooting,
  id: number,
  index: number,
  stray: number,
  clearance: Clearance,
): PlannedShot {
  const { attack, source, at, origin, radius: shooterRadius, target, aimedAt, charge } = shooting;
  const { range } = attack;
  const projectile = attack.projectile!;
  const motion = motionNamed(projectile.motion);
  const speed = (projectile.speed ?? 0) * chargedMultiplier(attack.charge?.speed ?? 1, charge);
  const toAim = aimedAt ? distance(origin, aimedAt) : Infinity;
  const aimAngle = aimedAt && toAim >= EPSILON ? angleTo(origin, aimedAt) : shooting.angle;
  const angle = aimAngle + fanTurn(index, projectile) + stray;

  // The muzzle is never beyond the end of the flight.
  const room = motion.strikes === "path" ? Infinity : Math.max(0, toAim - (target?.radius ?? 0));
  const offset = clearDistance(
    origin,
    angle,
    Math.min(projectile.offset, reachOf(shooterRadius, range), room),
    clearance,
  );
  const muzzle = offset > 0 ? along(origin, angle, offset) : origin;
  const inLifetime = projectile.lifetimeMs && (projectile.lifetimeMs * speed) / 1000;
  const isAimedAtUnit = target !== undefined;
  const fullDistance = motion.flightDistance({
    range,
    shooterRadius,
    offset,
    toAim,
    isAimedAtUnit,
    inLifetime,
  });
  const share = motion.stopsAtWalls ? clearance(muzzle, along(muzzle, angle, fullDistance)) : 1;

  const flight: Writable<Flight> = {
    id,
    source,
    attack: attack.name,
    motion: projectile.motion,
    at,
    x: muzzle.x,
    y: muzzle.y,
    angle,
    speed,
    distance: fullDistance * share,
  };
  if (projectile.radius > 0) flight.radius = projectile.radius;
  if (attack.targets === "allies" || attack.targets === "all") flight.targets = attack.targets;
  if (motion.strikes === "target") flight.target = target!.id;
  if (projectile.pierce > 0) flight.pierce = projectile.pierce;
  if (offset > 0) flight.offset = offset;
  return { flight, fullDistance };
}

/** The radians by which projectile number `index` of a fan is turned from its aim. */
function fanTurn(index: number, { count, spreadDegrees }: ProjectileNumbers): number {
  // In a ring the last projectile would otherwise fall on the first.
  const gaps = spreadDegrees === 360 ? count : Math.max(count - 1, 1);
  return toRadians((index - (count - 1) / 2) * spreadDegrees) / gaps;
}

/** Walls stop only a projectile's tip, so a wide one can overlap a unit on the far side of one. */
export function isBehindWall(
  trajectory: Trajectory,
  tip: Point,
  unit: Point,
  radius: number,
  clearance: Clearance,
): boolean {
  if (trajectory.radius === 0 || !trajectory.motion.stopsAtWalls) return false;
  return clearance(shortOfWall(trajectory, tip), nearestOnDisc(unit, radius, tip)) < 1;
}

export function shortOfWall(trajectory: Trajectory, tip: Point): Point {
  return along(tip, trajectory.flight.angle, -Math.min(WALL_GAP, distance(tip, trajectory)));
}

/** For a beam, how far it reaches from its attacker's centre. */
export function beamLength(
  attack: RangedRules & Pick<Durations, "channel">,
  attackerRadius: number,
): number | undefined {
  return isBeamAttack(attack) ? reachOf(attackerRadius, attack.range) : undefined;
}
