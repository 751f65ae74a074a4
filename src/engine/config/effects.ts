import type { AttackFields } from "./kinds.ts";

/** One thing that a hit does besides its amount. `hits/effects.ts` carries each out. */
export type Effect = Readonly<
  | { type: "lifesteal"; share: number }
  | { type: "status"; name: string }
  | { type: "knockback"; distance: number; durationMs: number }
  | { type: "aura" }
>;

/** What a definition's fields come to, in the order in which it happens. */
export function effectsOf({ lifesteal, applies, knockback, zone }: AttackFields): Effect[] {
  const effects: Effect[] = [];
  if (lifesteal > 0) effects.push({ type: "lifesteal", share: lifesteal });
  effects.push(...statusEffects(applies));
  if (knockback) effects.push({ type: "knockback", ...knockback });
  if (zone?.follows) effects.push({ type: "aura" });
  return effects;
}

export function statusEffects(names: readonly string[]): Effect[] {
  return names.map((name) => ({ type: "status", name }));
}
