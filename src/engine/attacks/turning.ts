import type { AimEvent } from "../../protocol/events.ts";
import { roundAngle, roundPoint } from "../../protocol/precision.ts";
import { waitsForRelease } from "../../shared/order-checks.ts";
import type { Writable } from "../../shared/writable.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import { aimOf, directionOf, face, type Aim } from "./aim.ts";
import { originOfSwing } from "./backdating.ts";
import { isAimHidden } from "./sight.ts";
import type { ActiveSwing } from "./swing.ts";

/** Turns a unit, with its guards and `swing`, to an aim that has passed every check. */
export function turnTo(
  world: World,
  body: Body,
  swing: ActiveSwing | undefined,
  aim: Aim,
  angle: number,
  key?: number,
): void {
  face(world, body, angle);
  if (swing) {
    swing.aim = aim;
    swing.targetPlacement = aim.target?.placement;
    swing.angle = angle;
    if (swing === body.swing) world.writer.swing(body, swing);
  }

  // With nothing to turn there is nothing to draw, though a guard that comes later will face this way.
  if (!swing && body.defence.guards.length === 0) return;
  const event: Writable<AimEvent> = { type: "aim", seq: 0, at: 0, unit: body.id, angle: roundAngle(angle) };
  if (swing) event.swing = swing.id;
  if (aim.target) event.target = aim.target.id;
  else if (aim.point) event.point = roundPoint(aim.point);
  if (key !== undefined) event.key = key;
  world.emit(event);
}

/**
 * Keeps a swing from following its target through the fog. Call it before each hit frame. If the attacker's owner cannot
 * see the target at `time`, the swing turns to where the target was last seen. One that can only be aimed at a unit loses
 * it instead. An ordinary blow is left alone: it reaches only what stands beside its attacker, and only for a moment.
 */
export function stopFollowingHidden(world: World, swing: ActiveSwing, time: number): void {
  const { attack, aim, source } = swing;
  const { body } = source;
  if (!isAimHidden(world, body, aim, time) || attack.targets === "self") return;

  const lastSeenAt = world.host!.sightOf(body.owner)!.lastSeenAt(aim.target!);
  if (attack.aim.point) {
    const turned = aimOf(world, lastSeenAt ? { point: lastSeenAt } : { angle: swing.angle })!;
    const origin = swing.fellAt ?? originOfSwing(world, swing, time);
    turnTo(world, body, swing, turned, directionOf(world, body, turned, origin, time)!);
  } else if (!attack.behaviour.isBlow || waitsForRelease(attack)) {
    // As if the target had died there: no life of a unit has this number.
    swing.aim = { ...aim, targetLife: -1 };
    swing.targetPlacement = { since: time, leftAt: lastSeenAt ?? body };
  }
}
