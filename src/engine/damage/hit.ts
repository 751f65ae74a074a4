import type { Cause } from "../../protocol/events.ts";
import type { Writable } from "../../shared/writable.ts";
import type { Attack } from "../config/attack.ts";
import type { Stats } from "../config/stats.ts";
import type { Attacker, Source } from "../units/source.ts";

/** Damage or healing on its way to one unit. */
export interface Hit {
  readonly cause: Cause;
  readonly source?: Source;
  readonly attack?: Attack;
  readonly amount: number;
  readonly heals?: boolean;
  readonly damageType?: string;
  /** When it should be seen to land. */
  readonly impactAt: number;
  /** The time at which the target's defence counts. Default: now. */
  readonly time?: number;
  /** It lands early, because its attacker has died or been removed. */
  readonly flushed?: boolean;
  /** For a unit that splash reached: the share of the amount that is left there. */
  readonly splashShare?: number;
  /** The `seq` of the event that brought it about. */
  readonly causedBy?: number;
}

/** An attack in someone's hands. A swing and its projectiles share one. */
export interface AttackUse<A extends Attack = Attack> {
  readonly attack: A;
  readonly stats: Stats;
  readonly source: Attacker;
}

export function hitOf(
  { attack, stats, source }: AttackUse,
  cause: Cause,
  impactAt: number,
  time = impactAt,
): Writable<Hit> {
  const { heals, damageType } = attack;
  return {
    cause,
    source,
    attack,
    amount: stats.amount,
    heals,
    damageType,
    impactAt,
    time,
    flushed: false,
    splashShare: undefined,
    causedBy: undefined,
  };
}
