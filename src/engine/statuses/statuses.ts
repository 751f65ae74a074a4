import type { StatusEvent } from "../../protocol/events.ts";
import { roundAngle } from "../../protocol/precision.ts";
import type { StatusSnapshot } from "../../protocol/snapshot.ts";
import { clamp } from "../../shared/geometry.ts";
import { FOREVER } from "../../shared/swing-timing.ts";
import type { Writable } from "../../shared/writable.ts";
import { cancelSwing } from "../attacks/ending.ts";
import type { StatusRule } from "../config/status.ts";
import { timer, type Timer } from "../core/timer.ts";
import type { World } from "../core/world.ts";
import { endDashes } from "../parts/dash.ts";
import type { Body } from "../units/body.ts";
import type { Source } from "../units/source.ts";
import { sumEffects } from "./effects.ts";

/** The engine's side of a status on a unit. */
export class ActiveStatus {
  readonly body: Body;
  readonly rule: StatusRule;
  stacks = 0;
  /** When it was last applied, and when it ends. */
  since = 0;
  until = 0;
  /** When it began, whatever renewals followed. A guard's parry runs from then. */
  raisedAt = 0;
  /** The damage that it can still absorb. */
  shield = 0;
  /** Who applied it last, and is credited with its ticks. */
  source: Source | undefined;
  readonly tick: Timer<"statusTick">;
  readonly expiry: Timer<"statusExpiry">;

  constructor(body: Body, rule: StatusRule, serial: number) {
    this.body = body;
    this.rule = rule;
    this.tick = timer("statusTick", this, serial);
    this.expiry = timer("statusExpiry", this, serial);
  }
}

/**
 * Returns false if the unit is immune to it, or has it already and it ignores a second application. `swingId` is that
 * of the swing whose hit gives it.
 */
export function applyStatus(
  world: World,
  body: Body,
  rule: StatusRule,
  source: Source | undefined,
  causedBy?: number,
  durationMs = rule.durationMs,
  swingId?: number,
): boolean {
  const existing = body.statuses?.get(rule.name);
  if (existing && rule.stacking === "ignore") return false;
  for (const other of body.statuses?.values() ?? [])
    if (other.rule.immuneTo.includes(rule.name)) return false;
  const until = clamp(world.now + durationMs, existing?.until ?? 0, FOREVER);
  const status = existing ?? addStatus(world, body, rule, { stacks: 0, until, shield: 0 });

  if (!existing) status.raisedAt = channelStart(source, swingId) ?? world.now;
  status.source = source;
  status.stacks = Math.min(status.stacks + 1, rule.stacking === "stack" ? (rule.maxStacks ?? Infinity) : 1);
  status.shield = Math.min(status.shield + rule.shield, rule.shield * status.stacks);
  status.since = world.now;
  status.until = until;
  world.agenda.schedule(status.expiry, until);
  world.writer.status(status);
  const { seq } = emitStatus(world, status, causedBy);
  if (rule.stun) cancelSwing(world, body, "stunned", seq);
  if (rule.stun || rule.moveSpeed === 0) endDashes(world, body, seq, swingId);
  sumEffects(world, body);
  return true;
}

/** A channel raises a status at its first hit frame. Its later ones are renewals, even if the status lapsed between them. */
function channelStart(source: Source | undefined, swingId: number | undefined): number | undefined {
  const swing = source?.body?.swing;
  return swing?.attack.channel && swing.id === swingId && swing.nextHit > 1 ? swing.hitAt[0] : undefined;
}

/** Puts a status on a body and starts its timers. Applying it again does not shift its ticks. */
export function addStatus(world: World, body: Body, rule: StatusRule, from: StatusSnapshot): ActiveStatus {
  const status = new ActiveStatus(body, rule, ++world.lastSerial);
  status.stacks = from.stacks;
  status.raisedAt = status.since = from.since ?? from.until - rule.durationMs;
  status.until = from.until;
  status.shield = from.shield;
  (body.statuses ??= new Map()).set(rule.name, status);
  if (rule.everyMs) world.agenda.schedule(status.tick, world.now + rule.everyMs);
  world.agenda.schedule(status.expiry, Math.max(status.until, world.now));
  return status;
}

export function endStatus(world: World, status: ActiveStatus, causedBy?: number): void {
  const { body, rule } = status;
  world.agenda.cancel(status.tick);
  world.agenda.cancel(status.expiry);
  body.statuses!.delete(rule.name);
  world.writer.removeStatus(body, rule.name);
  status.stacks = 0;
  status.until = world.now;
  if (!body.removed) emitStatus(world, status, causedBy);
  sumEffects(world, body);
}

export function endStatuses(world: World, body: Body, causedBy?: number): void {
  for (const status of body.statuses?.values() ?? []) endStatus(world, status, causedBy);
}

function emitStatus(world: World, status: ActiveStatus, causedBy: number | undefined): StatusEvent {
  const { body, rule, stacks, until, source } = status;
  const event: Writable<StatusEvent> = {
    type: "status",
    seq: 0,
    at: 0,
    unit: body.id,
    status: rule.name,
    stacks,
    until,
  };
  if (stacks > 0 && rule.shield > 0) event.shield = status.shield;
  if (stacks > 0 && rule.guard) event.angle = roundAngle(body.facing);
  if (source) event.source = source.id;
  return world.emit(event, causedBy);
}
