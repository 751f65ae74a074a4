import type { Flight } from "../shared/flight.ts";
import type { Point } from "../shared/geometry.ts";

interface Stamped<Type extends string> {
  readonly type: Type;
  /** Its place in the stream: 1, 2, 3 ... */
  readonly seq: number;
  /** The combat time at which the server applied it, in ms. */
  readonly at: number;
}

/** What led to a hit. Only the fields that apply are present. */
export interface Cause<A extends string = string, S extends string = string> {
  readonly source?: string;
  readonly attack?: A;
  readonly swing?: number;
  /** The index of the hit frame within its swing. */
  readonly hit?: number;
  readonly projectile?: number;
  readonly status?: S;
}

/** An event that another may bring about. */
interface Consequence {
  /**
   * The `seq` of the event that brought it about, if one did: the hit that applied a status, stole life or
   * killed; the direct hit that splash spread from; the death or removal that flushed or cancelled a swing.
   */
  readonly causedBy?: number;
}

export interface SpawnEvent extends Stamped<"spawn">, Point {
  readonly unit: string;
  readonly kind: string;
  readonly owner: string;
  readonly team: string;
  readonly radius: number;
  readonly hp: number;
  readonly maxHp: number;
}

export interface RemoveEvent extends Stamped<"remove"> {
  readonly unit: string;
}

export interface ReviveEvent extends Stamped<"revive">, Point {
  readonly unit: string;
  readonly hp: number;
}

export interface TeleportEvent extends Stamped<"teleport">, Point {
  readonly unit: string;
}

/** HP above a lowered `maxHp` is first taken by a `damage` with no source. */
export interface MaxHpEvent extends Stamped<"maxHp"> {
  readonly unit: string;
  readonly maxHp: number;
  readonly hp: number;
}

export type AttackKindName = "melee" | "ranged";

export interface SwingEvent<A extends string = string> extends Stamped<"swing"> {
  readonly id: number;
  readonly unit: string;
  readonly attack: A;
  readonly kind: AttackKindName;
  readonly target?: string;
  readonly point?: Point;
  /** Radians from the x axis towards the y axis. */
  readonly angle: number;
  /** Present when it was backdated: the combat time at which it started, before `at`. */
  readonly startAt?: number;
  /** The `key` of the order that started it, if that had one. */
  readonly key?: number;
  /** The combat times of its hit frames. */
  readonly hitAt: readonly number[];
  /** When the unit stops being busy. */
  readonly endAt: number;
}

/** Covers the swing's hit frames after `at`. */
export interface CancelEvent extends Stamped<"cancel">, Consequence {
  readonly swing: number;
  readonly unit: string;
  /** "stopped", "interrupted", "stunned", "dead" or "removed". */
  readonly reason: string;
}

export interface LaunchEvent<A extends string = string> extends Stamped<"launch">, Flight {
  readonly swing: number;
  readonly attack: A;
}

/** A projectile is over, at (x, y). */
export interface LandEvent extends Stamped<"land">, Point {
  readonly projectile: number;
  /** "hit", "arrived", "blocked", "out-of-range", "expired", "target-lost", "invalid-target" or "unconfirmed". */
  readonly reason: string;
  /** Present when it should be seen earlier than `at`: the time of a client-confirmed hit. */
  readonly impactAt?: number;
  /** Present when it burst on a wall, whether or not that struck anyone. */
  readonly splash?: true;
}

interface HpChange<A extends string, S extends string> extends Cause<A, S>, Consequence {
  readonly target: string;
  /** The HP really lost or gained. */
  readonly amount: number;
  /** The target's HP afterwards. */
  readonly hp: number;
  /** When it should be seen to land: after `at` under the `immediate` policy, before it for a claim. */
  readonly impactAt: number;
  /** Present for a unit that splash reached, as opposed to the projectile itself. */
  readonly splash?: true;
}

export interface DamageEvent<A extends string = string, S extends string = string>
  extends Stamped<"damage">, HpChange<A, S> {
  /** What shields took. */
  readonly absorbed: number;
  /** What was left over after the last HP. */
  readonly overkill: number;
  readonly crit: boolean;
  /** It landed early, because its attacker died or was removed. */
  readonly flushed: boolean;
  /** Present when the attack, status or call names one. */
  readonly damageType?: string;
}

export interface HealEvent<A extends string = string, S extends string = string>
  extends Stamped<"heal">, HpChange<A, S> {
  readonly crit?: true;
  readonly flushed?: true;
  /** Present when it is lifesteal. */
  readonly lifesteal?: true;
}

export interface MissEvent<A extends string = string, S extends string = string>
  extends Stamped<"miss">, Cause<A, S>, Consequence {
  readonly target?: string;
  /** A reason of `land`; "no-target", "invulnerable" or "limit"; or the one that `formula` gave. */
  readonly reason: string;
  /** Present when it should be seen at another time than `at`. */
  readonly impactAt?: number;
}

export interface DeathEvent extends Stamped<"death">, Consequence {
  readonly unit: string;
  /** Absent when the lethal damage had no source. */
  readonly killer?: string;
  /** The killer's owner and team when it attacked. */
  readonly killerOwner?: string;
  readonly killerTeam?: string;
  /** The other units that took HP from this life in the last 10 seconds. */
  readonly assists: readonly string[];
}

export interface StatusEvent<S extends string = string> extends Stamped<"status">, Consequence {
  readonly unit: string;
  readonly status: S;
  /** 0 when it ends. */
  readonly stacks: number;
  readonly until: number;
  /** What it can absorb, if it is a shield. */
  readonly shield?: number;
  readonly source?: string;
}

/** Every event by its `type`. `A` and `S` are the names of the attacks and statuses. */
export interface CombatEvents<A extends string = string, S extends string = string> {
  spawn: SpawnEvent;
  remove: RemoveEvent;
  revive: ReviveEvent;
  teleport: TeleportEvent;
  maxHp: MaxHpEvent;
  swing: SwingEvent<A>;
  cancel: CancelEvent;
  launch: LaunchEvent<A>;
  land: LandEvent;
  damage: DamageEvent<A, S>;
  heal: HealEvent<A, S>;
  miss: MissEvent<A, S>;
  death: DeathEvent;
  status: StatusEvent<S>;
}

/** Any event: plain data, which survives JSON. Later releases may add types, fields and reasons. */
export type CombatEvent<A extends string = string, S extends string = string> = CombatEvents<
  A,
  S
>[keyof CombatEvents];

/** What a hit comes to for one unit. */
export type Outcome = DamageEvent | HealEvent | MissEvent;
