import type { CombatEvent, CombatEvents } from "../protocol/events.ts";
import type { AttackOrder, AttackResult, HitResult, Refusal, Success } from "../protocol/messages.ts";
import type { CombatState, Unit } from "../schema/index.ts";
import type { Point } from "../shared/geometry.ts";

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

/** What `damage` or `heal` did; or "unknown-unit", "dead" or the reason of the `miss`. */
export type DamageResult = (Success & HitResult) | Refusal;

/**
 * A fight: what `CombatPlugin` and `CombatEngine` have in common. A refusal is a value; a programmer's
 * mistake, such as NaN or a duplicate id, throws `CombatError` and changes nothing.
 */
export interface Combat<A extends string = string, S extends string = string> {
  /** Combat time in whole ms: the sum of every `dtMs`. In a handler, the ms of its event. */
  readonly now: number;
  readonly state: CombatState;

  /** Advances time and resolves all that falls due, each at its own ms. Move units first. */
  step(dtMs: number): void;

  /** Adds a unit and returns it. `instance` is the game's own `Unit.extend(...)` object. */
  spawn(options: SpawnOptions<A>): Unit;
  spawn<U extends Unit>(options: SpawnOptions<A>, instance: U): U;
  /** Takes a unit out of state; its projectiles fly on. False if there is none. */
  remove(id: string): boolean;
  /** Starts a new life, by default at full HP where it fell. False unless the unit is dead. */
  revive(id: string, options?: { readonly hp?: number; readonly x?: number; readonly y?: number }): boolean;
  /** Moves a unit without crossing the ground between; homing projectiles lose it. False if there is none. */
  teleport(id: string, to: Point): boolean;

  /** Starts a swing. A `repeat` that cannot start yet is `queued`. */
  attack(order: AttackOrder<A>): AttackResult;
  /** Cancels the windup, any repeat and any held order. Cooldowns run on. False if there is no such unit. */
  stop(id: string): boolean;

  /** For traps and the game's own hit tests. The amount takes the whole damage path. */
  damage(options: DamageOptions<A>): DamageResult;
  /** Gives HP up to `maxHp`. It never raises the dead. */
  heal(options: { readonly target: string; readonly amount: number; readonly source?: string }): DamageResult;
  /** False if the target is missing or dead, or already has a status that ignores a second application. */
  applyStatus(options: { readonly target: string; readonly status: S; readonly source?: string }): boolean;
  /** Ends a status with all its stacks. False if the target does not have it. */
  clearStatus(options: { readonly target: string; readonly status: S }): boolean;

  /** The unit with this id, alive or dead. */
  unit(id: string): Unit | undefined;
  /** The living units whose edge is within `radius` of `point`, nearest first. */
  unitsWithin(point: Point, radius: number): Unit[];
  /**
   * The nearest living hostile unit within `radius`, from edge to edge as an attack's `range` is. Of two as near,
   * the older. `Infinity` is cheap, except with a `hostile` hook, which may then be asked about every unit.
   */
  nearestEnemy(id: string, radius: number): Unit | undefined;

  /**
   * Hears events in `seq` order, once the call or the ms that raised them has resolved. A handler may call
   * any method but `step`. Returns the function that unsubscribes.
   */
  on<T extends keyof CombatEvents>(type: T, handler: (event: CombatEvents<A, S>[T]) => void): () => void;
  on(type: "*", handler: (event: CombatEvent<A, S>) => void): () => void;
}
