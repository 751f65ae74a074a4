import { MapSchema } from "@colyseus/schema";
import type { StatusEvent } from "../protocol/events.ts";
import type { Writable } from "../shared/writable.ts";
import { clamp } from "../shared/geometry.ts";
import { drainShields } from "../shared/shields.ts";
import { releaseEntry, setEntry } from "../schema/maps.ts";
import { Status } from "../schema/status.ts";
import { Phase, Timer, type Task } from "./agenda.ts";
import type { Body, Source } from "./body.ts";
import { planRetry } from "./orders.ts";
import type { StatusRule } from "./rules.ts";
import { strike } from "./strike.ts";
import { cancelSwing } from "./swing.ts";
import { MAX_SIZE } from "./validate.ts";
import type { World } from "./world.ts";

/** The engine's side of a status on a unit. */
export interface ActiveStatus {
  readonly rule: StatusRule;
  readonly synced: Status;
  /** Who applied it last, and is credited with its ticks. */
  source: Source | undefined;
  readonly tick: Task;
  readonly expiry: Task;
}

/** Returns false if the unit has it already and it ignores a second application. */
export function applyStatus(world: World, body: Body, rule: StatusRule, source: Source | undefined): boolean {
  const existing = body.statuses?.get(rule.name);
  if (existing && rule.stacking === "ignore") return false;
  const status = existing ?? trackStatus(world, body, rule, addSynced(body, rule.name));
  const { synced } = status;

  status.source = source;
  synced.stacks = Math.min(synced.stacks + 1, rule.stacking === "stack" ? (rule.maxStacks ?? Infinity) : 1);
  synced.shield = Math.min(synced.shield + rule.shield, rule.shield * synced.stacks);
  synced.until = world.now + rule.durationMs;
  world.agenda.schedule(status.expiry, synced.until);
  announce(world, body, status, synced.stacks, synced.until);
  if (rule.stun) cancelSwing(world, body, "stunned");
  sumEffects(world, body);
  return true;
}

/** Starts the timers of a status that is in state. Applying it again does not shift its ticks. */
export function trackStatus(world: World, body: Body, rule: StatusRule, synced: Status): ActiveStatus {
  const serial = ++world.lastSerial;
  const status: ActiveStatus = {
    rule,
    synced,
    source: undefined,
    tick: new Timer(Phase.statusTick, serial, () => tick(world, body, status)),
    expiry: new Timer(Phase.statusExpiry, serial, () => endStatus(world, body, status)),
  };
  (body.statuses ??= new Map()).set(rule.name, status);
  if (rule.everyMs) world.agenda.schedule(status.tick, world.now + rule.everyMs);
  world.agenda.schedule(status.expiry, Math.max(synced.until, world.now));
  return status;
}

export function endStatus(world: World, body: Body, status: ActiveStatus): void {
  const { name } = status.rule;
  world.agenda.cancel(status.tick);
  world.agenda.cancel(status.expiry);
  body.statuses!.delete(name);
  releaseEntry(body.unit.statuses!, name);

  if (!body.removed) announce(world, body, status, 0, world.now);
  sumEffects(world, body);
}

export function endStatuses(world: World, body: Body): void {
  for (const status of body.statuses?.values() ?? []) endStatus(world, body, status);
}

/** Returns how much of `amount` the unit's shields took. */
export function absorb(body: Body, amount: number): number {
  if (!body.statuses?.size) return 0;
  return drainShields(body.unit.statuses!, amount).reduce((sum, [, share]) => sum + share, 0);
}

export function endSpentShields(world: World, body: Body): void {
  for (const status of body.statuses!.values()) {
    if (status.synced.shield === 0 && isOnlyShield(status.rule)) endStatus(world, body, status);
  }
}

function isOnlyShield({ shield, everyMs, stun, invulnerable, attackSpeed, moveSpeed }: StatusRule): boolean {
  return shield > 0 && !everyMs && !stun && !invulnerable && attackSpeed === 1 && moveSpeed === 1;
}

function tick(world: World, body: Body, { rule, synced, source, tick }: ActiveStatus): void {
  world.agenda.schedule(tick, world.now + rule.everyMs!);
  strike(world, body, {
    cause: source ? { source: source.id, status: rule.name } : { status: rule.name },
    source,
    amount: rule.amount * synced.stacks,
    heals: rule.heals,
    damageType: rule.damageType,
    impactAt: world.now,
  });
}

/** Works out what a unit's statuses come to, after any of them has changed. */
export function sumEffects(world: World, body: Body): void {
  const wasStunnedUntil = body.stunnedUntil;
  let haste = 1;
  let moveSpeed = 1;
  body.stunnedUntil = 0;
  body.invulnerable = false;
  for (const { rule, synced } of body.statuses?.values() ?? []) {
    if (rule.stun) body.stunnedUntil = Math.max(body.stunnedUntil, synced.until);
    body.invulnerable ||= rule.invulnerable;
    haste *= clamp(rule.attackSpeed ** synced.stacks, 1 / MAX_SIZE, MAX_SIZE);
    moveSpeed *= Math.min(rule.moveSpeed ** synced.stacks, MAX_SIZE);
  }
  body.haste = haste;
  body.unit.moveSpeed = moveSpeed;
  if (body.stunnedUntil !== wasStunnedUntil) planRetry(world, body);
}

function addSynced(body: Body, name: string): Status {
  const synced = new Status();
  setEntry((body.unit.statuses ??= new MapSchema()), name, synced);
  return synced;
}

function announce(
  world: World,
  body: Body,
  { rule, synced, source }: ActiveStatus,
  stacks: number,
  until: number,
): void {
  const event: Writable<StatusEvent> = {
    type: "status",
    seq: 0,
    at: 0,
    unit: body.id,
    status: rule.name,
    stacks,
    until,
  };
  if (stacks > 0 && rule.shield > 0) event.shield = synced.shield;
  if (source) event.source = source.id;
  world.emit(event);
}
