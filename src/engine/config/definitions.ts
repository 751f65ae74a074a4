import type { Targets } from "../../shared/sides.ts";

/**
 * When melee damage is applied, and what becomes of it if the attacker dies or is removed in the windup.
 *
 * - `flush`: at the hit frame, or at once on the attacker's death.
 * - `cancel`: at the hit frame, unless the attacker is dead by then.
 * - `delayed`: at the hit frame, whatever became of the attacker.
 * - `immediate`: when the swing starts. Views still show it at the hit frame.
 */
export type MeleePolicy = "flush" | "cancel" | "delayed" | "immediate";

/** HP for each hit, taken or given. */
type Amount =
  { readonly damage: number; readonly heal?: never } | { readonly heal: number; readonly damage?: never };

interface AttackBase<S extends string> {
  /** World units, from edge to edge. */
  readonly range: number;
  /** The time to the hit frame. An ascending array is a combo or a burst. */
  readonly windupMs: number | readonly number[];
  /** Runs from the start of the swing, and is never refunded. */
  readonly cooldownMs: number;
  /** How long the unit stays busy after its last hit frame. Default: 0. */
  readonly recoveryMs?: number;
  /** How far back an order may start it. Default: the `maxBackdateMs` option. */
  readonly maxBackdateMs?: number;
  /** A key of the target's `resist`. Default: "default". */
  readonly damageType?: string;
  /** From 0 to 1, rolled for each unit struck. Default: 0. */
  readonly critChance?: number;
  /** Default: 2. */
  readonly critMultiplier?: number;
  /** The fraction of the HP really taken that the attacker gains. Default: 0. */
  readonly lifesteal?: number;
  /** The statuses that each hit applies to a unit that survives it. */
  readonly applies?: readonly S[];
  /** Default: "enemies". The other two include the attacker. */
  readonly targets?: Targets;
}

interface Melee {
  readonly kind: "melee";
  /** Default: the `meleePolicy` option. */
  readonly policy?: MeleePolicy;
  /** How far beyond `range` the target may be at the hit frame. Default: half the range. An arc has none. */
  readonly leeway?: number;
  /** Strike every unit in range whose centre is in this arc. Its aim is fixed when the swing starts. */
  readonly arcDegrees?: number;
}

interface Flying {
  readonly motion: "homing" | "straight" | "lob";
  /** World units a second. */
  readonly speed: number;
}

/** Hitscan: a straight projectile that takes no time. */
interface Instant {
  readonly motion: "instant";
  readonly speed?: never;
}

interface Ranged {
  readonly kind: "ranged";
  /** Who finds the hits of a homing or straight projectile. Default: "server". */
  readonly authority?: "server" | "client";
  readonly projectile: (Flying | Instant) & {
    /** The muzzle: how far along its aim it starts, though never beyond a wall. Default: 0. */
    readonly offset?: number;
    /** Default: 0. */
    readonly radius?: number;
    /** Not for a lob. Default for a homing projectile: three times the time to fly `range`. */
    readonly lifetimeMs?: number;
    /** How many units a straight projectile passes through before the one that stops it. Default: 0. */
    readonly pierce?: number;
    /** Default: 1. */
    readonly count?: number;
    /** The angle between the first and the last of a fan. At 360 they form an even ring. Default: 0. */
    readonly spreadDegrees?: number;
    /** `falloff` is the fraction of the amount that is lost at the rim. Default: 0. */
    readonly splash?: { readonly radius: number; readonly falloff?: number };
  };
}

/** An attack, as plain data. `S` is the names of the statuses. */
export type AttackDefinition<S extends string = string> = AttackBase<S> & Amount & (Melee | Ranged);

/** A status, as plain data. Amounts and shields add up with each stack, and speeds multiply. */
export interface StatusDefinition {
  readonly durationMs: number;
  /** Applying it again restarts its time (the default), also adds a stack, or does nothing. */
  readonly stacking?: "refresh" | "stack" | "ignore";
  /** Only with `stacking: "stack"`. Default: no limit. */
  readonly maxStacks?: number;
  /** The time between ticks of `damage` or `heal`. The first comes this long after it is applied. */
  readonly everyMs?: number;
  readonly damage?: number;
  readonly heal?: number;
  /** Of its `damage`. Default: "default". */
  readonly damageType?: string;
  /** Cancels the windup and refuses orders. */
  readonly stun?: boolean;
  /** Turns all damage into a `miss`. */
  readonly invulnerable?: boolean;
  /** The damage that it absorbs. A status that is only a shield ends when that is used up. */
  readonly shield?: number;
  /** Multiplies `unit.attackSpeed`, without writing it. */
  readonly attackSpeed?: number;
  /** Multiplies into `unit.moveSpeed`. */
  readonly moveSpeed?: number;
}
