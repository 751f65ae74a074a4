import { clamp } from "../geometry.ts";
import { FOREVER, MAX_SIZE } from "../limits.ts";
import { speedFactorOf } from "./frame-effects.ts";
import type { Moment } from "./moment.ts";
import { planRetry } from "./readiness.ts";
import type { StatusRules } from "./rules.ts";
import type { Fighter } from "./state.ts";

// What a fighter's statuses add up to.

/** A stun suspends guards, except one that is part of a stun, as in a block of ice. */
export function isGuardUp({ stunnedUntil }: Fighter, { guard, stun }: StatusRules): boolean {
  return guard !== undefined && (stunnedUntil === 0 || stun);
}

export function isGuarding(fighter: Fighter): boolean {
  return fighter.statuses.some(({ rule }) => isGuardUp(fighter, rule));
}

/** Call it after its statuses or its base speed have changed, as of `time`. */
export function sumEffects(moment: Moment, time = moment.now): void {
  const { fighter } = moment;
  const { stunnedUntil: wasStunnedUntil, rootedUntil: wasRootedUntil } = fighter;
  fighter.haste = fighter.moveFactor = 1;
  fighter.stunnedUntil = 0;
  fighter.rootedUntil = fighter.baseMoveSpeed === 0 ? FOREVER : Math.min(wasRootedUntil, time);
  for (const status of fighter.statuses) {
    const { rule, stacks, until } = status;
    if (rule.stun) fighter.stunnedUntil = Math.max(fighter.stunnedUntil, until);
    if (rule.moveSpeed === 0) fighter.rootedUntil = Math.max(fighter.rootedUntil, until);
    fighter.haste *= clamp(rule.attackSpeed ** stacks, 1 / MAX_SIZE, MAX_SIZE);
    fighter.moveFactor *= speedFactorOf(status);
  }
  if (wasStunnedUntil > 0 && fighter.stunnedUntil === 0) fighter.freeSince = time;
  const hasBlocks = sumBlocks(fighter, time);
  if (hasBlocks || fighter.stunnedUntil !== wasStunnedUntil || fighter.rootedUntil !== wasRootedUntil)
    planRetry(moment);
}

/**
 * Works out `blockedUntil`, and returns whether it has changed. A block that is over keeps its end time, so that no
 * order is backdated into it.
 */
function sumBlocks(fighter: Fighter, time: number): boolean {
  const { blockedUntil: before, statuses } = fighter;
  if (before.length === 0 && statuses.every(({ rule }) => rule.blocks.length === 0)) return false;
  const ends = new Map(before.map(([tag, until]) => [tag, Math.min(until, time)]));
  for (const { rule, until } of statuses)
    for (const tag of rule.blocks) ends.set(tag, Math.max(ends.get(tag) ?? 0, until));
  fighter.blockedUntil = Array.from(ends);
  return ends.size !== before.length || before.some(([tag, until]) => ends.get(tag) !== until);
}
