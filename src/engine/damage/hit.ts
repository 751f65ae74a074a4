import type { Cause } from "../../protocol/events.ts";
import type { Point } from "../../shared/geometry.ts";
import { chargedMultiplier } from "../../shared/swing-timing.ts";
import type { Writable } from "../../shared/writable.ts";
import type { HitFrame } from "../attacks/kinds/kind.ts";
import { amountOfFrame, type HitAmount } from "../config/amount.ts";
import type { Attack } from "../config/attack.ts";
import type { Stats } from "../config/stats.ts";
import type { Part } from "../parts/part.ts";
import type { Body } from "../units/body.ts";
import type { Source } from "../units/source.ts";

/** Damage, healing or only a touch, on its way to one unit. */
export interface Hit {
  readonly cause: Cause;
  readonly source?: Source;
  /** Lends its crits and lifesteal. */
  readonly attack?: Attack;
  /** For a hit with no `attack`: the `data` that `formula` is given. */
  readonly data?: unknown;
  /** Undefined for a hit that neither hurts nor heals. */
  readonly amount: HitAmount | undefined;
  readonly heals?: boolean;
  /** It means no harm, though it does not heal. Defences let it through. */
  readonly isKind?: boolean;
  /** Multiplies the amount: a charge, and each kind of falloff. Default: 1. */
  readonly share?: number;
  readonly damageType?: string;
  /** The statuses that it gives to a unit that survives it, and the parts that then act. */
  readonly applies?: readonly string[];
  readonly parts?: readonly Part[];
  /** The index of its hit frame, also for a projectile's. */
  readonly frame?: number;
  /** For an attack with a knockback: the units that its hit frame has pushed already. */
  readonly pushed?: Set<Body>;
  readonly from?: HitOrigin;
  /** When it should be seen to land. */
  readonly impactAt: number;
  /** The time at which the target's position and defence count. Default: now. */
  readonly time?: number;
  /** Where it should be seen to land, when no projectile's flight tells. */
  readonly point?: Point;
  /** It lands early, because its attacker has died or been removed. */
  readonly flushed?: boolean;
  /** It reached the unit as splash. */
  readonly splash?: boolean;
  /** The `seq` of the event that brought it about. */
  readonly causedBy?: number;
}

/** Where a hit comes from: its attacker, as it stood when it struck or shot, or the centre of a burst. */
export interface HitOrigin extends Point {
  readonly radius: number;
  /** The direction of the attack, for a unit that stands on the very spot. */
  readonly angle: number;
  readonly isAttacker: boolean;
  /** It is dealt by hand, so a parry can punish its attacker. */
  readonly isBlow: boolean;
}

/** An attack in someone's hands, or in nobody's. A swing and its projectiles share one. */
export interface AttackUse {
  readonly attack: Attack;
  readonly stats: Stats;
  readonly source: Source | undefined;
}

export function causeOf(source: Source | undefined, { name }: Attack): Cause {
  return source ? { source: source.id, attack: name } : { attack: name };
}

/** A hit of an attack's hit frame, for the caller to complete. */
export function hitOf(frame: HitFrame<unknown>, cause: Cause, impactAt: number, time: number): Writable<Hit> {
  const { attack, stats, source } = frame.use;
  const { origin, radius, angle, index, charge } = frame;
  const amount = amountOfFrame(stats.amount, index);
  return {
    cause,
    source,
    attack,
    amount,
    heals: attack.heals,
    isKind: isKind(attack),
    share: attack.charge ? chargedMultiplier(attack.charge.damage, charge) : 1,
    damageType: attack.damageType,
    applies: attack.applies,
    parts: attack.parts,
    frame: index,
    pushed: attack.knockback && (frame.pushed ??= new Set()),
    from: { x: origin.x, y: origin.y, radius, angle, isAttacker: true, isBlow: false },
    impactAt,
    time,
    point: undefined,
    flushed: false,
    splash: false,
    causedBy: undefined,
  };
}

/** An attack with no amount, for its attacker or its allies: a buff, say. */
export function isKind({ amount, targets }: Attack): boolean {
  return amount === undefined && (targets === "self" || targets === "allies");
}
