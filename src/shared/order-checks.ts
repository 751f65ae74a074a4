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
}

export function readyTime({ stunnedUntil, busyUntil, cooldownUntil }: Readiness): number {
  return Math.max(stunnedUntil, busyUntil, cooldownUntil);
}

/** The reason to refuse an order that comes at `time`, before the unit is ready. */
export function whyNotReady({ stunnedUntil, busyUntil }: Readiness, time: number): string {
  if (stunnedUntil > time) return "stunned";
  return busyUntil > time ? "busy" : "cooldown";
}
