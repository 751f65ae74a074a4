import type { Unit } from "../../schema/index.ts";
import type { DataOf, InferDefinitions } from "../../shared/attack-data.ts";
import type { Point } from "../../shared/geometry.ts";
import type {
  AmountDefinition,
  AttackDefinition,
  MeleePolicy,
  ProjectileNumbersDefinition,
  StatusDefinition,
} from "./definitions.ts";

/** The numbers that the `stats` hook may override, for one swing and its projectiles. */
export interface AttackStats {
  /** Replaces the attack's amount. For an attack that heals, it is used only if `heal` is not given. */
  readonly damage?: AmountDefinition;
  /** Ignored unless the attack heals. */
  readonly heal?: AmountDefinition;
  readonly range?: number;
  readonly windupMs?: number | readonly number[];
  readonly cooldownMs?: number;
  /** Any field of the attack's `projectile` except `motion`. */
  readonly projectile?: ProjectileNumbersDefinition & { readonly speed?: number };
}

/** What `formula` is told about one hit. */
export interface FormulaInput<A extends string = string, S extends string = string, U = Unit, D = unknown> {
  /** The unit that dealt the hit. If it has been removed, this is the instance that it last had. */
  readonly source?: U;
  readonly target: U;
  readonly attack?: A;
  readonly status?: S;
  /** The index of the hit frame that dealt the hit. */
  readonly hit?: number;
  /** The id of the projectile that dealt the hit. */
  readonly projectile?: number;
  /** The attack's `data`. */
  readonly data?: D;
  readonly damageType: string;
  /** The damage after crit, multipliers, guard and resistance. It has not been rounded yet. */
  readonly amount: number;
  readonly crit: boolean;
  /** Returns a seeded random number from 0 up to, but not including, 1. */
  readonly random: () => number;
}

/** Limits that keep a bug or a flood of orders from growing a fight without bound. */
export interface Limits {
  /** The most units in the fight. Beyond this, `spawn` throws. Default: 20,000. */
  readonly units?: number;
  /** The most projectiles in flight. Beyond this, ranged orders are refused as `limit`. Default: 20,000. */
  readonly projectiles?: number;
  /**
   * The most zones. Beyond this, an attack raises a `miss` with the reason `limit` and leaves no zone. Default: 2,000.
   */
  readonly zones?: number;
  /** The most bytes of JSON in the `data` of one `announce`. Default: 4,096. */
  readonly announceBytes?: number;
  /** The most events that handlers may raise within one ms. Beyond this, their calls throw. Default: 10,000. */
  readonly handlerEvents?: number;
}

/**
 * The rules of a fight. The names of the attacks and statuses (`A`, `S`), the class of the units (`U`) and the type of
 * the attacks' `data` (from `D`) are inferred.
 *
 * Hooks may query the fight but not act on it. One that throws or returns nonsense goes to `onError`, and
 * the fight goes on as if it were absent, except that `canAttack` then refuses.
 */
export interface CombatOptions<
  A extends string = string,
  S extends string = string,
  U extends Unit = Unit,
  D = unknown,
> {
  readonly attacks: Readonly<Record<A, AttackDefinition<NoInfer<S>, NoInfer<DataOf<D>>>>> &
    InferDefinitions<D>;
  readonly statuses?: Readonly<Record<S, StatusDefinition<NoInfer<S>>>>;
  /** The game's subclass of `Unit`. `spawn` creates instances of it, and hooks and queries are typed with it. */
  readonly unit?: new () => U;
  /**
   * How a fractional amount becomes whole HP. With "carry", the default, each unit keeps the fractions until they add
   * up to a whole HP. With "nearest", each amount is rounded.
   */
  readonly rounding?: "nearest" | "carry";
  /**
   * Who moves a unit that dashes or is knocked back. With "game", a push only raises its event, for a physics engine to
   * act on. Default: "plugin".
   */
  readonly pushes?: "plugin" | "game";
  /** The `policy` of the melee attacks that do not give their own. Default: "flush". */
  readonly meleePolicy?: MeleePolicy;
  /**
   * Lag compensation: how far back an order with `at` may start its swing, up to 5,000. Default: 300, which covers a
   * mobile link. An attack's own `maxBackdateMs` overrides it.
   */
  readonly maxBackdateMs?: number;
  /** The seed of crits, rolls and the hooks' `random()`. Default: random for each room, and 0 for a bare engine. */
  readonly seed?: number;
  /** Changes an attack's numbers for one unit, as levels and items do. It is called before each swing. */
  readonly stats?: (input: {
    unit: NoInfer<U>;
    attack: NoInfer<A>;
    data?: NoInfer<DataOf<D>>;
    random: () => number;
  }) => AttackStats | undefined;
  /**
   * The last check before every swing. Return `true` to allow the swing, or a reason to refuse it. Do not spend mana or
   * the like here: pay in a `swing` handler.
   */
  readonly canAttack?: (input: {
    unit: NoInfer<U>;
    attack: NoInfer<A>;
    data?: NoInfer<DataOf<D>>;
    target?: NoInfer<U>;
    point?: Point;
    angle?: number;
  }) => true | string;
  /** Returns the final damage of a hit, before shields, or turns the hit into a miss. It is not called for healing. */
  readonly formula?: (
    input: FormulaInput<NoInfer<A>, NoInfer<S>, NoInfer<U>, NoInfer<DataOf<D>>>,
  ) => number | { readonly miss: string };
  /** Whether attacker `a` is hostile to another unit `b`. Default: their teams differ, or they have none. */
  readonly hostile?: (a: NoInfer<U>, b: NoInfer<U>) => boolean;
  /**
   * The game's walls. Return the fraction of the segment at which a wall blocks it, or nothing if it is clear. `at` is
   * the combat time that is being judged, which matters to a game with doors. For a backdated hit, that time is in the
   * past.
   */
  readonly raycast?: (from: Point, to: Point, at: number) => number | null | undefined;
  /**
   * Receives the errors of hooks and handlers, and reports of bad writes to units. By default the plugin logs them with
   * the Colyseus logger, and a bare engine throws them at the end of the call.
   */
  readonly onError?: (error: Error) => void;
  readonly limits?: Limits;
}
