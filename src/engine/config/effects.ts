import { ofFrame } from "../../shared/arrays.ts";
import type { AttackFields } from "./kinds.ts";

/** One thing that a hit does besides its amount. `hits/effects.ts` carries each out. */
export type Effect = Readonly<
  | { type: "lifesteal"; share: number }
  | { type: "clear"; tags: readonly string[] }
  | { type: "status"; name: string }
  | { type: "knockback"; distance: number; durationMs: number }
  | { type: "aura" }
>;

/** The effects of each hit frame, in the order in which they are carried out. */
export function effectsOf(fields: AttackFields): Effect[][] {
  const { lifesteal, clears, zone } = fields;
  const [applies, knockbacks] = [appliesOf(fields), [fields.knockback].flat()];
  return Array.from({ length: Math.max(applies.length, knockbacks.length) }, (_, index) => {
    const knockback = ofFrame(knockbacks, index);
    const effects: Effect[] = [];
    if (lifesteal > 0) effects.push({ type: "lifesteal", share: lifesteal });
    if (clears) effects.push({ type: "clear", tags: clears });
    effects.push(...statusEffects(ofFrame(applies, index)));
    if (knockback) effects.push({ type: "knockback", ...knockback });
    if (zone?.follows) effects.push({ type: "aura" });
    return effects;
  });
}

/** By hit frame, the statuses that an attack applies. */
export function appliesOf({ applies }: AttackFields): string[][] {
  return isByFrame(applies) ? applies : [applies];
}

export function isByFrame(applies: string[] | string[][]): applies is string[][] {
  return Array.isArray(applies[0]);
}

export function statusEffects(names: readonly string[]): Effect[] {
  return names.map((name) => ({ type: "status", name }));
}
