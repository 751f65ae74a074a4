import type { AimEvent, ReloadEvent } from "../../protocol/events.ts";
import { roundAngle } from "../../protocol/precision.ts";
import { addAim, swingEvent } from "../../protocol/swing-event.ts";
import { chargeAtHit } from "../../shared/fighter/hit-frames.ts";
import type { OutputOf, Started } from "../../shared/fighter/moment.ts";
import { beamLength } from "../../shared/flight/launch.ts";
import type { Writable } from "../../shared/writable.ts";
import type { Body } from "../model/body.ts";
import type { World } from "../world/world.ts";

// The events for what a fighter puts out.

export function emitSwing(world: World, body: Body, started: Started): void {
  const { swing, lateMs } = started;
  const event = swingEvent(body.id, swing.id, started, beamLength(body.swing!.attack, body.radius));
  if (swing.startAt < world.now) event.startAt = swing.startAt;
  if (lateMs > 0) event.lateMs = lateMs;
  world.emit(event);
}

export function emitAim(world: World, body: Body, { swing, aim, angle, key }: OutputOf<"turned">): void {
  const event: Writable<AimEvent> = { type: "aim", seq: 0, at: 0, unit: body.id, angle: roundAngle(angle) };
  if (swing) event.swing = swing.id;
  addAim(event, aim);
  if (key !== undefined) event.key = key;
  world.emit(event);
}

/**
 * A released charge raises `release`. A released channel raises a `cancel` of the hit frames that were still to come.
 */
export function emitRelease(world: World, body: Body, { swing, at, key }: OutputOf<"released">): void {
  const { id, hitAt, endAt } = swing;
  const common = { seq: 0, at: 0, swing: id, unit: body.id, endAt, ...(key !== undefined && { key }) };
  if (!swing.charge) return void world.emit({ type: "cancel", ...common, reason: "released" });
  const charge = chargeAtHit(swing);
  world.emit({
    type: "release",
    ...common,
    hitAt: [...hitAt],
    charge,
    ...(at < world.now && { startAt: at }),
  });
}

export function emitCancel(
  world: World,
  body: Body,
  { swing, reason, at }: OutputOf<"cancelled">,
  causedBy: number | undefined,
): void {
  const backdated = at < world.now && { startAt: at };
  world.emit(
    { type: "cancel", seq: 0, at: 0, swing: swing.id, unit: body.id, reason, ...backdated },
    causedBy,
  );
}

export function emitReload(world: World, body: Body, { attack, at, key }: OutputOf<"reloading">): void {
  const { name, ammo } = attack;
  const [unit, endAt] = [body.id, at + ammo!.reloadMs];
  const event: Writable<ReloadEvent> = { type: "reload", seq: 0, at: 0, unit, attack: name, endAt };
  if (at < world.now) event.startAt = at;
  if (key !== undefined) event.key = key;
  world.emit(event);
}
