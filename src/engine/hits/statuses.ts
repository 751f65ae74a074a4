import type { StatusEvent } from "../../protocol/events.ts";
import { roundAngle } from "../../protocol/precision.ts";
import { momentOf } from "../../shared/fighter/moment.ts";
import type { Status } from "../../shared/fighter/state.ts";
import { addStatus, removeStatus } from "../../shared/fighter/statuses.ts";
import { MAX_SIZE } from "../../shared/limits.ts";
import { drainShields } from "../../shared/shields.ts";
import type { Writable } from "../../shared/writable.ts";
import type { StatusRule } from "../config/status.ts";
import type { Body } from "../model/body.ts";
import type { Source } from "../model/hit.ts";
import { ActiveStatus } from "../model/status.ts";
import type { World } from "../world/world.ts";
import { addLateDefence, updateDefence } from "./defence.ts";

// A unit's fighter decides whether a status takes hold, and when it ends. This file adds what only the server has:
// shields, ticks, defences and events.

/** Where a status comes from. */
interface StatusCause {
  readonly source: Source | undefined;
  readonly causedBy?: number;
  /** The id of the swing whose hit gives it. */
  readonly swing?: number;
  readonly since?: number;
  readonly durationMs?: number;
}

/** Returns false if the unit is immune to it, or has it already and it ignores a second application. */
export function applyStatus(world: World, body: Body, rule: StatusRule, cause: StatusCause): boolean {
  const { source, causedBy, since, durationMs } = cause;
  const moment = momentOf(body.fighter, world.now);
  // Only the hit frames of a unit's own swing come with a `since`.
  const ownSwing =
    since === undefined
      ? body.dashes?.find(({ swing }) => swing.state.id === cause.swing)?.swing.state
      : body.fighter.swing;
  const state = addStatus(moment, rule, {
    since,
    durationMs,
    replaces: rule.numbers !== undefined,
    swing: ownSwing,
    maxBackdateMs: Math.min(world.rules.maxBackdateMs, world.historyMs),
  });
  if (!state) return false;

  let status = body.statuses?.get(rule.name);
  if (!status) {
    status = trackStatus(world, body, rule, state);
    status.raisedAt = channelStart(cause) ?? state.since;
    status.arrivedAt = state.since < world.now ? world.now : status.raisedAt;
  }
  status.rule = rule;
  status.state = state;
  status.source = source;
  status.shield = Math.min(status.shield + rule.shield, rule.shield * state.stacks);
  scheduleStatus(world, status);
  updateEffects(world, body);
  if (state.since < world.now) addLateDefence(world, status);
  world.reactions.fighterChanged(world, body, moment.outputs, emitStatus(world, status, causedBy).seq);
  return true;
}

/**
 * The time of a channel's first hit frame, if a later one is applying the status. Later hit frames count as renewals,
 * even if the status lapsed between them.
 */
function channelStart({ source, swing: id }: StatusCause): number | undefined {
  const swing = source?.body?.fighter.swing;
  return swing?.attack.channel && swing.id === id && swing.nextHit > 1 ? swing.hitAt[0] : undefined;
}

/** Makes the engine's record of a status that the unit's fighter has. */
export function trackStatus(world: World, body: Body, rule: StatusRule, state: Status): ActiveStatus {
  const status = new ActiveStatus(body, rule, state, ++world.lastSerial);
  (body.statuses ??= new Map()).set(rule.name, status);
  return status;
}

export function scheduleStatus(world: World, status: ActiveStatus): void {
  world.agenda.schedule(status.expiry, Math.max(status.state.until, world.now));
  scheduleTick(world, status);
}

/** Applying a status again does not shift its ticks. */
export function scheduleTick(world: World, { rule, state, tick, tickedAt }: ActiveStatus): void {
  const at = tickedAt + (rule.everyMs ?? Infinity);
  if (at <= state.until) world.agenda.schedule(tick, Math.max(at, world.now));
  else world.agenda.cancel(tick);
}

/** Ends a status. `time` is in the past if the unit's own backdated swing clears it. */
export function endStatus(world: World, status: ActiveStatus, causedBy?: number, time?: number): void {
  const { body, rule, state } = status;
  const moment = momentOf(body.fighter, world.now);
  const until = removeStatus(moment, state, time);
  world.agenda.cancel(status.tick);
  world.agenda.cancel(status.expiry);
  body.statuses!.delete(rule.name);
  if (state.until > world.now)
    body.lateDefences = body.lateDefences?.filter((late) => late.rule.name !== rule.name);
  status.state = { ...state, stacks: 0, until };
  updateEffects(world, body);
  if (!body.removed) emitStatus(world, status, causedBy);
  world.reactions.fighterChanged(world, body, moment.outputs);
}

/** Returns whether the unit had any such status. */
export function clearStatuses(
  world: World,
  body: Body,
  matches: (rule: StatusRule) => boolean,
  causedBy?: number,
  time?: number,
): boolean {
  const found = [...(body.statuses?.values() ?? [])].filter(({ rule }) => matches(rule));
  for (const status of found) endStatus(world, status, causedBy, time);
  return found.length > 0;
}

export function endStatuses(world: World, body: Body, causedBy?: number): void {
  body.lateDefences = undefined;
  for (const status of body.statuses?.values() ?? []) endStatus(world, status, causedBy);
}

/** Works out what a unit's statuses do to the hits that it deals and takes. */
export function updateEffects(world: World, body: Body): void {
  body.damageDealt = 1;
  for (const { rule, state } of body.statuses?.values() ?? [])
    body.damageDealt *= Math.min(rule.damageDealt ** state.stacks, MAX_SIZE);
  updateDefence(world, body);
}

function emitStatus(world: World, status: ActiveStatus, causedBy: number | undefined): StatusEvent {
  const { body, rule, source } = status;
  const { stacks, since, until } = status.state;
  const [unit, name] = [body.id, rule.name];
  const event: Writable<StatusEvent> = { type: "status", seq: 0, at: 0, unit, status: name, stacks, until };
  if (stacks > 0 && since < world.now) event.startAt = since;
  if (stacks > 0 && rule.shield > 0) event.shield = status.shield;
  if (stacks > 0 && rule.guard) event.angle = roundAngle(body.fighter.facing);
  if (source) event.source = source.id;
  return world.emit(event, causedBy);
}

export function shieldsOf({ statuses }: Body): number {
  return [...(statuses?.values() ?? [])].reduce((sum, { shield }) => sum + shield, 0);
}

/** Returns how much of `amount` the unit's shields took. */
export function absorb(body: Body, amount: number): number {
  if (!body.statuses?.size) return 0;
  const shares = drainShields(body.statuses, amount, ({ state }) => state.until);
  return shares.reduce((sum, [, share]) => sum + share, 0);
}

/** A status that is only a shield ends when that is used up. */
export function endSpentShields(world: World, body: Body, causedBy: number): void {
  for (const status of body.statuses!.values()) {
    if (status.shield === 0 && status.rule.isOnlyShield) endStatus(world, status, causedBy);
  }
}
