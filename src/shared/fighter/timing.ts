import { lastOf } from "../arrays.ts";
import { clamp } from "../geometry.ts";
import { MAX_SIZE } from "../limits.ts";

/** The durations of an attack at an attack speed of 1. */
export interface Durations {
  readonly windupMs: readonly number[];
  readonly recoveryMs: number;
  readonly cooldownMs: number;
  readonly channel?: { readonly everyMs: number; readonly durationMs: number };
  readonly charge?: { readonly maxMs: number; readonly holdMs: number };
}

/** The combat times between which a swing's charge grows. */
export interface ChargeTimes {
  readonly fromAt: number;
  readonly fullAt: number;
}

/** When a swing strikes, and when its unit stops being busy. */
export interface HitTimes {
  readonly hitAt: readonly number[];
  readonly endAt: number;
}

/** The combat times of one swing. Those of a charge are the latest possible, until it is released. */
export interface SwingTimes extends HitTimes {
  /** When the attack's cooldown ends. */
  readonly readyAt: number;
  readonly charge: ChargeTimes | undefined;
}

export function swingTimes(durations: Durations, startAt: number, attackSpeed: number): SwingTimes {
  const { charge, recoveryMs, cooldownMs } = durations;
  const holdMs = charge?.holdMs ?? 0;
  const hitAt = hitOffsets(durations).map((ms) => startAt + atSpeed(ms, attackSpeed) + holdMs);
  const fromAt = hitAt[0]! - holdMs;
  return {
    hitAt,
    // A swing takes at least a ms, or a repeat with no cooldown would never let time move on.
    endAt: Math.max(lastOf(hitAt)! + atSpeed(recoveryMs, attackSpeed), startAt + 1),
    readyAt: startAt + atSpeed(cooldownMs, attackSpeed),
    charge: charge && { fromAt, fullAt: fromAt + atSpeed(charge.maxMs, attackSpeed) },
  };
}

/** The ms from a swing's start to each of its hit frames. */
export function hitOffsets({
  windupMs,
  channel,
}: Pick<Durations, "windupMs" | "channel">): readonly number[] {
  if (!channel) return windupMs;
  const { everyMs, durationMs } = channel;
  return Array.from({ length: Math.ceil(durationMs / everyMs) }, (_, i) => windupMs[0]! + i * everyMs);
}

/** How full a charge is at `time`, from 0 to 1. */
export function chargeAt({ fromAt, fullAt }: ChargeTimes, time: number): number {
  return time >= fullAt ? 1 : clamp((time - fromAt) / (fullAt - fromAt || 1), 0, 1);
}

/** A multiplier that is 1 with no charge and `full` with all of it. */
export function chargedMultiplier(full: number, charge: number): number {
  return 1 + (full - 1) * charge;
}

/** A duration at an attack speed, in whole ms. */
function atSpeed(durationMs: number, attackSpeed: number): number {
  return Math.min(Math.round(durationMs / attackSpeed), MAX_SIZE);
}
