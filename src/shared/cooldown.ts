import { canFireAt, fullMagazine, magazineAt, type AmmoRule, type Magazine } from "./ammo.ts";

/** When a unit can next use an attack. */
export interface Cooldown {
  /** The combat time at which the cooldown ends, or the reload that it waits for. */
  readonly readyAt: number;
  /** The whole length of that wait, for drawing a ring. */
  readonly durationMs: number;
  /** The rounds or charges that are left, if the attack has `ammo`. */
  readonly ammo?: number;
}

/** What is kept for one attack of one unit. Never changed, only replaced. */
export interface CooldownState {
  /** When the cooldown itself ends, and its whole length. */
  readonly readyAt: number;
  readonly durationMs: number;
  readonly magazine?: Magazine;
}

/** `state` is undefined for an attack that the unit has not used. */
export function cooldownAt(
  attack: { readonly cooldownMs: number; readonly ammo?: AmmoRule },
  state: CooldownState | undefined,
  time: number,
): Cooldown {
  const { readyAt, durationMs } = state ?? { readyAt: 0, durationMs: attack.cooldownMs };
  const rule = attack.ammo;
  if (!rule) return { readyAt, durationMs };
  const magazine = magazineAt(rule, state?.magazine ?? fullMagazine(rule), time);
  const loadedAt = canFireAt(rule, magazine);
  const ammo = magazine.rounds;
  if (loadedAt <= Math.max(readyAt, time)) return { readyAt, durationMs, ammo };
  return { readyAt: loadedAt, durationMs: rule.reloadMs, ammo };
}
