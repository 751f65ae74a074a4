import type { Outcome } from "../../protocol/events.ts";
import { FOREVER } from "../../shared/limits.ts";
import { rollAmount } from "../config/amount.ts";
import type { Body } from "../model/body.ts";
import type { Damage, Hit, PendingHit, Settled } from "../model/hit.ts";
import type { ActiveStatus } from "../model/status.ts";
import type { World } from "../world/world.ts";
import { guardDamage, roll, rollDamage, wholeHealing, wholeHp } from "./amounts.ts";
import { die } from "./death.ts";
import { afterDamage, afterLanding } from "./effects.ts";
import { blocksWholly, judge, punish, reflects, type Verdict } from "./guard.ts";
import { gainHp, miss, takeHp, touch } from "./outcomes.ts";
import { addPending, cancelLaterHits, schedulePendingCheck, takePending, tellSettled } from "./pending.ts";
import { absorb, endSpentShields, scheduleTick, shieldsOf } from "./statuses.ts";
import { mayBePending, waitFor } from "./waiting.ts";

/**
 * The one path of every hit on a living unit: invulnerability and parry, base, crit, multipliers, guard, resistance,
 * `formula`, shield, HP, lifesteal, `clears`, `applies`, knockback, aura. Healing skips all that defends, and lifesteal. A hit that
 * the target's player may have stopped is pending between `formula` and the shield.
 */
export function applyHit(world: World, target: Body, hit: Hit): Settled | PendingHit {
  hit.struck?.add(target);
  const canWait = mayBePending(world, target, hit);
  // A player defends against a hit as they see it land, and a turned beam is judged further back than that.
  const verdict = judge(
    world,
    target,
    hit,
    canWait ? Math.min(hit.impactAt, world.now) : (hit.time ?? world.now),
  );
  const wait = canWait ? waitFor(world, target, hit, verdict) : undefined;
  if (!wait && verdict.reason) return stopHit(world, target, hit, verdict);

  const damage =
    hit.amount === undefined || hit.heals
      ? undefined
      : rollDamage(world, target, hit, wait ? [] : verdict.guards);
  return wait && typeof damage !== "string"
    ? addPending(world, target, hit, damage, wait)
    : landHit(world, target, hit, damage, verdict);
}

/** Settles each of a unit's pending hits whose outcome is known, oldest first. Call it when that may have changed. */
export function settleKnownHits(world: World, target: Body): void {
  let dueAt = FOREVER;
  for (const pending of target.pendingHits ?? []) {
    const { hit } = pending;
    if (!world.pendingHits.has(pending)) continue;
    const until =
      hit.impactAt > world.now
        ? hit.impactAt
        : waitFor(world, target, hit, judge(world, target, hit, hit.impactAt))?.deadline;
    if (until === undefined) settlePending(world, pending);
    else dueAt = Math.min(dueAt, until);
  }
  if (dueAt < FOREVER && target.pendingHits) schedulePendingCheck(world, target, dueAt);
}

/** Deals a pending hit, by the defence that its target is known to have had. */
function settlePending(world: World, pending: PendingHit): void {
  const { target, hit, damage } = pending;
  const earlier = takePending(world, pending);
  const verdict = judge(world, target, hit, Math.min(hit.impactAt, world.now));
  const dealt =
    damage && !verdict.reason ? guardDamage(world, target, hit, damage, verdict.guards) : undefined;
  tellSettled(
    pending,
    verdict.reason
      ? stopHit(world, target, hit, verdict)
      : landHit(world, target, hit, dealt, verdict, earlier),
  );
}

function stopHit(world: World, target: Body, hit: Hit, verdict: Verdict): Settled {
  const { reason, parrying } = verdict;
  const outcome = miss(world, hit, target, reason!);
  const stunned = parrying && punish(world, target, hit, parrying, outcome.seq);
  if (stunned) cancelLaterHits(world, stunned, hit.impactAt, outcome.seq);
  return { outcome, hasLanded: false, isReflected: reflects(verdict) };
}

/** `earlier` are the target's pending hits that came before this one. */
function landHit(
  world: World,
  target: Body,
  hit: Hit,
  damage: Damage | string | undefined,
  verdict: Verdict,
  earlier = target.pendingHits,
): Settled {
  const outcome =
    typeof damage === "string"
      ? miss(world, hit, target, damage)
      : damage
        ? hurt(world, target, hit, damage, verdict, earlier)
        : hit.amount === undefined
          ? touch(world, hit, target)
          : heal(world, target, hit);
  const hasLanded = outcome.type !== "miss" && !blocksWholly(verdict);
  if (target.hp === 0 && outcome.type === "damage") die(world, target, hit, outcome.seq);
  else if (hasLanded) afterLanding(world, target, hit, outcome.seq);
  return { outcome, hasLanded, isReflected: verdict.guards.length > 0 && reflects(verdict) };
}

function heal(world: World, target: Body, hit: Hit): Outcome {
  const { raw, crit } = roll(world, hit);
  return gainHp(world, target, wholeHealing(world, target, raw), hit, crit ? "crit" : undefined);
}

function hurt(
  world: World,
  target: Body,
  hit: Hit,
  { amount, crit }: Damage,
  { guards }: Verdict,
  earlier: readonly PendingHit[] | undefined,
): Outcome {
  const whole = wholeHp(world, target, "damageCarry", amount);
  // Before a lethal hit, settle the pending hits that were seen to land earlier, so that it does not steal their kill.
  if (earlier && whole >= target.hp + shieldsOf(target)) {
    for (const pending of earlier) if (world.pendingHits.has(pending)) settlePending(world, pending);
    if (!target.alive) return miss(world, hit, target, "target-lost");
  }
  const absorbed = absorb(target, whole);
  const damage = takeHp(world, target, whole - absorbed, hit, { absorbed, crit, guarded: guards.length > 0 });
  afterDamage(world, target, hit, damage);
  if (absorbed > 0) endSpentShields(world, target, damage.seq);
  return damage;
}

/** A tick of a status or a zone. Nobody waits for its outcome, so one that heals nothing raises no event. */
export function applyTick(world: World, target: Body, hit: Hit): void {
  if (!hit.heals) return void applyHit(world, target, hit);
  const amount = wholeHealing(world, target, rollAmount(hit.amount!, world.random) * (hit.share ?? 1));
  afterLanding(world, target, hit, amount > 0 ? gainHp(world, target, amount, hit).seq : undefined);
}

/** Deals one tick of a status's damage or healing, and schedules the next. */
export function tickStatus(world: World, status: ActiveStatus): void {
  const { body, rule, state, source } = status;
  status.tickedAt += rule.everyMs!;
  scheduleTick(world, status);
  applyTick(world, body, {
    cause: source ? { source: source.id, status: rule.name } : { status: rule.name },
    source,
    amount: rule.amount,
    share: state.stacks,
    heals: rule.heals,
    damageType: rule.damageType,
    impactAt: world.now,
  });
}
