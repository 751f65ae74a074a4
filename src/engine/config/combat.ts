import type { CombatEvent, CombatEvents } from "../../protocol/events.ts";
import type {
  AimOrder,
  AttackOrder,
  AttackResult,
  FogExempt,
  HitResult,
  Refusal,
  Success,
  Timed,
} from "../../protocol/messages.ts";
import type { CombatState, Unit } from "../../schema/index.ts";
import type { Cooldown } from "../../shared/fighter/cooldowns.ts";
import type { Point } from "../../shared/geometry.ts";
import type { AttackDefinition, Roll } from "./definitions.ts";
import type { AttackStats } from "./options.ts";

/** A new unit. A field that is left out keeps the value that the instance has. */
export interface SpawnOptions<A extends string = string> extends Point {
  /** The unit's id. Default: a newly generated one. */
  readonly id?: string;
  /** The game's label, for choosing a sprite. */
  readonly kind?: string;
  /** A whole number from 1 to `maxHp`. */
  readonly hp: number;
  /** Default: `hp`. At most 2,147,483,647. */
  readonly maxHp?: number;
  /** Default: 0.5. */
  readonly radius?: number;
  readonly team?: string;
  /** The session id of the client that may give this unit orders. */
  readonly owner?: string;
  /** The attacks that this unit may use. Default: all. */
  readonly attacks?: readonly A[];
  /** By damage type, the fraction of the damage that is removed. It is at most 1, and negative for a weakness. */
  readonly resist?: Readonly<Record<string, number>>;
}

/** Damage that the game deals itself. It needs `amount`, `attack` or both. */
export interface DamageOptions<A extends string = string> {
  readonly target: string;
  /** Default: the amount of `attack`. */
  readonly amount?: number;
  readonly source?: string;
  /**
   * The hit uses this attack's amount, damage type, crits, lifesteal and statuses. Range, cooldown and sides are not
   * checked.
   */
  readonly attack?: A;
  readonly damageType?: string;
}

export type HealOptions = { readonly target: string; readonly amount: number; readonly source?: string };
export type ReviveOptions = { readonly hp?: number; readonly x?: number; readonly y?: number };

/** What `damage` or `heal` did. If it did nothing, `reason` is "unknown-unit", "dead" or the reason of the `miss`. */
export type DamageResult = (Success & HitResult) | Refusal;

/** A `CombatState` whose units are of the game's class. */
export type StateOf<U extends Unit> = { units: ReadonlyMap<string, U> } & CombatState;

/** An attack that is delivered from a point. */
export interface FireOptions<A extends string = string> extends AimOrder {
  readonly attack: A;
  /** The attack is credited to this unit, and is on its side. With no source, the attack is hostile to every unit. */
  readonly source?: string;
  readonly from: Point;
  /** Overrides the attack's numbers for this one use. These take precedence over the `stats` hook. */
  readonly stats?: AttackStats;
}

export type FireResult = Success | Refusal;

export interface RedirectOptions extends AimOrder {
  /** The projectile becomes this unit's shot, on its side, and can fly its whole range again. */
  readonly source?: string;
}

export interface PushOptions {
  readonly unit: string;
  readonly angle: number;
  /** A negative distance goes the other way. */
  readonly distance: number;
  readonly durationMs: number;
}

export interface StatusOptions<S extends string = string> {
  readonly target: string;
  readonly status: S;
  readonly source?: string;
  /** Default: the `durationMs` of the status's definition. */
  readonly durationMs?: number;
  /**
   * `shield`, `damage`, `heal` and `moveSpeed` override the definition for this one application. If any of them is
   * given and the unit already has the status, the new numbers and the new end time replace the old ones.
   */
  readonly shield?: number;
  readonly damage?: Roll;
  readonly heal?: Roll;
  readonly moveSpeed?: number;
}

export type ClearOptions<S extends string = string> = { readonly target: string } & (
  { readonly status: S; readonly tag?: never } | { readonly tag: string; readonly status?: never }
);

/** The game's own event. */
export interface Announcement {
  /** At most 100 characters. */
  readonly name: string;
  /** The data is copied through JSON, and may be up to `limits.announceBytes` long. */
  readonly data?: unknown;
  /** The id of the unit that the event is about. */
  readonly unit?: string;
}

/**
 * The methods that `CombatPlugin` and `CombatEngine` have in common. A refusal is returned as a value. A programmer's
 * mistake, such as NaN or a duplicate id, throws `CombatError` and changes nothing. `attack`, `aim`, `release` and
 * `reload` may be given a client's input, so they refuse a bad argument instead of throwing.
 */
export interface Combat<A extends string = string, S extends string = string, U extends Unit = Unit> {
  /** The combat time in whole ms, which is the sum of every `dtMs`. In a handler, it is the time of the event. */
  readonly now: number;
  readonly state: StateOf<U>;

  /**
   * Advances combat time, and resolves everything that falls due, each at its exact ms. Move your units before you call
   * it.
   */
  step(dtMs: number): void;

