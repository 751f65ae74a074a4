// How much a hit deals or heals.
import { CombatError } from "../../shared/combat-error.ts";
import { clamp, EPSILON } from "../../shared/geometry.ts";
import { MAX_SIZE } from "../../shared/limits.ts";
import { rollAmount } from "../config/amount.ts";
import type { Body } from "../model/body.ts";
import type { Damage, Hit } from "../model/hit.ts";
import type { Guard } from "../model/status.ts";
import type { World } from "../world/world.ts";

const DEFAULT_DAMAGE_TYPE = "default";

/** Rolls the base amount and the crit. */
export function roll(world: World, hit: Hit): { raw: number; crit: boolean } {
  const { attack } = hit;
  const base = rollAmount(hit.amount!, world.random);
  const crit = attack !== undefined && attack.critChance > 0 && world.random() < attack.critChance;
  return { raw: base * (crit ? attack.critMultiplier : 1) * (hit.share ?? 1), crit };
}

/** The damage of a hit that meets these guards, or the reason for which `formula` makes it a miss. */
export function rollDamage(world: World, target: Body, hit: Hit, guards: readonly Guard[]): Damage | string {
  const { raw, crit } = roll(world, hit);
  const dealt = afterGuards(raw * (hit.source?.damageDealt ?? 1), guards);
  return byFormula(
    world,
    target,
    hit,
    dealt * unresisted(world, target, hit.damageType ?? DEFAULT_DAMAGE_TYPE),
    crit,
  );
}

/** Applies guards to the damage of a pending hit, which was rolled before its guards were known. */
export function guardDamage(
  world: World,
  target: Body,
  hit: Hit,
  damage: Damage,
  guards: readonly Guard[],
): Damage | string {
  const resisted = afterGuards(damage.resisted, guards);
  return resisted === damage.resisted ? damage : byFormula(world, target, hit, resisted, damage.crit);
}

function afterGuards(amount: number, guards: readonly Guard[]): number {
  return guards.reduce((left, { reduction }) => left * (1 - reduction), amount);
}

function byFormula(world: World, target: Body, hit: Hit, resisted: number, crit: boolean): Damage | string {
  const amount = world.hooks.formula(hit, target, hit.damageType ?? DEFAULT_DAMAGE_TYPE, resisted, crit);
  return typeof amount === "string"
    ? amount
    : { crit, resisted, amount: clamp(amount, 0, Number.MAX_SAFE_INTEGER) || 0 };
}

/**
 * The share of a damage type that gets through. The unit's own resistance and that of each stack of a status multiply.
 */
function unresisted(world: World, target: Body, damageType: string): number {
  const own = target.resist?.get(damageType) ?? 0;
  let share = 1 - Math.min(own, 1);
  if (!Number.isFinite(own)) {
    world.report(
      new CombatError(`unit.resist.${damageType} of "${target.id}" is ${own}; it must be a fraction`),
    );
    share = 1;
  }
  for (const { rule, state } of target.statuses?.values() ?? [])
    share *= Math.min((1 - (rule.resist?.get(damageType) ?? 0)) ** state.stacks, MAX_SIZE);
  return share;
}

/** Fractions of healing are not saved up at full HP. */
export function wholeHealing(world: World, body: Body, amount: number): number {
  return body.hp === body.maxHp ? 0 : wholeHp(world, body, "healCarry", amount);
}

/** Rounds an amount as the `rounding` option says. */
export function wholeHp(
  world: World,
  body: Body,
  carry: "damageCarry" | "healCarry",
  amount: number,
): number {
  const exact = clamp(amount, 0, Number.MAX_SAFE_INTEGER) || 0;
  if (world.rules.rounding === "nearest") return Math.round(exact);
  // The fractions are summed apart from the whole part, so that a whole amount of any size is dealt exactly.
  const fractions = body[carry] + (exact % 1);
  const carried = Math.floor(fractions + EPSILON);
  body[carry] = Math.max(fractions - carried, 0);
  return Math.floor(exact) + carried;
}
