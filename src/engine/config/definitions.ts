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

/** A number, or a seeded roll between two. */
export type Roll = number | { readonly min: number; readonly max: number };

/** HP for each hit. An array has one amount for each hit frame. */
export type AmountDefinition = Roll | readonly Roll[];

/** HP taken or given. With neither, a hit raises `hit`. */
type Amount<T> =
  { readonly damage?: T; readonly heal?: never } | { readonly heal?: T; readonly damage?: never };

type Reach =
  | {
      /** Default: "enemies". "allies" and "all" include the attacker. */
      readonly targets?: Targets;
      /** World units, from edge to edge. */
      readonly range: number;
      /** An aim at a unit or a point that is nearer is refused as `too-close`. */
      readonly minRange?: number;
    }
  | {
      /** It acts on the attacker, and needs no aim. One that it is given is a direction, for a dash or a guard. */
      readonly targets: "self";
      readonly range?: number;
      readonly minRange?: never;
    };

interface Push {
  /** World units. A negative distance pulls. */
  readonly distance: number;
  readonly durationMs: number;
}

type ZoneDefinition<S extends string> = Amount<Roll> & {
  readonly radius: number;
  readonly durationMs: number;
  /** It first acts this long after it is left, and last at `durationMs`. Needed if it acts on ticks. */
  readonly everyMs?: number;
  /** With "enter", it acts on a unit as that enters, however fast, and has no ticks. Default: "tick". */
  readonly trigger?: "tick" | "enter";
  /** It ends once it has acted on a unit this many times. */
  readonly maxHits?: number;
  /** Hostile projectiles end at its edge. A lob passes over. */
  readonly blocksProjectiles?: boolean;
  /** Under fog, only its own side is told of it, or of its cast's `point`, until it acts. */
  readonly hidden?: boolean;
  readonly damageType?: string;
  readonly applies?: readonly S[];
  /** Default: "allies" if it heals, and otherwise "enemies", or "all" if its attack has that. */
  readonly targets?: Targets;
  /** It stays on the unit struck, until that dies or leaves, or the source casts it there again: an aura. */
  readonly follows?: boolean;
};

interface AttackBase<S extends string, D> {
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
  /** The statuses that each hit applies to a unit that survives it; or a list of them for each hit frame. */
  readonly applies?: readonly S[] | readonly (readonly S[])[];
  /** Each hit first removes the statuses that have any of these tags. */
  readonly clears?: readonly string[];
  /** For a status's `blocks` to match. Its own name is a tag too. */
  readonly tags?: readonly string[];
  /** A stun neither refuses nor cancels it. */
  readonly whileStunned?: boolean;
  /** Starting it holds every attack of the group for `ms`. */
  readonly sharedCooldown?: { readonly group: string; readonly ms: number };
  /** Ordering this attack again, within `withinMs` of its swing's end or of being ready, starts that one instead. */
  readonly followUp?: { readonly attack: string; readonly withinMs: number };
  /** One swing strikes each unit once, over all of its hit frames and projectiles. */
  readonly oncePerUnit?: boolean;
  /** It may start during the recovery of another attack's swing. */
  readonly cancelsRecovery?: boolean;
  /** A client may turn its windup with `aim`. It may always turn a charge or a channel. Default: false. */
  readonly turnable?: boolean;
  /** Hit frames at `windupMs` and every `everyMs`, while less than `durationMs` has passed since the first. */
  readonly channel?: { readonly everyMs: number; readonly durationMs: number };
  /** After the windup, the hit frame waits for `release`. The multipliers grow evenly from 1 over `maxMs`. */
  readonly charge?: {
    readonly maxMs: number;
    /** Of `damage` or `heal`, and of the projectile's speed, at a full charge. Default: 1. */
    readonly damage?: number;
    readonly speed?: number;
    /** It strikes by itself after waiting this long. Default: 10,000. */
    readonly holdMs?: number;
  };
  /** A magazine that reloads when it is empty or on `reload`; or, with "each", charges that return one by one. */
  readonly ammo?: { readonly size: number; readonly reloadMs: number; readonly reload?: "all" | "each" };
  /** Pushes the attacker along its aim, from the start of the swing. It is refused as `rooted` at a `moveSpeed` of 0. */
  readonly dash?: Push & {
    /** Aimed at a point, it goes no further than that. */
    readonly stopsAtPoint?: boolean;
  };
  /** Pushes the unit struck away from the blow, once for each hit frame. An array has an entry for each. */
  readonly knockback?: Push | readonly (Push | null)[];
  /** Left where the attack lands. It outlives its source. */
  readonly zone?: ZoneDefinition<S>;
  /** The game's own, such as a mana cost. Hooks are given it. */
  readonly data?: D;
}

interface Melee {
  readonly kind: "melee";
  /** Default: the `meleePolicy` option. */
  readonly policy?: MeleePolicy;
  /** How far beyond `range` the target may be at the hit frame. Default: half the range. An arc has none. */
  readonly leeway?: number;
  /** Strike every unit in range that is in this arc. It keeps its aim, unless `aim` turns it. */
  readonly arcDegrees?: number;
  /** With "body", the default, the arc strikes every unit that it overlaps. With "centre", only those whose centre is in it. */
  readonly arcHits?: "centre" | "body";
}

