import { lastOf } from "../arrays.ts";
import { gapTo, upToTouching } from "../reach.ts";
import { directionOf } from "./aim.ts";
import { cooldownOf, moveCooldown, startCooldown } from "./cooldowns.ts";
import { isGuarding } from "./effects.ts";
import { closeFollowUp, openFollowUp, retimeFollowUp } from "./follow-ups.ts";
import { addDash, frameOfSwing } from "./frame-effects.ts";
import { earliestCommandDate, dealtUntil, hasHitBy, hasHitsAfter, hitFrameOf } from "./hit-frames.ts";
import type { Moment, Surroundings } from "./moment.ts";
import type { AttackRules } from "./rules.ts";
import type { Aim, Order, Swing } from "./state.ts";
import { swingTimes } from "./timing.ts";

// How a swing starts, turns, is released and ends. The commands that ask for these have been checked already.

/** Starts the swing of an order. Its hit frames that are already past fall due at once. */
export function startSwing(
  moment: Moment,
  order: Order,
  attack: AttackRules,
  startAt: number,
  wantedAt: number,
  around: Surroundings,
): Swing {
  const { fighter, outputs } = moment;
  const { aim, aheadMs, key, at, arrivedAt } = order;
  const times = swingTimes(attack, startAt, fighter.attackSpeed * fighter.haste);
  const { hitAt, endAt, charge } = times;
  const direction = directionOf(aim, startAt, aheadMs, around);
  // With no aim, a dash goes and a guard stays the way that the unit faces. A full circle has no direction.
  const angle = direction ?? (attack.targets === "self" || isGuarding(fighter) ? fighter.facing : 0);
  const isImmediate = attack.policy === "immediate";
  const swing: Swing = {
    id: 0,
    key,
    attack,
    aheadMs,
    frame: frameOfSwing(fighter, order, startAt),
    aim,
    angle,
    turned: undefined,
    startAt,
    hitAt,
    recoversAt: lastOf(hitAt)!,
    endAt,
    charge,
    isReleased: false,
    nextHit: 0,
    endHit: isImmediate ? 0 : hitAt.length,
    dealtAt: -1,
    isCommitted: false,
  };
  fighter.swing = swing;
  fighter.busyUntil = endAt;
  fighter.facing = direction ?? fighter.facing;

  // The time for which the order was held after it arrived is not lag.
  const lateMs =
    at === undefined ? 0 : Math.max(Math.min(startAt, arrivedAt) - Math.max(Math.round(at), 0), 0);
  outputs.push({ type: "started", swing, times, wantedAt, lateMs });
  startCooldown(moment, swing, times.readyAt, around);
  openFollowUp(moment, swing, order.ordered);
  if (attack.dash) startDash(moment, swing, around);
  if (isImmediate) hitAt.forEach((_, index) => outputs.push(hitFrameOf(swing, index, startAt)));
  return swing;
}

/** A dash at a unit stops at its edge, as one with `stopsAtPoint` does at its point. It keeps its speed. */
function startDash({ fighter, outputs }: Moment, swing: Swing, around: Surroundings): void {
  const { attack, aim, startAt, aheadMs } = swing;
  const { distance: full, durationMs: fullMs, stopsAtPoint } = attack.dash!;
  const target =
    aim.target === undefined || aim.target === around.id ? undefined : around.targetAt(aim, startAt);
  const gap = target
    ? gapTo(around.origin(startAt, aheadMs), target, target.radius) - around.radius
    : Infinity;
  const toPoint = stopsAtPoint && aim.point ? gapTo(around.origin(startAt, aheadMs), aim.point, 0) : Infinity;
  const distance = Math.min(upToTouching(full, gap), toPoint);
  const durationMs = distance === full ? fullMs : (fullMs * distance) / full;
  addDash(fighter, swing, distance, durationMs);
  outputs.push({ type: "dash", swing, distance, durationMs });
}

/** Turns the unit with its guards, and `swing` if one is given, as of `at`. */
export function turnTo(
  moment: Moment,
  swing: Swing | undefined,
  aim: Aim,
  angle: number,
  at = moment.now,
  key?: number,
): void {
  const { fighter, outputs } = moment;
  fighter.facing = angle;
  if (swing) {
    swing.aim = aim;
    swing.angle = angle;
    swing.turned = undefined;
  }
  outputs.push({ type: "turned", swing, aim, angle, at, key });
}

