import type { Cause } from "../../protocol/events.ts";
import { roundAngle, roundLength, roundPoint } from "../../protocol/precision.ts";
import { along, angleTo, EPSILON, length, normalAngle, ORIGIN, type Point } from "../../shared/geometry.ts";
import { MAX_SAVED_MS } from "../../shared/movement/movement.ts";
import { pushedBy, type Push } from "../../shared/movement/push.ts";
import { roomToMove } from "../../shared/walls.ts";
import type { Body } from "../model/body.ts";
import { Pushes } from "../model/push.ts";
import { IDLE } from "../structures/agenda.ts";
import type { Track } from "../structures/track.ts";
import type { World } from "../world/world.ts";
import { afterPush } from "./frames.ts";

// A push adds to the game's own movement. While a body is pushed, its way through a step is cut into legs: a new
// stride begins whenever a push starts or ends, so the tick rate does not change where it is at any ms.

/**
 * Each leg costs time for every projectile near the body. So when more than `FEW_PUSHES` strike one body within
 * `BUSY_MS`, the rest start and end on multiples of `GRID_MS`, and share their legs. They still go their whole distance.
 */
const FEW_PUSHES = 8;
const BUSY_MS = 200;
const GRID_MS = 20;

interface WantedPush {
  readonly angle: number;
  readonly distance: number;
  readonly durationMs: number;
  readonly isDash?: boolean;
}

/** Raises `push`, and returns the push as the event has it. */
export function announcePush(
  world: World,
  body: Body,
  wanted: WantedPush,
  cause: Cause,
  causedBy: number | undefined,
): WantedPush {
  const { now, rules, mover } = world;
  const from = world.space.positionAt(body, now);
  const angle = normalAngle(wanted.distance < 0 ? wanted.angle + Math.PI : wanted.angle);
  const full = Math.abs(wanted.distance);
  // Where the game moves the unit, its own collision deals with walls.
  const distance =
    rules.pushes === "game" || mover
      ? full
      : roomToMove(from, body.radius, angle, full, world.hooks.wallsAt(now));
  // A wall cuts it short, and leaves its speed as it is.
  const durationMs = Math.max(1, Math.round(wanted.durationMs * (distance / full || 0)));
  const event = {
    unit: body.id,
    ...roundPoint(from),
    angle: roundAngle(angle),
    distance: roundLength(distance),
    durationMs,
  };
  world.emit({ type: "push", seq: 0, at: 0, ...event, ...cause }, causedBy);
  return { angle, distance, durationMs };
}

/**
 * Raises `push`, and returns the push if it begins at once. Returns undefined if it begins later, or if the game's
 * physics does the pushing.
 */
export function push(
  world: World,
  body: Body,
  wanted: WantedPush,
  cause: Cause = {},
  causedBy?: number,
): Push | undefined {
  const { now, rules } = world;
  const { angle, distance, durationMs } = announcePush(world, body, wanted, cause, causedBy);
  if (rules.pushes === "game" || distance === 0) return undefined;

  if (!body.pushes) {
    body.pushes = new Pushes(body);
    body.pushes.own = body.stride.velocityAt(world.horizon);
    world.pushed.add(body);
  }
  const by = along(ORIGIN, angle, distance);
  const begun = { x: by.x, y: by.y, fromAt: now, toAt: now + durationMs };
  if (body.driver) world.fighterNotices.tellPush(body, begun);
  // A dash, and a push that the game makes between steps, always keep their exact times.
  const mayWait = !wanted.isDash && (world.stepping || cause.attack !== undefined);
  if (mayWait && countPush(body.pushes, now) > FEW_PUSHES)
    return pushOnGrid(world, body.pushes, by, durationMs);

  body.pushes.active.push(begun);
  beginLeg(world, body);
  return begun;
}

function countPush(pushes: Pushes, now: number): number {
  if (now >= pushes.countedUntil) {
    pushes.countedUntil = now + BUSY_MS;
    pushes.count = 0;
  }
  return ++pushes.count;
}

/** Adds a push that starts at the next multiple of `GRID_MS`. Those with the same times become one. */
function pushOnGrid(world: World, pushes: Pushes, by: Point, durationMs: number): undefined {
  const { active, legEnd } = pushes;
  const fromAt = (Math.floor(world.now / GRID_MS) + 1) * GRID_MS;
  const toAt = fromAt + Math.max(Math.round(durationMs / GRID_MS), 1) * GRID_MS;
  const index = active.findLastIndex((other) => other.fromAt === fromAt && other.toAt === toAt);
  const { x, y } = active[index] ?? ORIGIN;
  active[index < 0 ? active.length : index] = { x: x + by.x, y: y + by.y, fromAt, toAt };
  if (fromAt < world.horizon && (legEnd.dueAt === IDLE || fromAt < legEnd.dueAt))
    world.agenda.schedule(legEnd, fromAt);
}

/** Ends one push where the body is now. */
export function endPush(world: World, body: Body, ended: Push): void {
  if (!body.pushes?.active.includes(ended)) return;
  body.pushes.active = body.pushes.active.filter((other) => other !== ended);
  beginLeg(world, body);
}

