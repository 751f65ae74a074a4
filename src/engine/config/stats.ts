import { z } from "zod";
import { CombatError } from "../../shared/combat-error.ts";
import { attackAmount } from "./amount.ts";
import { windup } from "./attack-fields.ts";
import type { Attack } from "./attack.ts";
import { projectileFormat, type ProjectileRule } from "./projectile.ts";
import { dictionary, parse, size } from "./validate.ts";

const statsFormat = z.strictObject({
  damage: attackAmount.optional(),
  heal: attackAmount.optional(),
  range: size.optional(),
  windupMs: windup.optional(),
  cooldownMs: size.optional(),
  projectile: dictionary.optional(),
});

/** The attack with the numbers that the `stats` hook or `fire` has given. Throws `CombatError` if they are bad. */
export function overrideStats(attack: Attack, given: unknown, path = "stats()"): Attack {
  const { damage, heal, range, windupMs, cooldownMs, projectile } = parse(statsFormat, given ?? {}, path);
  return {
    ...attack,
    // One `stats` hook serves every attack, so the `damage` that it returns must not make a buff hurt allies.
    amount: attack.isFriendly ? undefined : ((attack.heals ? heal : undefined) ?? damage ?? attack.amount),
    projectile:
      attack.projectile && projectile
        ? overrideProjectile(attack.projectile, projectile, `${path}.projectile`)
        : attack.projectile,
    range: range ?? attack.range,
    windupMs: windupMs ?? attack.windupMs,
    cooldownMs: cooldownMs ?? attack.cooldownMs,
  };
}

function overrideProjectile(
  own: ProjectileRule,
  given: Record<string, unknown>,
  path: string,
): ProjectileRule {
  if (given.motion !== undefined && given.motion !== own.motion)
    throw new CombatError(`${path}.motion: it cannot be changed; define another attack`);
  const changed = Object.entries(given).filter(([, value]) => value !== undefined);
  return parse(projectileFormat, { ...own, ...Object.fromEntries(changed) }, path);
}
