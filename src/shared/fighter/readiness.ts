import { FOREVER } from "../limits.ts";
import { canFireAt } from "./ammo.ts";
import { magazineOf, readyAtOf } from "./cooldowns.ts";
import { earliestCommandDate, hasHitBy, hasHitsAfter } from "./hit-frames.ts";
import type { Moment, Surroundings } from "./moment.ts";
import type { AttackRules } from "./rules.ts";
import type { Fighter, Order } from "./state.ts";

// When a unit may act. A new rule about that belongs in this file, and a view then predicts it too.

/** What an order's readiness depends on, besides its attack. */
export interface Press {
  readonly interrupt?: boolean;
  /** The combat time that its player was drawing. */
  readonly at?: number;
}

/** By cause, the time until which a unit cannot start an attack. */
function readinessOf(moment: Moment, attack: AttackRules, press: Press) {
  const { fighter } = moment;
  return {
    stunned: attack.whileStunned ? 0 : fighter.stunnedUntil,
    disabled: disabledUntil(fighter, attack),
    busy: busyUntil(moment, attack, press),
    cooldown: readyAtOf(fighter, attack),
    noAmmo: attack.ammo ? canFireAt(attack.ammo, magazineOf(fighter, attack)) : 0,
    rooted: attack.dash ? rootedUntil(fighter, attack) : 0,
  };
}

function disabledUntil({ blockedUntil }: Fighter, { tags }: AttackRules): number {
  if (blockedUntil.length === 0) return 0;
  let latest = 0;
  for (const [tag, until] of blockedUntil) if (tags.includes(tag)) latest = Math.max(latest, until);
  return latest;
}

/** A stun keeps a unit from moving too, but not from a dash that works while stunned. */
function rootedUntil(fighter: Fighter, { whileStunned }: AttackRules): number {
  if (!whileStunned || fighter.baseMoveSpeed === 0) return fighter.rootedUntil;
  const roots = fighter.statuses.filter(({ rule }) => rule.moveSpeed === 0 && !rule.stun);
  return Math.max(0, ...roots.map(({ until }) => until));
}

/**
 * The time until which the unit's swing keeps an attack from starting. An attack cannot cut short its own swing once
 * that has struck.
 */
function busyUntil(moment: Moment, attack: AttackRules, { interrupt, at }: Press): number {
  const { fighter, now } = moment;
  const { swing, busyUntil } = fighter;
  const isSameAttack = swing?.attack.name === attack.name;
  if (!swing || (isSameAttack && hasHitBy(swing, now))) return busyUntil;
  // A follow-up never cuts short the windup that leads to it, or a player could skip to the finisher.
  interrupt &&= swing.attack.followUp?.attack !== attack.name;
  if (interrupt && hasHitsAfter(swing, now)) return 0;
  // A defence that was pressed during the windup still interrupts it, even if the blow was dealt while the order was on
  // its way.
  if (interrupt && attack.isDefence && orderDate(moment, at, attack) < swing.recoversAt) return 0;
  const cancelsRecovery = attack.cancelsRecovery || (attack.whileStunned && fighter.stunnedUntil > 0);
  return cancelsRecovery && !isSameAttack ? Math.min(swing.recoversAt, busyUntil) : busyUntil;
}

/** When the unit can start an attack, or since when it has been able to. */
export function readyTime(moment: Moment, attack: AttackRules, press: Press): number {
  const until = readinessOf(moment, attack, press);
  return Math.max(until.stunned, until.disabled, until.busy, until.cooldown, until.noAmmo, until.rooted);
}

/** The reason to refuse an order that comes before `readyTime`. */
export function whyNotReady(moment: Moment, attack: AttackRules, press: Press): string {
  const { stunned, disabled, busy, cooldown, noAmmo, rooted } = readinessOf(moment, attack, press);
  if (stunned > moment.now) return "stunned";
  if (disabled > moment.now) return "disabled";
  // A roll that locks walking for its own length leaves its unit busy, not rooted.
  if (rooted > Math.max(busy, cooldown, noAmmo)) return "rooted";
  if (busy > moment.now) return "busy";
  return noAmmo > moment.now ? "no-ammo" : "cooldown";
}

/** Whether a refusal says only that the order came too early, so that a later order may start the same swing. */
export function isTooEarly(reason: string): boolean {
  return ["cooldown", "busy", "no-ammo", "replaced"].includes(reason);
}

/** The reason for which the unit cannot aim, release or reload. */
export function whyUnable({ fighter, now }: Moment): string | undefined {
  const { isAlive, stunnedUntil, swing } = fighter;
  if (!isAlive) return "dead";
  return stunnedUntil > now && !(swing?.attack.whileStunned && hasHitsAfter(swing, now))
    ? "stunned"
    : undefined;
}

/**
 * When a command that its player gave at `at` takes effect. All backdating goes through this function. The result is at
 * most `maxBackdateMs` ago, and never before the unit was placed, before its last stun ended, or before an earlier
 * command.
 */
export function dateOf(
  { fighter, now }: Moment,
  at: number | undefined,
  maxBackdateMs: number,
  freeSince = fighter.freeSince,
): number {
  if (at === undefined) return now;
  const { placedAt, commandAt } = fighter;
  return Math.min(Math.max(Math.round(at), now - maxBackdateMs, placedAt, freeSince, commandAt), now);
}

/**
 * When an order, or a command for its swing, takes effect. An attack that works while stunned may be backdated into a
 * stun.
 */
export function orderDate(
  moment: Moment,
  at: number | undefined,
  attack: AttackRules,
  maxBackdateMs = attack.maxBackdateMs,
): number {
  return dateOf(moment, at, maxBackdateMs, attack.whileStunned ? 0 : undefined);
}

/** When a swing that was ordered at `at` can start, whatever it is aimed at. It never starts before a blow that has been dealt. */
export function earliestStart(
  moment: Moment,
  at: number | undefined,
  readyAt: number,
  attack: AttackRules,
  maxBackdateMs?: number,
): number {
  const { swing } = moment.fighter;
  return Math.max(
    orderDate(moment, at, attack, maxBackdateMs),
    readyAt,
    swing ? earliestCommandDate(swing) : 0,
  );
}

/** When the swing of an order starts, given that its unit has been ready since `readyAt`. */
export function startTime(
  moment: Moment,
  order: Order,
  readyAt: number,
  maxBackdateMs: number,
  around: Surroundings,
): number {
  const date = earliestStart(moment, order.at, readyAt, order.attack, maxBackdateMs);
  // An order at a unit that has only just appeared starts when it did.
  return Math.min(order.aim.target === undefined ? date : around.visibleFrom(order.aim, date), moment.now);
}

/** Call it after anything that may change when the held order, or else the repeat, can start. */
export function planRetry(moment: Moment, minWaitMs = 0): void {
  const { fighter, now } = moment;
  const order = fighter.held ?? fighter.repeat;
  fighter.retryAt = order
    ? Math.max(Math.min(readyTime(moment, order.attack, order), order.until), now + minWaitMs)
    : FOREVER;
}