/** Ends a charge or a channel as of `time`. False if that comes too late to change it. */
export function releaseSwing(moment: Moment, swing: Swing, time: number, key: number | undefined): boolean {
  const isReleased = swing.charge ? releaseCharge(moment, swing, time) : releaseChannel(moment, swing, time);
  if (!isReleased) return false;
  swing.isReleased = true;
  moment.fighter.busyUntil = swing.endAt;
  retimeFollowUp(moment, swing);
  moment.outputs.push({ type: "released", swing, at: time, key });
  return true;
}

/** Brings the hit frames forward to `time`, but not into the windup. */
function releaseCharge({ now }: Moment, swing: Swing, time: number): boolean {
  const { hitAt, endAt, startAt, charge } = swing;
  if (hitAt[0]! <= now) return false;
  const savedMs = Math.max(0, hitAt[0]! - Math.max(time, charge!.fromAt));
  swing.hitAt = hitAt.map((at) => at - savedMs);
  swing.recoversAt = lastOf(swing.hitAt)!;
  swing.endAt = Math.max(endAt - savedMs, startAt + 1);
  return true;
}

/** Drops the hit frames that are still to come. The recovery starts at `time`, or after the last one that was dealt. */
function releaseChannel(moment: Moment, swing: Swing, time: number): boolean {
  if (withdrawLaterHits(moment, swing).length === 0) return false;
  const recoversAt = Math.max(time, earliestCommandDate(swing, swing.hitAt[swing.endHit - 1] ?? 0));
  const endAt = Math.max(releasedChannelEnd(swing, recoversAt), swing.startAt + 1);
  extendCooldown(moment, swing, recoversAt);
  swing.hitAt = swing.hitAt.slice(0, swing.endHit);
  swing.recoversAt = recoversAt;
  swing.endAt = endAt;
  return true;
}

/** When a channel that is released at `time` ends. */
function releasedChannelEnd({ hitAt, endAt }: Swing, time: number): number {
  return Math.min(endAt, time + endAt - lastOf(hitAt)!);
}

/** How far a swing has got. That is now, except while a backdated swing is dealing the hit frames that are already past. */
function timeReached({ now }: Moment, swing: Swing): number {
  return swing.dealtAt === now ? dealtUntil(swing) : now;
}

/** Takes the later hit frames off the schedule, and returns their indexes. One that is due in this ms is still dealt. */
export function withdrawLaterHits(moment: Moment, swing: Swing): number[] {
  const withdrawn = [];
  while (hasHitsAfter(swing, timeReached(moment, swing))) withdrawn.push(--swing.endHit);
  return withdrawn.reverse();
}

/**
 * Cancels the hit frames that have not been dealt, and frees the unit as of `time`. If none are left, the swing's
 * recovery goes on.
 */
export function cancelSwing(moment: Moment, reason: string, time = moment.now): void {
  const { swing } = moment.fighter;
  if (!swing || withdrawLaterHits(moment, swing).length === 0) return;
  closeFollowUp(moment, swing);
  const isCutInPast = swing.hitAt[swing.endHit]! <= moment.now;
  moment.outputs.push({ type: "cancelled", swing, reason, at: isCutInPast ? dealtUntil(swing) : moment.now });
  endSwing(moment, time);
}

/** The unit stops swinging as of `time`, whatever becomes of the hit frames. */
export function endSwing(moment: Moment, time = moment.now): void {
  const { fighter } = moment;
  if (fighter.swing) extendCooldown(moment, fighter.swing, time);
  fighter.swing = undefined;
  fighter.busyUntil = Math.min(fighter.busyUntil, time);
}

/**
 * Cutting a swing short after it has struck must not raise the rate of fire. So its attack is not ready again until the
 * swing would have ended. For a channel, that is the end of its recovery, or its next hit frame if that is later.
 */
function extendCooldown(moment: Moment, swing: Swing, time: number): void {
  const { attack, hitAt, endHit } = swing;
  if (!hasHitBy(swing, moment.now)) return;
  const isChannelling = attack.channel !== undefined && !swing.isReleased;
  const until = isChannelling ? Math.max(releasedChannelEnd(swing, time), hitAt[endHit] ?? 0) : swing.endAt;
  if (until > Math.max(time, cooldownOf(moment.fighter, attack.name).readyAt))
    moveCooldown(moment, attack.name, until);
}
