import type { AttackOrder } from "../../protocol/messages.ts";
import { along, clamp, length, type Point } from "../../shared/geometry.ts";
import { clearDistance } from "../../shared/launch.ts";
import type { Attack } from "../config/attack.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";

// An order happens when the player saw it happen: its swing starts at the time that the player was drawing.

/** When the player gave an order, and from where. */
export interface OrderTiming {
  /** The start that it asks for, already limited by `maxBackdateMs`. Infinity for "when it can". */
  wantedAt: number;
  /** How far ahead of everything else the player sees its own unit. */
  readonly aheadMs: number;
}

export function timingOf(world: World, attack: Attack, { at, ahead }: AttackOrder): OrderTiming {
  if (at === undefined) return { wantedAt: Infinity, aheadMs: 0 };
  const wantedAt = clamp(Math.round(at), world.now - attack.maxBackdateMs, world.now);
  return { wantedAt, aheadMs: ahead ? world.now - wantedAt : 0 };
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
  const { x, y } = body.stride.velocityAt(horizon);
  const angle = Math.atan2(y, x);
  return along(
    latest,
    angle,
    clearDistance(latest, angle, length(x, y) * unknownMs, hooks.clearance, body.radius),
  );
}
