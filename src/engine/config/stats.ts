import { z } from "zod";
import { CombatError } from "../../shared/combat-error.ts";
import type { Durations } from "../../shared/swing-timing.ts";
import { isKind } from "../damage/hit.ts";
import { dictionary, parse, size } from "../validate.ts";
import { attackAmount, type AttackAmount } from "./amount.ts";
import { windup } from "./attack-fields.ts";
import type { Attack } from "./attack.ts";
import { projectileFormat, type ProjectileRule } from "./projectile.ts";

const statsFormat = z.strictObject({
  damage: attackAmount.optional(),
  range: size.optional(),
  windupMs: windup.optional(),
  cooldownMs: size.optional(),
  projectile: dictionary.optional(),
});

/** The numbers of one use of an attack: its own, or those that the `stats` hook gave. */
export interface Stats extends Durations {
  readonly amount: AttackAmount | undefined;
  readonly range: number;
  readonly projectile?: ProjectileRule;
}

/** Throws `CombatError` if `given`, the answer of the `stats` hook, is bad. */
export function overrideStats(attack: Attack, given: unknown): Stats {
  const { damage, range, windupMs, cooldownMs, projectile } = parse(statsFormat, given ?? {}, "stats()");
  const own: Stats = attack;
  return {
    // One hook serves every attack: its `damage` must not turn a buff against its own side.
    amount: isKind(attack) ? undefined : (damage ?? own.amount),
    projectile:
      own.projectile && projectile ? overrideProjectile(own.projectile, projectile) : own.projectile,
    range: range ?? own.range,
    windupMs: windupMs ?? own.windupMs,
    cooldownMs: cooldownMs ?? own.cooldownMs,
    recoveryMs: own.recoveryMs,
    channel: own.channel,
    charge: own.charge,
  };
}

function overrideProjectile(own: ProjectileRule, given: Record<string, unknown>): ProjectileRule {
  if (given.motion !== undefined && given.motion !== own.motion)
    throw new CombatError("stats().projectile.motion: it cannot be changed; define another attack");
  const changed = Object.entries(given).filter(([, value]) => value !== undefined);
  return parse(projectileFormat, { ...own, ...Object.fromEntries(changed) }, "stats().projectile");
}
