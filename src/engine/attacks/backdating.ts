import type { AttackOrder } from "../../protocol/messages.ts";
import { along, angleTo, clamp, distance, length, type Point } from "../../shared/geometry.ts";
import { clearDistance } from "../../shared/launch.ts";
import type { Attack } from "../config/attack.ts";
import type { World } from "../core/world.ts";
import { ownVelocity, pushedBy } from "../space/pushes.ts";
import type { Body } from "../units/body.ts";
import type { ActiveSwing } from "./swing.ts";

// An order happens when the player saw it happen: its swing starts at the time that the player was drawing.

/** When the player gave an order, and from where. */
export interface OrderTiming {
  /** The start that it asks for, already limited by `maxBackdateMs`. Infinity for "when it can". */
  wantedAt: number;
  /** How far ahead of everything else the player sees its own unit. */
  readonly aheadMs: number;
}

/** The time that a player names, as far as the attack allows it. */
export function backdated(world: World, { maxBackdateMs }: Attack, at = world.now): number {
  return clamp(Math.round(at), world.now - maxBackdateMs, world.now);
}

export function timingOf(world: World, attack: Attack, { at, ahead }: AttackOrder): OrderTiming {
  if (at === undefined) return { wantedAt: Infinity, aheadMs: 0 };
  const wantedAt = backdated(world, attack, at);
  return { wantedAt, aheadMs: ahead ? world.now - wantedAt : 0 };
}

/** An order as it was given, and when it arrived. */
export interface AskedOrder {
  readonly order: AttackOrder;
  readonly arrivedAt: number;
}

/** How much of the backdating that an order asked for its swing did not get. A wait for the unit after it arrived is no part of that. */
export function lateness({ order: { at = Infinity }, arrivedAt }: AskedOrder, startAt: number): number {
  return Math.max(Math.min(startAt, arrivedAt) - Math.max(Math.round(at), 0), 0);
}

/** When the swing of a unit that is ready starts. `readyAt` is when it became so. */
export function startTime(world: World, body: Body, { wantedAt }: OrderTiming, readyAt: number): number {
  if (wantedAt >= world.now) return world.now;
  // A swing that is being interrupted keeps the hits that it has dealt.
  const interrupted = body.swing ? (body.swing.hitAt[body.swing.nextHit - 1] ?? body.swing.startAt) : 0;
  return Math.min(Math.max(wantedAt, readyAt, body.freeSince, body.placement.since, interrupted), world.now);
}

/**
 * Where an attacker's hits and launches at `time` come from. A player who predicts its own movement sees its unit
 * `aheadMs` further on: where it really was by then, or else where its present velocity takes it.
 */
export function originAt(world: World, body: Body, time: number, aheadMs: number): Point {
  const { horizon, space, hooks } = world;
  const unknownMs = time + aheadMs - horizon;
  if (unknownMs <= 0) return space.positionAt(body, time + aheadMs);

  const latest = space.positionAt(body, horizon);
  const { x, y } = ownVelocity(world, body);
  const angle = Math.atan2(y, x);
  // One long or very short step must not count as a speed: it goes no further than it has really gone in as long.
  const walked = body.history?.distanceBetween(horizon - unknownMs, horizon) ?? 0;
  const wanted = Math.min(length(x, y) * unknownMs, walked);
  return along(latest, angle, clearDistance(latest, angle, wanted, hooks.clearance, body.radius));
}

/** As `originAt`, with the swing's own dash as far along as its player saw it, whenever it really began. */
export function originOfSwing(
  world: World,
  { source: { body }, aheadMs, dash, dashOnTime }: ActiveSwing,
  time: number,
): Point {
  const origin = originAt(world, body, time, aheadMs);
  if (!dash || body.placement.since > dash.fromAt) return origin;
  const seen = pushedBy(dashOnTime!, time);
  const real = pushedBy(dash, Math.min(time + aheadMs, world.horizon));
  const angle = angleTo(real, seen);
  return along(origin, angle, clearDistance(origin, angle, distance(real, seen), world.hooks.clearance));
}
