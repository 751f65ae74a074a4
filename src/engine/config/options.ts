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

/** What `stats` may override for one swing and its projectiles. */
export interface AttackStats {
  /** For an attack that heals, it stands for `heal` if that is not given. */
  readonly damage?: AmountDefinition;
  /** Ignored unless the attack heals. */
  readonly heal?: AmountDefinition;
  readonly range?: number;
  readonly windupMs?: number | readonly number[];
  readonly cooldownMs?: number;
  /** Any of its projectile's fields but `motion`. */
  readonly projectile?: ProjectileNumbersDefinition & { readonly speed?: number };
}

/** What `formula` is told about one hit. */
export interface FormulaInput<A extends string = string, S extends string = string, U = Unit, D = unknown> {
  /** A removed source is its last instance. */
  readonly source?: U;
  readonly target: U;
  readonly attack?: A;
  readonly status?: S;
  /** The index of its hit frame, and the id of its projectile. */
  readonly hit?: number;
  readonly projectile?: number;
  /** The attack's `data`. */
  readonly data?: D;
  readonly damageType: string;
  /** After crit, multipliers, guard and resistance; not yet rounded. */
  readonly amount: number;
  readonly crit: boolean;
  /** A seeded number from 0 up to 1. */
  readonly random: () => number;
}

/** Bounds that stop a runaway. */
export interface Limits {
  /** Beyond it, `spawn` throws. Default: 20,000. */
  readonly units?: number;
  /** Beyond it, ranged orders are refused as `limit`. Default: 20,000. */
  readonly projectiles?: number;
  /** Beyond it, an attack leaves a `miss` as `limit` in place of its zone. Default: 2,000. */
  readonly zones?: number;
  /** The most that the `data` of an `announce` may be, as JSON. Default: 4,096. */
  readonly announceBytes?: number;
  /** Events that handlers may raise within one ms; beyond it, their calls throw. Default: 10,000. */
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
  /** The game's subclass of `Unit`. `spawn` makes one, and hooks and queries are typed with it. */
  readonly unit?: new () => U;
  /** With "carry", the default, a unit keeps the fractions that it is dealt until they add up to a whole HP. */
  readonly rounding?: "nearest" | "carry";
  /** With "game", a push only raises its event, for a physics engine to act on. Default: "plugin". */
  readonly pushes?: "plugin" | "game";
  /** Default: "flush". */
  readonly meleePolicy?: MeleePolicy;
  /**
   * Lag compensation: how far back an order with `at` may start its swing, up to 5,000. Default: 300, which covers a
   * mobile link. An attack's own `maxBackdateMs` overrides it.
   */
  readonly maxBackdateMs?: number;
  /** For crits and `random()`. Default: random for each room, and 0 for a bare engine. */
  readonly seed?: number;
  /** Levels and items. Asked before each swing. */
  readonly stats?: (input: {
    unit: NoInfer<U>;
    attack: NoInfer<A>;
    data?: NoInfer<DataOf<D>>;
    random: () => number;
  }) => AttackStats | undefined;
  /** `true`, or a reason. The last check before every swing. It must not spend: pay in a `swing` handler. */
  readonly canAttack?: (input: {
    unit: NoInfer<U>;
    attack: NoInfer<A>;
    data?: NoInfer<DataOf<D>>;
    target?: NoInfer<U>;
    point?: Point;
    angle?: number;
  }) => true | string;
  /** The last word on damage before shields: an amount, or a miss. Healing does not pass through it. */
  readonly formula?: (
    input: FormulaInput<NoInfer<A>, NoInfer<S>, NoInfer<U>, NoInfer<DataOf<D>>>,
  ) => number | { readonly miss: string };
  /** Whether attacker `a` is hostile to another unit `b`. Default: their teams differ, or they have none. */
  readonly hostile?: (a: NoInfer<U>, b: NoInfer<U>) => boolean;
  /**
   * The game's walls: the fraction of the segment at which it is blocked, or nothing if it is clear. `at` is the combat
   * time being judged, for a game with doors. It is in the past for a backdated hit.
   */
  readonly raycast?: (from: Point, to: Point, at: number) => number | null | undefined;
  /** Default: the Colyseus logger for the plugin; for a bare engine, a throw at the end of the call. */
  readonly onError?: (error: Error) => void;
  readonly limits?: Limits;
}
