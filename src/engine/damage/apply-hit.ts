import type { DamageEvent, Outcome } from "../../protocol/events.ts";
import { CombatError } from "../../shared/combat-error.ts";
import { EPSILON, clamp } from "../../shared/geometry.ts";
import { MAX_SIZE } from "../../shared/swing-timing.ts";
import { rollAmount, type HitAmount } from "../config/amount.ts";
import type { World } from "../core/world.ts";
import { NO_DEFENCE, defenceAt, type Guard } from "../statuses/defence.ts";
import { absorb, endSpentShields } from "../statuses/shields.ts";
import { applyStatus } from "../statuses/statuses.ts";
import type { Body } from "../units/body.ts";
import { livingSource } from "../units/source.ts";
import { die } from "./death.ts";
import { guardsAgainst, parry } from "./guard.ts";
import type { Hit } from "./hit.ts";
import { gainHp, miss, takeHp, touch } from "./outcomes.ts";

const DEFAULT_DAMAGE_TYPE = "default";

/**
 * The one path of every hit on a living unit: invulnerability and parry, base, crit, multipliers, guard, resistance,
 * `formula`, shield, HP, lifesteal, `applies`, the attack's parts. Healing skips all that defends, and lifesteal.
 */
export function applyHit(world: World, target: Body, hit: Hit): Outcome {
  const time = hit.time ?? world.now;
  const defence = hit.heals || hit.isKind ? NO_DEFENCE : defenceAt(target, time);
  if (defence.invulnerable) return miss(world, hit, target, "invulnerable");
  const guards = guardsAgainst(world, target, hit, defence);
  const parrying = guards.find(({ parryUntil }) => time < parryUntil);
  if (parrying) return parry(world, target, hit, parrying);

  const outcome =
    hit.amount === undefined ? touch(world, hit, target) : changeHp(world, target, hit, hit.amount, guards);
  if (target.hp === 0) die(world, target, hit, outcome.seq);
  else if (outcome.type !== "miss") {
    for (const status of hit.applies ?? [])
      applyStatus(world, target, world.rules.statuses.get(status)!, hit.source, outcome.seq);
    for (const part of hit.parts ?? []) part.onHit?.(world, hit, target, outcome.seq);
  }
  return outcome;
}

function changeHp(
  world: World,
  target: Body,
  hit: Hit,
  amount: HitAmount,
  guards: readonly Guard[],
): Outcome {
  const { attack } = hit;
  const base = rollAmount(amount, world.random);
  const crit = attack !== undefined && attack.critChance > 0 && world.random() < attack.critChance;
  const raw = base * (crit ? attack.critMultiplier : 1) * (hit.share ?? 1);
  if (hit.heals)
    return gainHp(world, target, wholeHp(world, target, "healCarry", raw), hit, crit ? "crit" : undefined);

  const damageType = hit.damageType ?? DEFAULT_DAMAGE_TYPE;
  const dealt = guards.reduce(
    (left, { reduction }) => left * (1 - reduction),
    raw * (hit.source?.damageDealt ?? 1),
  );
  const resisted = dealt * unresisted(world, target, damageType);
  const verdict = world.hooks.formula(hit, target, damageType, resisted, crit);
  if (typeof verdict === "string") return miss(world, hit, target, verdict);

  const whole = wholeHp(world, target, "damageCarry", verdict);
  const absorbed = absorb(world, target, whole);
  const damage = takeHp(world, target, whole - absorbed, hit, { absorbed, crit, guarded: guards.length > 0 });
  stealLife(world, damage, target, hit);
  if (absorbed > 0) endSpentShields(world, target, damage.seq);
  return damage;
}

/** The share of a damage type that gets through. The unit and each stack of a status resist what the last one left. */
function unresisted(world: World, target: Body, damageType: string): number {
  const own = target.resist?.get(damageType) ?? 0;
  let share = 1 - Math.min(own, 1);
  if (!Number.isFinite(own)) {
    world.report(
      new CombatError(`unit.resist.${damageType} of "${target.id}" is ${own}; it must be a fraction`),
    );
    share = 1;
  }
  for (const { rule, stacks } of target.statuses?.values() ?? [])
    share *= Math.min((1 - (rule.resist?.get(damageType) ?? 0)) ** stacks, MAX_SIZE);
  return share;
}

/** Only the life that dealt the hit can gain from it. */
function stealLife(world: World, damage: DamageEvent, target: Body, hit: Hit): void {
  if (!hit.attack?.lifesteal) return;
  const thief = livingSource(hit.source);
  if (!thief || thief === target || thief.hp === thief.maxHp) return;
  const amount = wholeHp(world, thief, "healCarry", damage.amount * hit.attack.lifesteal);
  if (amount > 0)
    gainHp(world, thief, amount, { ...hit, point: undefined, causedBy: damage.seq }, "lifesteal");
}

/** Rounds an amount as the `rounding` option says. */
function wholeHp(world: World, body: Body, carry: "damageCarry" | "healCarry", amount: number): number {
  const exact = clamp(amount, 0, Number.MAX_SAFE_INTEGER) || 0;
  if (world.rules.rounding === "nearest") return Math.round(exact);
  const whole = Math.floor(exact + body[carry] + EPSILON);
  body[carry] += exact - whole;
  return whole;
}
