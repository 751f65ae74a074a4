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
  /** Default: a fresh one. */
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
  /** The session id of the client that may give it orders. */
  readonly owner?: string;
  /** The attacks that it may use. Default: all. */
  readonly attacks?: readonly A[];
  /** By damage type, the fraction removed: at most 1, and negative for a weakness. */
  readonly resist?: Readonly<Record<string, number>>;
}

/** Damage that the game deals itself. It needs `amount`, `attack` or both. */
export interface DamageOptions<A extends string = string> {
  readonly target: string;
  /** Default: the attack's. */
  readonly amount?: number;
  readonly source?: string;
  /** Lends its amount, type, crits, lifesteal and statuses. Range, cooldown and sides are not checked. */
  readonly attack?: A;
  readonly damageType?: string;
}

export type HealOptions = { readonly target: string; readonly amount: number; readonly source?: string };
export type ReviveOptions = { readonly hp?: number; readonly x?: number; readonly y?: number };

/** What `damage` or `heal` did; or "unknown-unit", "dead" or the reason of the `miss`. */
export type DamageResult = (Success & HitResult) | Refusal;

/** A `CombatState` whose units are of the game's class. */
export type StateOf<U extends Unit> = { units: ReadonlyMap<string, U> } & CombatState;

/** An attack that is delivered from a point. */
export interface FireOptions<A extends string = string> extends AimOrder {
  readonly attack: A;
  /** It is credited to this unit, and is on its side. With none, it is hostile to all. */
  readonly source?: string;
  readonly from: Point;
  /** Numbers for this one use. They take precedence over those of the `stats` hook. */
  readonly stats?: AttackStats;
}

export type FireResult = Success | Refusal;

export interface RedirectOptions extends AimOrder {
  /** It becomes this unit's shot, on its side, and has its whole range again. */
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
  /** Default: the status's. */
  readonly durationMs?: number;
  /** Numbers for this one use. With any of them, it replaces the numbers and the end of the status that is running. */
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
  /** It is copied through JSON, up to `limits.announceBytes`. */
  readonly data?: unknown;
  /** The unit that it is about. */
  readonly unit?: string;
}

/**
 * A fight: what `CombatPlugin` and `CombatEngine` have in common. A refusal is a value; a programmer's
 * mistake, such as NaN or a duplicate id, throws `CombatError` and changes nothing. `attack`, `aim`, `release` and
 * `reload` may be given a client's input, so they refuse a bad argument instead.
 */
export interface Combat<A extends string = string, S extends string = string, U extends Unit = Unit> {
  /** Combat time in whole ms: the sum of every `dtMs`. In a handler, the ms of its event. */
  readonly now: number;
  readonly state: StateOf<U>;

  /** Advances time and resolves all that falls due, each at its own ms. Move units first. */
  step(dtMs: number): void;

  /** Adds a unit and returns it. `instance` is the game's own `Unit.extend(...)` object. */
  spawn(options: SpawnOptions<A>): U;
  spawn<I extends U>(options: SpawnOptions<A>, instance: I): I;
  /** Takes a unit out of state; its projectiles fly on. False if there is none. */
  remove(id: string): boolean;
  /** Starts a new life, by default at full HP where it fell. False unless the unit is dead. */
  revive(id: string, options?: ReviveOptions): boolean;
  /** Moves a unit without crossing the ground between; homing projectiles lose it. False if there is none. */
  teleport(id: string, to: Point): boolean;

  /** Starts a swing. A `repeat` that cannot start yet is `queued`. */
  attack(order: AttackOrder<A>): AttackResult;
  /** Cancels the windup, any repeat and any held order. Cooldowns run on. False if there is no such unit. */
  stop(id: string, timing?: Timed): boolean;
  /** Turns the unit's windup, channel, guard, repeat or held order. False if the unit cannot act, or its swing cannot be aimed so. */
  aim(id: string, aim: AimOrder & Timed & FogExempt): boolean;
  /** Ends a charge or a channel, after a last turn. False if the unit has none. */
  release(id: string, aim?: AimOrder & Timed & FogExempt): boolean;
  /** Starts a reload. False if the unit cannot act, or the magazine is full or already reloading. */
  reload(id: string, attack: A, timing?: Timed): boolean;

  /** Undefined if there is no such unit. */
  cooldown(id: string, attack: A): Cooldown | undefined;
  /** The attack is ready in `ms`, even if it was waiting for a reload. False if there is no such unit. */
  setCooldown(id: string, attack: A, ms: number): boolean;
  /** Adds or replaces an attack. Swings under way keep the old one. Returns this fight, typed with the new name. */
  define<N extends string>(name: N, attack: AttackDefinition<S>): Combat<A | N, S, U>;

  /** Delivers an attack from any point, with no swing or cooldown: a trap, a cluster bomb, a death burst. */
  fire(options: FireOptions<A>): FireResult;
  /**
   * Ends a projectile as "redirected", and launches its continuation from there. With no aim, it keeps its own. False, with no
   * change, if it has landed, if `target` or `source` is no living unit, or if its shot has been redirected 1,000 times.
   */
  redirect(id: number, options: RedirectOptions): boolean;
  /** It ends with its `land`. False if it has already. */
  removeProjectile(id: number): boolean;
  /** It ends with its `zoneEnd`. False if it has already. */
  removeZone(id: number): boolean;
  /** Adds to the game's own movement, and stops at walls. False if the unit is missing or dead. */
  push(options: PushOptions): boolean;
  /** Raises a `custom` event. Views show it after all that came before it, and replays keep it. */
  announce(announcement: Announcement): void;

  /** For traps and the game's own hit tests. The amount takes the whole damage path. */
  damage(options: DamageOptions<A>): DamageResult;
  /** Gives HP up to `maxHp`. It never raises the dead. */
  heal(options: HealOptions): DamageResult;
  /** False if the target is missing, dead or immune, or already has a status that ignores a second application. */
  applyStatus(options: StatusOptions<S>): boolean;
  /** Ends a status with all its stacks, or every status that has a tag. False if the target has none. */
  clearStatus(options: ClearOptions<S>): boolean;

  /** The unit with this id, alive or dead. */
  unit(id: string): U | undefined;
  /** The living units whose edge is within `radius` of `point`, nearest first. */
  unitsWithin(point: Point, radius: number): U[];
  /**
   * The nearest living hostile unit within `radius`, from edge to edge as an attack's `range` is. Of two as near,
   * the older. `Infinity` is cheap, except with a `hostile` hook, which may then be asked about every unit.
   */
  nearestEnemy(id: string, radius: number): U | undefined;

  /**
   * Hears events in `seq` order, once the call or the ms that raised them has resolved. A handler may call
   * any method but `step`. Returns the function that unsubscribes.
   */
  on<T extends keyof CombatEvents>(type: T, handler: (event: CombatEvents<A, S>[T]) => void): () => void;
  on(type: "*", handler: (event: CombatEvent<A, S>) => void): () => void;
}