/** At the hit frame it acts on its target or its point, with no blow or projectile. */
interface Cast {
  readonly kind: "cast";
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
  /**
   * What becomes of a client-confirmed hit that nobody claims. With "fly" the server deals it, and with "miss" it is lost.
   * By default the server deals it only if the shooter's view could not watch: a hidden tab, a lost connection or fog.
   */
  readonly onUnconfirmed?: "miss" | "fly";
  readonly projectile: (Flying | Instant) & ProjectileNumbersDefinition;
}

export interface ProjectileNumbersDefinition {
  /** The muzzle: how far along its aim it starts, though never beyond a wall. Default: 0. */
  readonly offset?: number;
  /** Default: 0. */
  readonly radius?: number;
  /** Not for a lob. Default for a homing projectile: three times the time to fly `range`. */
  readonly lifetimeMs?: number;
  /** How many units a straight or instant projectile passes through before the one that stops it. Default: 0. */
  readonly pierce?: number;
  /** Default: 1. */
  readonly count?: number;
  /** The angle between the first and the last of a fan. At 360 they form an even ring. Default: 0. */
  readonly spreadDegrees?: number;
  /** A seeded random turn for each projectile, within this whole angle. Default: 0. */
  readonly inaccuracyDegrees?: number;
  /** `falloff` is the fraction of the amount that is lost at the rim. Default: 0. */
  readonly splash?: { readonly radius: number; readonly falloff?: number };
  /** The amount fades evenly to `share` of itself between two distances flown. */
  readonly falloff?: { readonly from: number; readonly to: number; readonly share: number };
  /** It is redirected off this many walls. Default: 0. */
  readonly bounces?: number;
  /** Where it would land, it is redirected to its source, and may strike each unit once more. */
  readonly returns?: boolean;
  /** After a hit it jumps to the nearest unit in `range` and sight that it has not struck, and loses `falloff`. */
  readonly chain?: { readonly count: number; readonly range: number; readonly falloff?: number };
}

/** An attack, as plain data. `S` is the names of the statuses, and `D` the type of its `data`. */
export type AttackDefinition<S extends string = string, D = unknown> = AttackBase<S, D> &
  Reach &
  Amount<AmountDefinition> &
  (Melee | Ranged | Cast);

/** A status, as plain data. Amounts and shields add up with each stack, and speeds multiply. */
export interface StatusDefinition<S extends string = string> {
  /** With Infinity, it lasts until it is cleared. */
  readonly durationMs: number;
  /** Applying it again renews it (the default), also adds a stack, or does nothing. Its end never comes forward. */
  readonly stacking?: "refresh" | "stack" | "ignore";
  /** Only with `stacking: "stack"`. Default: no limit. */
  readonly maxStacks?: number;
  /** The time between ticks of `damage` or `heal`. The first comes this long after it is applied. */
  readonly everyMs?: number;
  readonly damage?: Roll;
  readonly heal?: Roll;
  /** Of its `damage`. Default: "default". */
  readonly damageType?: string;
  /** Cancels the windup, refuses orders, suspends guards and ends a dash. */
  readonly stun?: boolean;
  /** Turns all damage into a `miss`. */
  readonly invulnerable?: boolean;
  /** Projectiles pass through the unit. */
  readonly intangible?: boolean;
  /** Meets the hits that come from an arc around the unit's latest aim. */
  readonly guard?: {
    /** Default: 360. */
    readonly arcDegrees?: number;
    /** The fraction of the damage that it removes. At 1, the default, the hit applies nothing either. */
    readonly reduction?: number;
    /** For this long after it is raised, but not after a renewal, a hit is a `miss` as `parried`. Default: 0. */
    readonly parryMs?: number;
    /** The statuses that a parried melee attacker gets. */
    readonly punishes?: readonly S[];
    /** A projectile that it parries or blocks is redirected at its shooter, as its own unit's. */
    readonly reflects?: boolean;
  };
  /** By damage type, the fraction that it removes of what the unit's own `resist` has left. */
  readonly resist?: Readonly<Record<string, number>>;
  /** Multiplies the damage of the attacks that the unit starts. */
  readonly damageDealt?: number;
  /** For `immuneTo` and `clears` to match. Its own name is a tag too, and so is "stun" if it stuns. */
  readonly tags?: readonly string[];
  /** The tags of the statuses that cannot be applied while it lasts. "push" stands for knockback. */
  readonly immuneTo?: readonly string[];
  /** Attacks with any of these tags are refused as `disabled`, and their windups are cancelled. */
  readonly blocks?: readonly string[];
  /** The damage that it absorbs. A status that is only a shield ends when that is used up. */
  readonly shield?: number;
  /** Multiplies `unit.attackSpeed`, without writing it. */
  readonly attackSpeed?: number;
  /** Multiplies the unit's base `moveSpeed`. At 0 the unit cannot dash. Default: 0 for a stun, and otherwise 1. */
  readonly moveSpeed?: number;
}
