import type { DamageEvent, Outcome } from "../../protocol/events.ts";
import { CombatError } from "../../shared/combat-error.ts";
import { ownStatusTime } from "../../shared/fighter/hit-frames.ts";
import { EPSILON, clamp } from "../../shared/geometry.ts";
import { MAX_SIZE } from "../../shared/limits.ts";
import { rollAmount, type HitAmount } from "../config/amount.ts";
import type { Body } from "../model/body.ts";
import type { Hit } from "../model/hit.ts";
import type { ActiveStatus, Guard } from "../model/status.ts";
import { livingSource } from "../world/sources.ts";
import type { World } from "../world/world.ts";
import { die } from "./death.ts";
import { blocksWholly, defenceAgainst, guardsAgainst, parry } from "./guard.ts";
import { knockBack } from "./knockback.ts";
import { gainHp, miss, takeHp, touch } from "./outcomes.ts";
import { absorb, applyStatus, endSpentShields, scheduleTick } from "./statuses.ts";

const DEFAULT_DAMAGE_TYPE = "default";

/**
 * The one path of every hit on a living unit: invulnerability and parry, base, crit, multipliers, guard, resistance,
 * `formula`, shield, HP, lifesteal, `applies`, knockback, aura. Healing skips all that defends, and lifesteal.
 */
export function applyHit(world: World, target: Body, hit: Hit): Outcome {
  const time = hit.time ?? world.now;
  const defence = defenceAgainst(world, target, hit, time);
  if (defence.invulnerable) return miss(world, hit, target, "invulnerable");
  const guards = guardsAgainst(world, target, hit, defence);
  const parrying = guards.find(({ parryUntil }) => time < parryUntil);
  if (parrying) return parry(world, target, hit, parrying);

  const outcome =
    hit.amount === undefined ? touch(world, hit, target) : changeHp(world, target, hit, hit.amount, guards);
  if (target.hp === 0) die(world, target, hit, outcome.seq);
  else if (outcome.type !== "miss" && !blocksWholly(guards)) {
    applyStatuses(world, target, hit, outcome.seq);
    knockBack(world, target, hit, outcome.seq);
    if (hit.frame !== undefined) world.reactions.unitStruck(world, target, hit, outcome.seq);
  }
  return outcome;
}

/** A tick of a status or a zone. Nobody waits for its outcome, so one that heals nothing raises no event. */
export function applyTick(world: World, target: Body, hit: Hit): void {
  if (!hit.heals) return void applyHit(world, target, hit);
  const amount = wholeHealing(world, target, rollAmount(hit.amount!, world.random));
  applyStatuses(world, target, hit, amount > 0 ? gainHp(world, target, amount, hit).seq : undefined);
}

function applyStatuses(world: World, target: Body, hit: Hit, causedBy: number | undefined): void {
  const { applies = [], source, cause } = hit;
  const { swing } = target.fighter;
  const isOwn = cause.hit !== undefined && swing?.id === cause.swing && swing?.attack.kind !== "ranged";
  const since = swing && isOwn ? ownStatusTime(swing, cause.hit) : undefined;
  for (const name of applies)
    applyStatus(world, target, world.rules.statuses.get(name)!, {
      source,
      causedBy,
      since,
      swing: cause.swing,
    });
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
    return gainHp(world, target, wholeHealing(world, target, raw), hit, crit ? "crit" : undefined);

  const damageType = hit.damageType ?? DEFAULT_DAMAGE_TYPE;
  const dealt = guards.reduce(
    (left, { reduction }) => left * (1 - reduction),
    raw * (hit.source?.damageDealt ?? 1),
  );
  const resisted = dealt * unresisted(world, target, damageType);
  const verdict = world.hooks.formula(hit, target, damageType, resisted, crit);
  if (typeof verdict === "string") return miss(world, hit, target, verdict);

  const whole = wholeHp(world, target, "damageCarry", verdict);
  const absorbed = absorb(target, whole);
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
  for (const { rule, state } of target.statuses?.values() ?? [])
    share *= Math.min((1 - (rule.resist?.get(damageType) ?? 0)) ** state.stacks, MAX_SIZE);
  return share;
}

/** Only the life that dealt the hit can gain from it. */
function stealLife(world: World, damage: DamageEvent, target: Body, hit: Hit): void {
  if (!hit.attack?.lifesteal) return;
  const thief = livingSource(hit.source);
  if (!thief || thief === target) return;
  const amount = wholeHealing(world, thief, damage.amount * hit.attack.lifesteal);
  if (amount > 0)
    gainHp(world, thief, amount, { ...hit, point: undefined, causedBy: damage.seq }, "lifesteal");
}

/** Fractions of healing are not saved up at full HP. */
function wholeHealing(world: World, body: Body, amount: number): number {
  return body.hp === body.maxHp ? 0 : wholeHp(world, body, "healCarry", amount);
}

/** Rounds an amount as the `rounding` option says. */
function wholeHp(world: World, body: Body, carry: "damageCarry" | "healCarry", amount: number): number {
  const exact = clamp(amount, 0, Number.MAX_SAFE_INTEGER) || 0;
  if (world.rules.rounding === "nearest") return Math.round(exact);
  // The fractions are summed apart from the whole part, so that a whole amount of any size is dealt exactly.
  const fractions = body[carry] + (exact % 1);
  const carried = Math.floor(fractions + EPSILON);
  body[carry] = Math.max(fractions - carried, 0);
  return Math.floor(exact) + carried;
}

/** Deals one tick of a status's damage or healing, and schedules the next. */
export function tickStatus(world: World, status: ActiveStatus): void {
  const { body, rule, state, source } = status;
  status.tickedAt += rule.everyMs!;
  scheduleTick(world, status);
  applyTick(world, body, {
    cause: source ? { source: source.id, status: rule.name } : { status: rule.name },
    source,
    amount: rule.amount! * state.stacks,
    heals: rule.heals,
    damageType: rule.damageType,
    impactAt: world.now,
  });
}
