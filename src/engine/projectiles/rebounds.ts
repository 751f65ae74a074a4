// The three ways in which a shot goes on by itself: off a wall, back to its source, and off a guard.
import { shortOfWall } from "../../shared/flight/launch.ts";
import { along, angleTo, between, distance, EPSILON, type Point } from "../../shared/geometry.ts";
import { WALL_GAP, type Clearance } from "../../shared/walls.ts";
import type { Body } from "../model/body.ts";
import type { ActiveProjectile } from "../model/projectile.ts";
import { livingSource } from "../world/sources.ts";
import { ownerSaw, type World } from "../world/world.ts";
import { canContinue, continueFlight } from "./continuation.ts";
import { endsAtWall } from "./projectile.ts";

/** One shot is reflected at most this often, so that two guards cannot keep it going. */
const MAX_REFLECTIONS = 8;
/** A projectile that returns flies straight at its source. If that has moved, it turns again, up to this many flights. */
const MAX_RETURNS = 8;

export function goesOnAtEnd(projectile: ActiveProjectile): boolean {
  return projectile.rule.returns || bouncesAtEnd(projectile);
}

function bouncesAtEnd(projectile: ActiveProjectile): boolean {
  const { rule, course } = projectile;
  return course.bounces < rule.bounces && course.returns === 0 && endsAtWall(projectile);
}

/**
 * Bounces a projectile that has flown its whole distance off the wall that stopped it. Returns false if it does not
 * bounce.
 */
export function bounce(world: World, projectile: ActiveProjectile, tip: Point, time: number): boolean {
  if (!bouncesAtEnd(projectile) || !canContinue(world, projectile)) return false;
  const { trajectory, course } = projectile;
  const { angle } = trajectory.flight;
  const wall = wallDirection(tip, angle, Math.min(distance(trajectory, tip), 1), world.hooks.wallsAt(time));
  // It may meet the units that it has pierced again, but it does not get its `pierce` back.
  projectile.passed = undefined;
  continueFlight(world, projectile, {
    from: shortOfWall(trajectory, tip),
    time,
    angle: wall === undefined ? angle + Math.PI : 2 * wall - angle,
    course: { bounces: course.bounces + 1 },
  });
  return true;
}

/**
 * Finds the direction of a wall by casting a ray on each side of the last `run` world units of the flight. Returns
 * undefined at a corner, where the rays' ends and the tip are not in line.
 */
function wallDirection(tip: Point, angle: number, run: number, walls: Clearance): number | undefined {
  const aside = run / 100;
  const [left, right] = [aside, -aside].map((by) => {
    const start = along(along(tip, angle, -run), angle + Math.PI / 2, by);
    const end = along(start, angle, 2 * run);
    const share = walls(start, end);
    return share < 1 ? between(start, end, share) : undefined;
  });
  if (!left || !right || run < EPSILON) return undefined;
  return distance(between(left, right, 0.5), tip) < aside / 10 ? angleTo(left, right) : undefined;
}

/**
 * Sends a projectile that would land for `reason` back towards its source. Returns false if it should land after all.
 */
export function turnBack(
  world: World,
  projectile: ActiveProjectile,
  tip: Point,
  reason: string,
  time: number,
): boolean {
  const { rule, course, frame, trajectory } = projectile;
  const isOutward = course.returns === 0;
  if (!rule.returns || course.returns >= MAX_RETURNS || !canContinue(world, projectile)) return false;
  if (!isOutward && (reason === "hit" || reason === "blocked")) return false;

  const from = reason === "blocked" ? shortOfWall(trajectory, tip) : tip;
  const home = seenSource(world, projectile, frame.source?.owner ?? "", time);
  const point = home && world.space.positionAt(home, time);
  const gap = point ? distance(from, point) : distance(trajectory, tip);
  if (!isOutward && (!home || gap <= home.radius + trajectory.radius + WALL_GAP)) return false;
  continueFlight(world, projectile, {
    from,
    time,
    point,
    angle: backAngle(projectile, tip),
    distance: gap,
    startsAfresh: isOutward,
    course: { returns: course.returns + 1 },
  });
  return true;
}

/**
 * Sends a projectile back at its shooter, as the guarding unit's own shot. Returns false if the shot has been reflected
 * too often.
 */
export function reflect(
  world: World,
  projectile: ActiveProjectile,
  guard: Body,
  tip: Point,
  time: number,
): boolean {
  const { reflections } = projectile.course;
  if (reflections >= MAX_REFLECTIONS || !canContinue(world, projectile)) return false;
  continueFlight(world, projectile, {
    from: tip,
    time,
    target: seenSource(world, projectile, guard.owner, time),
    angle: backAngle(projectile, tip),
    source: guard,
    course: { reflections: reflections + 1, returns: 0 },
  });
  return true;
}

/**
 * The projectile's source, if it is alive and `owner` can see it. A flight aimed at a unit in the fog would give that
 * unit away.
 */
function seenSource(
  world: World,
  { frame }: ActiveProjectile,
  owner: string,
  time: number,
): Body | undefined {
  const body = livingSource(frame.source);
  return body && ownerSaw(world, owner, body, time) ? body : undefined;
}

function backAngle({ trajectory }: ActiveProjectile, tip: Point): number {
  return distance(tip, trajectory) < EPSILON ? trajectory.flight.angle + Math.PI : angleTo(tip, trajectory);
}
