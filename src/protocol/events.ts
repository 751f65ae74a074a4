import type { AttackRules } from "../shared/fighter/rules.ts";
import type { ChargeTimes } from "../shared/fighter/timing.ts";
import type { Flight } from "../shared/flight/flight.ts";
import type { Point } from "../shared/geometry.ts";

interface Stamped<Type extends string> {
  readonly type: Type;
  /** The event's place in the stream: 1, 2, 3 ... */
  readonly seq: number;
  /** The combat time at which the server applied the event, in ms. */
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
  readonly zone?: number;
}

/** An event that another may bring about. */
interface Consequence {
  /**
   * The `seq` of the event that caused this one, if any did. A cause is the hit that applied a status, stole life or
   * killed; the direct hit that splash spread from; or the death or removal that flushed or cancelled a swing.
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

/**
 * A unit's `maxHp` has changed. If it falls below the unit's HP, a `damage` event with no source takes the excess
 * first.
 */
export interface MaxHpEvent extends Stamped<"maxHp"> {
  readonly unit: string;
  readonly maxHp: number;
  readonly hp: number;
}

export type AttackKindName = AttackRules["kind"];

export interface SwingEvent<A extends string = string> extends Stamped<"swing"> {
  readonly id: number;
  readonly unit: string;
  readonly attack: A;
  readonly kind: AttackKindName;
  readonly target?: string;
  readonly point?: Point;
  /** Radians from the x axis towards the y axis. */
  readonly angle: number;
  /** Present when lag compensation backdated the swing: the combat time at which it started, which is before `at`. */
  readonly startAt?: number;
  /** How much of the backdating that the order asked for was not granted, in ms. Absent when all of it was granted. */
  readonly lateMs?: number;
  /** The `key` of the order that started the swing, if the order had one. */
  readonly key?: number;
  /** The combat times of the hit frames. */
  readonly hitAt: readonly number[];
  /** The combat time at which the unit stops being busy. */
  readonly endAt: number;
  /**
   * For a charge: the combat times between which it grows. `hitAt` and `endAt` then have their latest possible values,
   * until a `release` event moves them.
   */
  readonly charge?: ChargeTimes;
  /** Present for a channel, which can be released. */
  readonly channel?: true;
  /** For a beam: how far it reaches from the unit's centre. A beam's hit frames have outcomes but no `launch`. */
  readonly beam?: number;
}

/** What a unit does at its player's command. */
interface Commanded {
  readonly unit: string;
  /** The `key` of the command, if it had one. */
  readonly key?: number;
}

/** A unit has turned its guard, or a swing that has hit frames to come. */
export interface AimEvent extends Stamped<"aim">, Commanded {
  readonly angle: number;
  readonly swing?: number;
  readonly target?: string;
  readonly point?: Point;
}

/** A charged swing has been released. `hitAt` and `endAt` replace those of the `swing` event. */
export interface ReleaseEvent extends Stamped<"release">, Commanded {
  readonly swing: number;
  readonly hitAt: readonly number[];
  readonly endAt: number;
  /** How full the charge is, from 0 to 1. */
  readonly charge: number;
  /** Present when the release was backdated: the combat time at which it took effect, which is before `at`. */
  readonly startAt?: number;
}

/** A magazine has begun to reload, because it is empty or on command. */
export interface ReloadEvent<A extends string = string> extends Stamped<"reload">, Commanded {
  readonly attack: A;
  readonly endAt: number;
  /** Present when the reload was backdated: the combat time at which it began. */
  readonly startAt?: number;
}

/** A swing was cut short. Its hit frames after `at` are not dealt. */
export interface CancelEvent extends Stamped<"cancel">, Consequence {
  readonly swing: number;
  readonly unit: string;
  /** "stopped", "interrupted", "stunned", "dead" or "removed"; or, for a channel, "released" or "target-lost". */
  readonly reason: string;
  /** Present if a backdated swing was cut short in the past: the hit frames after this time were not dealt. */
  readonly startAt?: number;
  /** For "released": the swing goes on with its recovery, until this time. */
  readonly endAt?: number;
  /** For "released": the `key` of the command, if it had one. */
  readonly key?: number;
}

export interface LaunchEvent<A extends string = string> extends Stamped<"launch">, Flight, Consequence {
  /** The id of the swing that launched the projectile, or 0 if `fire` did. */
  readonly swing: number;
  readonly attack: A;
}

/** A projectile's flight has ended, at (x, y). */
export interface LandEvent<A extends string = string> extends Stamped<"land">, Point {
  readonly projectile: number;
  readonly attack?: A;
  readonly source?: string;
  /** "hit", "arrived", "blocked", "out-of-range", "expired", "target-lost", "invalid-target", "intangible",
   * "unconfirmed", "redirected" or "removed". */
  readonly reason: string;
  /** Present when the landing should be drawn earlier than `at`: the combat time of a hit that a client confirmed. */
  readonly impactAt?: number;
  /** Present when the projectile burst on a wall, whether or not the burst struck anyone. */
  readonly splash?: true;
}

interface HpChange<A extends string, S extends string> extends Cause<A, S>, Consequence {
  readonly target: string;
  /** The HP really lost or gained. */
  readonly amount: number;
  /** The target's HP afterwards. */
  readonly hp: number;
  /**
   * The combat time at which the hit should be drawn. It is after `at` under the `immediate` policy, and before `at`
   * for a client's claim.
   */
  readonly impactAt: number;
  /** Present when splash reached the unit, rather than the projectile itself. */
  readonly splash?: true;
  /** For a beam: where it struck. */
  readonly point?: Point;
}

/** What an outcome has if its hit was pending. */
interface Settlement {
  /** The `seq` of the hit's `pending` event. */
  readonly settles?: number;
}

/**
 * A hit has reached a unit, and the server is waiting to hear whether the unit's player defended in time. Exactly one
 * outcome follows.
 */
export interface PendingEvent<A extends string = string, S extends string = string>
  extends Stamped<"pending">, Cause<A, S>, Consequence {
  readonly target: string;
  /** The damage that the hit deals if it is not defended, before rounding and shields. */
  readonly amount: number;
  readonly impactAt: number;
  readonly splash?: true;
  /** Where a beam struck. */
  readonly point?: Point;
}

export interface DamageEvent<A extends string = string, S extends string = string>
  extends Stamped<"damage">, HpChange<A, S>, Settlement {
  /** The damage that shields absorbed. */
  readonly absorbed: number;
  /** The damage that was left over after the target's last HP. */
  readonly overkill: number;
  readonly crit: boolean;
  /** True if the hit landed before its hit frame, because its attacker died or was removed. */
  readonly flushed: boolean;
  /** Present when a guard reduced the damage. */
  readonly guarded?: true;
  /** Present when the attack, the status or the call names a damage type. */
  readonly damageType?: string;
}

export interface HealEvent<A extends string = string, S extends string = string>
  extends Stamped<"heal">, HpChange<A, S> {
  readonly crit?: true;
  readonly flushed?: true;
  /** Present when the healing is lifesteal. */
  readonly lifesteal?: true;
}

/** An attack with no `damage` or `heal` has struck a unit; or a cast has acted on a point of the ground. */
export interface HitEvent<A extends string = string, S extends string = string>
  extends Stamped<"hit">, Cause<A, S>, Consequence, Settlement {
  /** Absent for a cast on the ground. */
  readonly target?: string;
  /** The point of the ground, or where a beam struck. */
  readonly point?: Point;
  readonly impactAt: number;
  readonly splash?: true;
  readonly flushed?: true;
}

export interface MissEvent<A extends string = string, S extends string = string>
  extends Stamped<"miss">, Cause<A, S>, Consequence, Settlement {
  readonly target?: string;
  /**
   * One of the reasons of a `land` event; "no-target", "invulnerable", "parried", "cancelled" or "limit"; or the reason
   * that `formula` gave.
   */
  readonly reason: string;
  /** Present when the miss should be drawn at another combat time than `at`. */
  readonly impactAt?: number;
  /** For a beam: where it ended. */
  readonly point?: Point;
}

export interface DeathEvent<A extends string = string> extends Stamped<"death">, Consequence {
  readonly unit: string;
  /** Absent when the lethal damage had no source. */
  readonly killer?: string;
  /** The killer's owner and team when it attacked. */
  readonly killerOwner?: string;
  readonly killerTeam?: string;
  /** The attack that dealt the lethal damage, directly or through its zone. */
  readonly attack?: A;
  /** The other units that took HP from the victim during this life, in the last 10 seconds. */
  readonly assists: readonly string[];
}

export interface StatusEvent<S extends string = string> extends Stamped<"status">, Consequence {
  readonly unit: string;
  readonly status: S;
  /** The number of stacks that the unit now has. 0 when the status ends. */
  readonly stacks: number;
  /** The combat time at which the status ends. `Number.MAX_SAFE_INTEGER` if it lasts until it is cleared. */
  readonly until: number;
  /** Present if a backdated swing gave the status to its own unit: the combat time from which the status counts. */
  readonly startAt?: number;
  /** For a guard: the direction that it faces, in radians. */
  readonly angle?: number;
  /** For a shield: the damage that it can absorb. */
  readonly shield?: number;
  readonly source?: string;
}

/** From (x, y), a unit is moved `distance` towards `angle`, evenly over `durationMs`, on top of its own movement. */
export interface PushEvent<A extends string = string> extends Stamped<"push">, Point, Cause<A>, Consequence {
  readonly unit: string;
  readonly angle: number;
  /** The distance is never negative. A wall in the way has already shortened it, unless the game does the pushing. */
  readonly distance: number;
  readonly durationMs: number;
}

/** A zone: a `zone` event and an entry of `state.zones` both have these fields. */
export interface ZoneArea extends Point {
  readonly id: number;
  /** The id of the unit that made the zone, or "" if no unit did. */
  readonly source: string;
  readonly attack: string;
  readonly radius: number;
  /** The combat time at which the zone begins. It ends at `until`. */
  readonly at: number;
  readonly until: number;
  /** The interval between the zone's ticks, in ms. 0 if it has no ticks. */
  readonly everyMs: number;
  /** For an aura: the id of the unit that the zone follows. */
  readonly follows?: string;
  /** This and `hidden` are present if the zone's definition has them. */
  readonly blocksProjectiles?: boolean;
  readonly hidden?: boolean;
}

export interface ZoneEvent<A extends string = string> extends Stamped<"zone">, ZoneArea, Consequence {
  readonly attack: A;
  readonly swing?: number;
  /** Present when the zone began before `at`: the combat time at which it did. */
  readonly startAt?: number;
}

export interface ZoneEndEvent extends Stamped<"zoneEnd">, Consequence {
  readonly zone: number;
  /**
   * "expired", "spent" after `maxHits`, "removed", "replaced" by a new cast of the same aura, or "target-lost" when the
   * unit that the zone followed has died or left.
   */
  readonly reason: string;
}

/** The game's own event, from `announce`. */
export interface CustomEvent extends Stamped<"custom"> {
  readonly name: string;
  readonly data?: unknown;
  readonly unit?: string;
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
  land: LandEvent<A>;
  pending: PendingEvent<A, S>;
  damage: DamageEvent<A, S>;
  heal: HealEvent<A, S>;
  miss: MissEvent<A, S>;
  hit: HitEvent<A, S>;
  death: DeathEvent<A>;
  status: StatusEvent<S>;
  aim: AimEvent;
  release: ReleaseEvent;
  reload: ReloadEvent<A>;
  push: PushEvent<A>;
  zone: ZoneEvent<A>;
  zoneEnd: ZoneEndEvent;
  custom: CustomEvent;
}

/** Any event: plain data, which survives JSON. Later releases may add types, fields and reasons. */
export type CombatEvent<A extends string = string, S extends string = string> = CombatEvents<
  A,
  S
>[keyof CombatEvents];

/** The result of a hit for one unit. */
export type Outcome = DamageEvent | HealEvent | HitEvent | MissEvent;
