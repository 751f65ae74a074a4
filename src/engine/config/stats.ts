import { z } from "zod";
import type { Durations } from "../../shared/swing-timing.ts";
import { amount, parse, size } from "../validate.ts";
import { windup } from "./attack-fields.ts";
import type { Attack } from "./attack.ts";

const statsFormat = z.strictObject({
  damage: amount.optional(),
  range: size.optional(),
  windupMs: windup.optional(),
  cooldownMs: size.optional(),
});

/** The numbers of one use of an attack: its own, or those that the `stats` hook gave. */
export interface Stats extends Durations {
  readonly amount: number;
  readonly range: number;
}

/** Throws `CombatError` if `given`, the answer of the `stats` hook, is bad. */
export function overrideStats(attack: Attack, given: unknown): Stats {
  const { damage, range, windupMs, cooldownMs } = parse(statsFormat, given ?? {}, "stats()");
  return {
    amount: damage ?? attack.amount,
    range: range ?? attack.range,
    windupMs: windupMs ?? attack.windupMs,
    recoveryMs: attack.recoveryMs,
    cooldownMs: cooldownMs ?? attack.cooldownMs,
  };
}