  /** Adds a unit and returns it. `instance` is the game's own `Unit.extend(...)` object. */
  spawn(options: SpawnOptions<A>): U;
  spawn<I extends U>(options: SpawnOptions<A>, instance: I): I;
  /** Removes a unit from the fight. Its projectiles fly on. Returns false if there is no such unit. */
  remove(id: string): boolean;
  /** Revives a dead unit, by default with full HP at the place where it died. Returns false unless the unit is dead. */
  revive(id: string, options?: ReviveOptions): boolean;
  /**
   * Moves a unit without crossing the ground in between. Homing projectiles lose it as their target. Returns false if
   * there is no such unit.
   */
  teleport(id: string, to: Point): boolean;

  /** Starts a swing, or returns the reason why it cannot. An order with `repeat` that cannot start yet is `queued`. */
  attack(order: AttackOrder<A>): AttackResult;
  /**
   * Cancels the unit's windup, its repeat and its held order. Cooldowns keep running. Returns false if there is no such
   * unit.
   */
  stop(id: string, timing?: Timed): boolean;
  /**
   * Changes the aim of the unit's windup, channel, guard, repeat or held order. Returns false if the unit cannot act,
   * or if its swing cannot be aimed that way.
   */
  aim(id: string, aim: AimOrder & Timed & FogExempt): boolean;
  /**
   * Releases the unit's charge or channel, after turning it to `aim` if that is given. Returns false if the unit has
   * neither.
   */
  release(id: string, aim?: AimOrder & Timed & FogExempt): boolean;
  /** Starts a reload. Returns false if the unit cannot act, or if the magazine is full or already reloading. */
  reload(id: string, attack: A, timing?: Timed): boolean;

  /** When the unit can next use the attack, and how much ammo it has left. Undefined if there is no such unit. */
  cooldown(id: string, attack: A): Cooldown | undefined;
  /** Makes the attack ready in `ms`, even if it was waiting for a reload. Returns false if there is no such unit. */
  setCooldown(id: string, attack: A, ms: number): boolean;
  /**
   * Adds or replaces an attack. Swings under way keep the old definition. Returns this fight, typed with the new name.
   */
  define<N extends string>(name: N, attack: AttackDefinition<S>): Combat<A | N, S, U>;

  /** Delivers an attack from any point, with no swing or cooldown: a trap, a cluster bomb, a death burst. */
  fire(options: FireOptions<A>): FireResult;
  /**
   * Lands a projectile with the reason "redirected", and launches a new one from the same point. With no aim in
   * `options`, the new one keeps the old aim. Returns false, and changes nothing, if the projectile has landed, if
   * `target` or `source` is not a living unit, or if the shot has been redirected 1,000 times.
   */
  redirect(id: number, options: RedirectOptions): boolean;
  /** Ends a projectile now, with a `land` event. Returns false if it has landed already. */
  removeProjectile(id: number): boolean;
  /** Ends a zone now, with a `zoneEnd` event. Returns false if it has ended already. */
  removeZone(id: number): boolean;
  /**
   * Pushes a unit. The push adds to the game's own movement, and stops at walls. Returns false if the unit is missing
   * or dead.
   */
  push(options: PushOptions): boolean;
  /** Raises a `custom` event. Views show it after all earlier events, and replays keep it. */
  announce(announcement: Announcement): void;

  /**
   * Deals damage with no swing, for traps and the game's own hit tests. Defences, resistance, `formula` and shields all
   * apply.
   */
  damage(options: DamageOptions<A>): DamageResult;
  /** Heals a unit, up to its `maxHp`. It never revives a dead one. */
  heal(options: HealOptions): DamageResult;
  /**
   * Applies a status. Returns false if the target is missing, dead or immune, or if it already has the status and that
   * has `stacking: "ignore"`.
   */
  applyStatus(options: StatusOptions<S>): boolean;
  /**
   * Ends one status with all its stacks, or every status that has a tag. Returns false if the target has no such
   * status.
   */
  clearStatus(options: ClearOptions<S>): boolean;

  /** The unit with this id, alive or dead. */
  unit(id: string): U | undefined;
  /** The living units whose edge is within `radius` of `point`, nearest first. */
  unitsWithin(point: Point, radius: number): U[];
  /**
   * The nearest living hostile unit within `radius`, measured from edge to edge as an attack's `range` is. The older
   * unit wins a tie. A radius of `Infinity` is cheap, except with a `hostile` hook, which may then be asked about every
   * unit.
   */
  nearestEnemy(id: string, radius: number): U | undefined;

  /**
   * Adds a handler. Events arrive in `seq` order, once the call or the ms that raised them has been resolved. A handler
   * may call any method except `step`. Returns a function that unsubscribes.
   */
  on<T extends keyof CombatEvents>(type: T, handler: (event: CombatEvents<A, S>[T]) => void): () => void;
  on(type: "*", handler: (event: CombatEvent<A, S>) => void): () => void;
}
