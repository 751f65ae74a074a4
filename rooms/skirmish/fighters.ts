import type { AttackName } from "./attacks.ts";

/** By a unit's `kind`. Its attacks are in the order of the buttons. */
export const FIGHTERS = {
  ranger: { hp: 100, attacks: ["rifle", "bow", "grenade", "roll"] },
  duelist: { hp: 150, attacks: ["combo", "parry", "trap", "roll"] },
  wizard: { hp: 100, attacks: ["lightning", "beam", "fire", "roll"] },
} as const satisfies Record<string, { hp: number; attacks: readonly AttackName[] }>;

export type FighterKind = keyof typeof FIGHTERS;

export const FIGHTER_KINDS = Object.keys(FIGHTERS) as FighterKind[];