/** Where the pushes under way will leave a body, if it does not walk. */
export function restingPoint(world: World, body: Body): Point {
  const point = { ...world.space.positionAt(body, world.now) };
  for (const active of body.pushes?.active ?? []) {
    const done = pushedBy(active, world.now);
    point.x += active.x - done.x;
    point.y += active.y - done.y;
  }
  return point;
}

/** The velocity that the game's own movement gives a body, in world units a ms. */
export function ownVelocity(world: World, body: Body): Point {
  return body.pushes?.own ?? body.stride.velocityAt(world.horizon);
}

/** Call it at the start of a step, once the game's own strides have begun. */
export function startPushedLegs(world: World): void {
  for (const body of world.pushed) {
    const pushes = body.pushes!;
    pushes.own = body.stride.velocityAt(world.horizon);
    pushes.added = ORIGIN;
    if (pushes.active.some(({ toAt }) => toAt > world.now)) beginLeg(world, body, true);
    else if (world.now >= pushes.countedUntil) forgetPushes(world, body);
  }
}

/** A body that dies stops where it is. */
export function stopPushes(world: World, body: Body): void {
  if (!body.pushes) return;
  body.pushes.active = [];
  if (!body.removed) beginLeg(world, body);
}

/**
 * Drops a body's pushes without starting a new leg. Use it when the body's stride no longer matters, as after a
 * teleport or a removal.
 */
export function forgetPushes(world: World, body: Body): void {
  if (!body.pushes) return;
  world.agenda.cancel(body.pushes.legEnd);
  world.pushed.delete(body);
  body.pushes = undefined;
}

/** Sets a pushed body on its way until the next push starts or ends, or the step ends. */
export function beginLeg(world: World, body: Body, isStepStart = false): void {
  const { now, horizon, space } = world;
  const pushes = body.pushes!;
  if (now === horizon) return;
  pushes.active = pushes.active.filter(({ toAt }) => toAt > now);

  const toAt = pushes.active.reduce(
    (first, push) => Math.min(first, push.fromAt > now ? push.fromAt : push.toAt),
    horizon,
  );
  const legMs = toAt - now;
  const here = space.positionAt(body, now);
  const walkedTo = { x: here.x + pushes.own.x * legMs, y: here.y + pushes.own.y * legMs };
  // `body.x` already includes the whole of the last leg, so the part of that leg which is now cut off must be
  // subtracted.
  const cutMs = Math.max(0, body.stride.toAt - now);
  // Walls are judged from where the game's own movement ends in this step, since the push is added to that.
  const unpushed = { x: body.x - pushes.added.x * cutMs, y: body.y - pushes.added.y * cutMs };
  const added = pushVelocity(world, body, unpushed, legMs);
  const shift = { x: added.x * legMs - pushes.added.x * cutMs, y: added.y * legMs - pushes.added.y * cutMs };
  pushes.added = added;
  space.turn(body, { x: walkedTo.x + added.x * legMs, y: walkedTo.y + added.y * legMs }, toAt, shift);
  world.mirror.shift(body, shift);
  if (body.driver) recordLeg(body.driver.pushed, added, now, toAt);

  if (toAt < horizon) world.agenda.schedule(pushes.legEnd, toAt);
  else world.agenda.cancel(pushes.legEnd);
  if (!isStepStart) world.reactions.unitMoved(world, body);
}

/** Adds a leg to the running sum of a driven unit's pushes. */
function recordLeg(sums: Track, velocity: Point, fromAt: number, toAt: number): void {
  sums.cutAt(fromAt);
  const { x, y } = sums.positionAt(fromAt);
  sums.add(fromAt, toAt, x + velocity.x * (toAt - fromAt), y + velocity.y * (toAt - fromAt));
  sums.forgetBefore(fromAt - MAX_SAVED_MS);
}

/**
 * The velocity of all of a body's pushes on a leg that starts at `from`. With a `movement`, the game's `step` deals
 * with walls. Otherwise a wall ends every push.
 */
function pushVelocity(world: World, body: Body, from: Point, legMs: number): Point {
  const pushes = body.pushes!;
  const sum = { x: 0, y: 0 };
  for (const { x, y, fromAt, toAt } of pushes.active) {
    if (fromAt > world.now) continue;
    sum.x += x / (toAt - fromAt);
    sum.y += y / (toAt - fromAt);
  }
  if (world.mover) {
    const to = afterPush(world, body, from, { x: sum.x * legMs, y: sum.y * legMs });
    return { x: (to.x - from.x) / legMs, y: (to.y - from.y) / legMs };
  }
  const wanted = length(sum.x, sum.y) * legMs;
  const angle = angleTo(ORIGIN, sum);
  const clear = roomToMove(from, body.radius, angle, wanted, world.hooks.wallsAt(world.now));
  if (clear > wanted - EPSILON) return sum;
  pushes.active = [];
  return along(ORIGIN, angle, clear / legMs);
}
