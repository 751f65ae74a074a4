import type { Durations } from "./swing-timing.ts";

// The checks of an order that need nothing but plain values, so that a client can make them too.

/** The ways in which an attack can be aimed, besides at another unit. */
export interface AimRules {
  readonly point: boolean;
  /** At the attacker itself. */
  readonly self: boolean;
  /** At nothing. */
  readonly none: boolean;
  /** A wall between the attacker and its target refuses the order. */
  readonly needsSight: boolean;
}

/** What an order is aimed at. */
export type AimedAt = "other" | "self" | "point" | "none";

export function canBeAimedAt(rules: AimRules, aimedAt: AimedAt): boolean {
  return aimedAt === "other" || rules[aimedAt];
}

/** The combat times before which a unit cannot start one attack, by cause. */
export interface Readiness {
  readonly stunnedUntil: number;
  readonly busyUntil: number;
  readonly cooldownUntil: number;
  /** For an attack with `ammo`: when it has a round to fire. */
  readonly loadedAt?: number;
  /** For an attack with a `dash`: until when the unit's `moveSpeed` is 0. */
  readonly rootedUntil?: number;
}

export function readyTime(readiness: Readiness): number {
  const { stunnedUntil, busyUntil, cooldownUntil, loadedAt = 0, rootedUntil = 0 } = readiness;
  return Math.max(stunnedUntil, busyUntil, cooldownUntil, loadedAt, rootedUntil);
}

/** The reason to refuse an order that comes at `time`, before the unit is ready. */
export function whyNotReady(readiness: Readiness, time: number): string {
  const { stunnedUntil, busyUntil, cooldownUntil, loadedAt = 0, rootedUntil = 0 } = readiness;
  if (stunnedUntil > time) return "stunned";
  // A roll that locks walking for its own length leaves its unit busy, not rooted.
  if (rootedUntil > Math.max(busyUntil, cooldownUntil, loadedAt)) return "rooted";
  if (busyUntil > time) return "busy";
  return loadedAt > time ? "no-ammo" : "cooldown";
}

/** A channel or a charge goes on until its time is up or it is released. */
export function waitsForRelease({ channel, charge }: Pick<Durations, "channel" | "charge">): boolean {
  return channel !== undefined || charge !== undefined;
}

/** Whether a client may turn a swing of this attack. Any other windup is a promise to its victim of where it will land. */
export function isTurnable(
  attack: Pick<Durations, "channel" | "charge"> & { readonly turnable: boolean },
): boolean {
  return attack.turnable || waitsForRelease(attack);
}
