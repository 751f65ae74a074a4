import type { Cause, Outcome } from "../../protocol/events.ts";
import type { Point } from "../../shared/geometry.ts";
import type { HitAmount } from "../config/amount.ts";
import type { Attack } from "../config/attack.ts";
import type { Effect } from "../config/effects.ts";
import type { Body, Placement } from "./body.ts";
import type { Defence } from "./status.ts";

/** Damage, healing or only a touch, on its way to one unit. */
export interface Hit {
  readonly cause: Cause;
  readonly source?: Source;
  /** The attack whose crit chance and multiplier apply. */
  readonly attack?: Attack;
  /** For a hit with no `attack`: the `data` that `formula` is given. */
  readonly data?: unknown;
  /** Undefined for a hit that neither hurts nor heals. */
  readonly amount: HitAmount | undefined;
  readonly heals?: boolean;
  /** The hit is harmless although it does not heal, as a buff is. Defences let it through. */
  readonly isFriendly?: boolean;
  /** Multiplies the amount: a charge, and each kind of falloff. Default: 1. */
  readonly share?: number;
  readonly damageType?: string;
  /** What it does besides its amount. */
  readonly effects?: readonly Effect[];
  /**
   * The index of the hit frame that dealt the hit or launched its projectile. A hit without one causes no knockback and
   * leaves no aura.
   */
  readonly frame?: number;
  /** For an attack with a knockback: the units that its hit frame has pushed already. */
  readonly pushed?: Set<Body>;
  readonly struck?: Struck;
  readonly from?: HitOrigin;
  /** When it should be seen to land. */
  readonly impactAt: number;
  /** The time at which the target's position and defence count. Default: now. */
  readonly time?: number;
  /** Where the hit should be drawn, if there is no projectile's flight to show that. */
  readonly point?: Point;
  /**
   * A player can see the hit coming, because it has a windup or a flight, or is a zone's tick. Only such a hit can be
   * pending.
   */
  readonly isTelegraphed?: boolean;
  /** For a hit that was pending: the `seq` of that event. */
  readonly settles?: number;
  /**
   * For a pending hit: a defence that the player pressed in time, but whose order was refused because of a later stun.
   * The hit is judged against it anyway.
   */
  meets?: { readonly defence: Defence; readonly facing: number };
  /** It lands early, because its attacker has died or been removed. */
  readonly flushed?: boolean;
  /** It reached the unit as splash. */
  readonly splash?: boolean;
  /** The `seq` of the event that brought it about. */
  readonly causedBy?: number;
}

/** For an attack with `oncePerUnit`: the units that a swing has struck. All of its hits share the set. */
export type Struck = Set<Body>;

/** A hit's damage after its random rolls. `resisted` is what `formula` was given, and `amount` is what it returned. */
export interface Damage {
  readonly crit: boolean;
  readonly resisted: number;
  readonly amount: number;
}

/** A hit that has reached its unit, and waits to hear whether that unit's player defended against it. */
export interface PendingHit {
  readonly type: "pending";
  /** The `seq` of its `pending` event. */
  readonly seq: number;
  readonly target: Body;
  readonly hit: Hit;
  /** Undefined for a hit with no amount. */
  readonly damage: Damage | undefined;
  /** Undefined until it is settled. */
  settled: Settled | undefined;
  readonly listeners: ((settled: Settled) => void)[];
}

export interface Settled {
  readonly outcome: Outcome;
  /** It was neither a miss nor wholly blocked. */
  readonly hasLanded: boolean;
  /** The hit was parried or blocked by a guard with `reflects`. */
  readonly isReflected?: boolean;
}

/** Where a hit comes from: its attacker, as it stood when it struck or shot, or the centre of a burst. */
interface HitOrigin extends Point {
  readonly radius: number;
  /** The direction of the attack, used when the unit that is struck stands exactly on this point. */
  readonly angle: number;
  readonly isAttacker: boolean;
  /** The hit is a melee blow, so a parry can punish its attacker. */
  readonly isBlow: boolean;
}

/** An attack, with the numbers that `stats` gave it, and who used it. */
export interface AttackUse {
  readonly attack: Attack;
  readonly source: Source | undefined;
}

/** A unit that is aimed at, with its life and its placement at the time of the aim. */
export interface Target {
  readonly body: Body;
  readonly life: number;
  readonly placement: Placement;
}

/** The moment at which a swing strikes or launches, or at which `fire` delivers an attack. */
export interface HitFrame extends AttackUse {
  /** Its place among the hit frames of its swing. */
  readonly index: number;
  readonly cause: Cause;
  /** Hits are judged by where the units were at this time. */
  readonly time: number;
  /** When it should be seen. */
  readonly impactAt: number;
  /** For a flushed hit frame, the `seq` of its attacker's death or removal. */
  readonly causedBy: number | undefined;
  /** The attacker's centre and radius; or, for `fire`, its point and 0. */
  readonly origin: Point;
  readonly radius: number;
  /** The attacker, unless the attack was fired from a point. */
  readonly attacker: Body | undefined;
  /** The unit or the point that it is aimed at, and its direction when it was last aimed. */
  readonly target: Target | undefined;
  readonly point: Point | undefined;
  readonly angle: number;
  /** How full its charge is, from 0 to 1. */
  readonly charge: number;
  readonly struck: Struck | undefined;
  /** The units that its knockback has pushed. `hitOf` makes the set, and all of its hits share it. */
  pushed?: Set<Body>;
}

/** Who dealt a hit, as they were when they attacked. */
export interface Source {
  readonly id: string;
  /** Absent when the game names a source that is not a unit. */
  readonly body: Body | undefined;
  readonly life: number;
  readonly owner: string;
  readonly team: string;
  /** What its statuses multiplied its damage by. */
  readonly damageDealt: number;
}

/** A source that is a unit. */
export type Attacker = Source & { readonly body: Body };
