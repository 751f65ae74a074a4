import type { DamageEvent, Outcome } from "../../protocol/events.ts";
import { CombatError } from "../../shared/combat-error.ts";
import { clamp } from "../../shared/geometry.ts";
import type { World } from "../core/world.ts";
import { defenceAt } from "../statuses/defence.ts";
import { absorb, endSpentShields } from "../statuses/shields.ts";
import { applyStatus } from "../statuses/statuses.ts";
import type { Body } from "../units/body.ts";
import { die } from "./death.ts";
import type { Hit } from "./hit.ts";
import { gainHp, miss, takeHp } from "./outcomes.ts";

const DEFAULT_DAMAGE_TYPE = "default";

/**
 * The one path of every hit on a living unit: base, crit, splash falloff, resistance, `formula`, shield, HP,
 * lifesteal, `applies`. Healing skips the steps from resistance to shield, and lifesteal.
 */
export function applyHit(world: World, target: Body, hit: Hit): Outcome {
  const { attack } = hit;
  if (!hit.heals && defenceAt(target, hit.time ?? world.now).invulnerable)
    return miss(world, hit, target, "invulnerable");

  const crit = attack !== undefined && attack.critChance > 0 && world.random() < attack.critChance;
  const raw = hit.amount * (crit ? attack.critMultiplier : 1) * (hit.splashShare ?? 1);
  const outcome = hit.heals
    ? gainHp(world, target, wholeHp(raw), hit, crit ? "crit" : undefined)
    : hurt(world, target, raw, crit, hit);

  if (target.hp === 0) die(world, target, hit.source, outcome.seq);
  else if (attack && outcome.type !== "miss") {
    for (const status of attack.applies)
      applyStatus(world, target, world.rules.statuses.get(status)!, hit.source, outcome.seq);
  }
  return outcome;
}

function hurt(world: World, target: Body, raw: number, crit: boolean, hit: Hit): Outcome {
  const damageType = hit.damageType ?? DEFAULT_DAMAGE_TYPE;
  const resisted = raw * (1 - resistance(world, target, damageType));
  const verdict = world.hooks.hasFormula
    ? world.hooks.formula({
        source: hit.source?.body?.unit,
        target: target.unit,
        attack: hit.cause.attack,
        status: hit.cause.status,
        damageType,
        amount: resisted,
        crit,
        random: world.random,
      })
    : resisted;
  if (typeof verdict === "string") return miss(world, hit, target, verdict);

  const amount = wholeHp(verdict);
  const absorbed = absorb(world, target, amount);
  const damage = takeHp(world, target, amount - absorbed, hit, absorbed, crit);
  stealLife(world, damage, target, hit);
  if (absorbed > 0) endSpentShields(world, target, damage.seq);
  return damage;
}

function resistance(world: World, target: Body, damageType: string): number {
  const fraction = target.resist?.get(damageType) ?? 0;
  if (Number.isFinite(fraction)) return Math.min(fraction, 1);
  world.report(
    new CombatError(`unit.resist.${damageType} of "${target.id}" is ${fraction}; it must be a fraction`),
  );
  return 0;
}

/** Only the life that dealt the hit can gain from it. */
function stealLife(world: World, damage: DamageEvent, target: Body, hit: Hit): void {
  const thief = hit.source?.body;
  if (!thief?.alive || thief.life !== hit.source!.life || thief === target || thief.hp === thief.maxHp)
    return;
  const amount = wholeHp(damage.amount * (hit.attack?.lifesteal ?? 0));
  if (amount > 0) gainHp(world, thief, amount, { ...hit, causedBy: damage.seq }, "lifesteal");
}

function wholeHp(amount: number): number {
  return clamp(Math.round(amount), 0, Number.MAX_SAFE_INTEGER) || 0;
}
