/** Bounds lengths and durations, so that no sum or square of them overflows. */
export const MAX_SIZE = 1e12;

/** The durations of an attack at an attack speed of 1. */
export interface Durations {
  readonly windupMs: readonly number[];
  readonly recoveryMs: number;
  readonly cooldownMs: number;
}

/** The combat times of one swing. */
export interface SwingTimes {
  readonly hitAt: number[];
  /** When the unit stops being busy. */
  readonly endAt: number;
  /** When the attack's cooldown ends. */
  readonly readyAt: number;
}

export function swingTimes(durations: Durations, startAt: number, attackSpeed: number): SwingTimes {
  const hitAt = durations.windupMs.map((windupMs) => startAt + atSpeed(windupMs, attackSpeed));
  return {
    hitAt,
    // A swing takes at least a ms, or a repeat with no cooldown would never let time move on.
    endAt: Math.max(hitAt.at(-1)! + atSpeed(durations.recoveryMs, attackSpeed), startAt + 1),
    readyAt: startAt + atSpeed(durations.cooldownMs, attackSpeed),
  };
}

/** A duration at an attack speed, in whole ms. */
export function atSpeed(durationMs: number, attackSpeed: number): number {
  return Math.min(Math.round(durationMs / attackSpeed), MAX_SIZE);
}
