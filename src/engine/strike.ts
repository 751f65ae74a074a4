import { CombatError } from "../shared/combat-error.ts";
import type { Outcome } from "../protocol/events.ts";
import { clamp } from "../shared/geometry.ts";
import type { HitResult } from "../protocol/messages.ts";
import type { Body } from "./body.ts";
import { die } from "./death.ts";
import { gainHp, miss, takeHp, type Blow } from "./hp.ts";
import { absorb, applyStatus, endSpentShields } from "./statuses.ts";
import type { World } from "./world.ts";

const DEFAULT_DAMAGE_TYPE = "default";

/**
 * The one path of every hit on a living unit: base, crit, splash falloff, resistance, `formula`, shield, HP,
 * lifesteal, `applies`. Healing skips the steps from resistance to shield, and lifesteal.
 */
export function strike(world: World, target: Body, blow: Blow): Outcome {
  const { attack } = blow;
  if (target.invulnerable && !blow.heals)
    return miss(world, blow.cause, target, "invulnerable", blow.impactAt);

  const crit = attack !== undefined && attack.critChance > 0 && world.random() < attack.critChance;
  const raw = blow.amount * (crit ? attack.critMultiplier : 1) * (blow.splashShare ?? 1);
  const outcome = blow.heals
    ? gainHp(world, target, wholeHp(raw), blow, crit ? "crit" : undefined)
    : hurt(world, target, raw, crit, blow);

  if (target.hp === 0) die(world, target, blow.source);
  else if (attack && outcome.type !== "miss") {
    for (const status of attack.applies)
      applyStatus(world, target, world.rules.statuses.get(status)!, blow.source);
  }
  return outcome;
}

/** What a hit did, as its dealer is told. */
export function resultOf(outcome: Outcome, target: Body): HitResult {
  const { amount, hp } = outcome.type === "miss" ? { amount: 0, hp: target.hp } : outcome;
  return { amount, hp, killed: hp === 0, seq: outcome.seq };
}

function hurt(world: World, target: Body, raw: number, crit: boolean, blow: Blow): Outcome {
  const damageType = blow.damageType ?? DEFAULT_DAMAGE_TYPE;
  const resisted = raw * (1 - resistance(world, target, damageType));
  const verdict = world.hooks.hasFormula
    ? world.hooks.formula({
        source: blow.source?.body?.unit,
        target: target.unit,
        attack: blow.cause.attack,
        status: blow.cause.status,
        damageType,
        amount: resisted,
        crit,
        random: world.random,
      })
    : resisted;
  if (typeof verdict === "string") return miss(world, blow.cause, target, verdict, blow.impactAt);

  const amount = wholeHp(verdict);
  const absorbed = absorb(target, amount);
  const damage = takeHp(world, target, amount - absorbed, blow, absorbed, crit);
  stealLife(world, damage.amount, target, blow);
  if (absorbed > 0) endSpentShields(world, target);
  return damage;
}

function resistance(world: World, target: Body, damageType: string): number {
  const fraction = target.unit.resist?.get(damageType) ?? 0;
  if (Number.isFinite(fraction)) return Math.min(fraction, 1);
  world.report(
    new CombatError(`unit.resist.${damageType} of "${target.id}" is ${fraction}; it must be a fraction`),
  );
  return 0;
}

/** Only the life that dealt the blow can gain from it. */
function stealLife(world: World, taken: number, target: Body, blow: Blow): void {
  const thief = blow.source?.body;
  if (!thief?.alive || thief.life !== blow.source!.life || thief === target || thief.hp === thief.maxHp)
    return;
  const amount = wholeHp(taken * (blow.attack?.lifesteal ?? 0));
  if (amount > 0) gainHp(world, thief, amount, blow, "lifesteal");
}

function wholeHp(amount: number): number {
  return clamp(Math.round(amount), 0, Number.MAX_SAFE_INTEGER) || 0;
}
