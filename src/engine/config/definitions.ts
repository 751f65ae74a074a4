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

/** A fixed number, or a seeded random roll between `min` and `max`. */
export type Roll = number | { readonly min: number; readonly max: number };

/** The HP that each hit takes or gives. An array has one amount for each hit frame. */
export type AmountDefinition = Roll | readonly Roll[];

/** An attack has `damage`, `heal` or neither. With neither, its hits raise a `hit` event. */
type Amount<T> =
  { readonly damage?: T; readonly heal?: never } | { readonly heal?: T; readonly damage?: never };

type Reach =
  | {
      /** Whom the attack can strike. "allies" and "all" include the attacker. Default: "enemies". */
      readonly targets?: Targets;
      /** How far the attack reaches, in world units, from the attacker's edge to the target's edge. */
      readonly range: number;
      /** An order is refused as `too-close` if its target unit or point is nearer than this. */
      readonly minRange?: number;
    }
  | {
      /**
       * The attack acts on the attacker and needs no aim. If the order has an aim, that only sets the direction of a
       * dash or a guard.
       */
      readonly targets: "self";
      readonly range?: number;
      readonly minRange?: never;
    };

interface Push {
  /** How far the unit is moved, in world units. A negative distance moves it the opposite way, so a knockback pulls. */
  readonly distance: number;
  readonly durationMs: number;
}

type ZoneDefinition<S extends string> = Amount<Roll> & {
  readonly radius: number;
  readonly durationMs: number;
  /**
   * The time between the zone's ticks. The first tick comes this long after the zone appears, and none comes after
   * `durationMs`. Required if the zone acts on ticks.
   */
  readonly everyMs?: number;
  /**
   * With "enter", the zone has no ticks, and acts on each unit as it enters, however fast it moves. Default: "tick".
   */
  readonly trigger?: "tick" | "enter";
  /** The zone ends after this many hits in all. */
  readonly maxHits?: number;
  /** Hostile projectiles stop at the zone's edge. A lob passes over it. */
  readonly blocksProjectiles?: boolean;
  /**
   * Under fog, only the caster's side is told of the zone, or of the `point` of its cast, until the zone first acts.
   */
  readonly hidden?: boolean;
  readonly damageType?: string;
  readonly applies?: readonly S[];
  /**
   * Whom the zone acts on. Default: "allies" if it heals. Otherwise the attack's `targets`, except that "self" becomes
   * "enemies", and so does "allies" if the zone deals damage.
   */
  readonly targets?: Targets;
  /**
   * Makes the zone an aura that moves with the unit that was struck. The aura ends early if that unit dies or is
   * removed, or if the same source casts it on that unit again.
   */
  readonly follows?: boolean;
};

interface AttackBase<S extends string, D> {
  /**
   * The time from the start of the swing to its hit frame. An ascending array gives several hit frames: a combo or a
   * burst.
   */
  readonly windupMs: number | readonly number[];
  /**
   * The time until the attack can be used again. It runs from the start of the swing, even if the swing is cancelled.
   */
  readonly cooldownMs: number;
  /** How long the unit stays busy after its last hit frame. Default: 0. */
  readonly recoveryMs?: number;
  /** Lag compensation: how far in the past an order may start this attack. Default: the `maxBackdateMs` option. */
  readonly maxBackdateMs?: number;
  /** Selects the entry of the target's `resist` that applies. Default: "default". */
  readonly damageType?: string;
  /** The chance of a critical hit, from 0 to 1. It is rolled for each unit struck. Default: 0. */
  readonly critChance?: number;
  /** What a critical hit multiplies the amount by. Default: 2. */
  readonly critMultiplier?: number;
  /** The attacker is healed by this fraction of the HP that the target really lost. Default: 0. */
  readonly lifesteal?: number;
  /**
   * The statuses that each hit applies to a unit that survives it. An array of arrays has one list for each hit frame.
   */
  readonly applies?: readonly S[] | readonly (readonly S[])[];
  /** Each hit first removes the statuses that have any of these tags. */
  readonly clears?: readonly string[];
  /** A status can disable this attack by listing one of these tags in its `blocks`. The attack's name is a tag too. */
  readonly tags?: readonly string[];
  /** The attack can be started while the unit is stunned, and a stun does not cancel it. */
  readonly whileStunned?: boolean;
  /** Starting this attack puts every attack of the same `group` on cooldown for `ms`. */
  readonly sharedCooldown?: { readonly group: string; readonly ms: number };
  /**
   * A combo: ordering this attack again starts `followUp.attack` instead. The combo stays open until `withinMs` after
   * the swing and the cooldowns of both attacks have ended.
   */
  readonly followUp?: { readonly attack: string; readonly withinMs: number };
  /** One swing strikes each unit at most once, across all of its hit frames and projectiles. */
  readonly oncePerUnit?: boolean;
  /** This attack may start during the recovery of another attack's swing. */
  readonly cancelsRecovery?: boolean;
  /**
   * Lets a client change the aim during the windup, with `aim`. A charge or a channel can always be turned. Default:
   * false.
   */
  readonly turnable?: boolean;
  /**
   * Makes the attack a channel. It has a hit frame at `windupMs` and then every `everyMs`, until `durationMs` has
   * passed since the first or it is released.
   */
  readonly channel?: { readonly everyMs: number; readonly durationMs: number };
  /**
   * Makes the attack a charge. After the windup, its hit frame waits for `release`. Its multipliers grow evenly from 1
   * to their full values over `maxMs`.
   */
  readonly charge?: {
    readonly maxMs: number;
    /** What a full charge multiplies `damage` or `heal` by. Default: 1. */
    readonly damage?: number;
    /** What a full charge multiplies the projectile's speed by. Default: 1. */
    readonly speed?: number;
    /** The charge is released automatically after it has been held this long. Default: 10,000. */
    readonly holdMs?: number;
  };
  /**
   * A magazine of `size` rounds, which reloads when it is empty or when `reload` is called. With `reload: "each"`, the
   * rounds are charges that come back one at a time.
   */
  readonly ammo?: { readonly size: number; readonly reloadMs: number; readonly reload?: "all" | "each" };
  /**
   * Pushes the attacker in the direction of its aim, from the start of the swing. The order is refused as `rooted`
   * while the unit's `moveSpeed` is 0.
   */
  readonly dash?: Push & {
    /** If the dash is aimed at a point, it stops there. */
    readonly stopsAtPoint?: boolean;
  };
  /**
   * Pushes the unit that is struck away from the blow, once for each hit frame. An array has one entry for each hit
   * frame.
   */
  readonly knockback?: Push | readonly (Push | null)[];
  /** An area that is left where the attack lands. It stays even if its source dies or is removed. */
  readonly zone?: ZoneDefinition<S>;
  /** Any data of the game's own, such as a mana cost. It is passed to the hooks. */
  readonly data?: D;
}

interface Melee {
  readonly kind: "melee";
  /**
   * When the damage is applied, and what happens if the attacker dies in the windup. Default: the `meleePolicy` option.
   */
  readonly policy?: MeleePolicy;
  /** How far beyond `range` the target may be at the hit frame. An arc has no leeway. Default: half the range. */
  readonly leeway?: number;
  /**
   * Strikes every unit that is in range and within an arc of this width. The arc does not follow a target: only `aim`
   * turns it.
   */
  readonly arcDegrees?: number;
  /** With "body", the default, the arc strikes every unit that it overlaps. With "centre", only those whose centre is in it. */
  readonly arcHits?: "centre" | "body";
}

/** A cast acts directly on its target or its point at the hit frame, with no blow or projectile. */
interface Cast {
  readonly kind: "cast";
}

interface Flying {
  readonly motion: "homing" | "straight" | "lob";
  /** The speed, in world units per second. */
  readonly speed: number;
}

/** Hitscan: a straight projectile that takes no time. */
interface Instant {
  readonly motion: "instant";
  readonly speed?: never;
}

interface Ranged {
  readonly kind: "ranged";
  /**
   * Whether the server or the shooter's client detects the hits of a homing or straight projectile. Default: "server".
   */
  readonly authority?: "server" | "client";
  /**
   * With `authority: "client"`, what happens to a hit that the client never reports. With "fly" the server deals it,
   * and with "miss" it is lost. By default the server deals it only if the shooter's view could not watch it, because
   * of a hidden tab, a lost connection or fog.
   */
  readonly onUnconfirmed?: "miss" | "fly";
  readonly projectile: (Flying | Instant) & ProjectileNumbersDefinition;
}

export interface ProjectileNumbersDefinition {
  /** The muzzle: how far from the shooter's centre the projectile starts, though never beyond a wall. Default: 0. */
  readonly offset?: number;
  /** The projectile's own radius, in world units. Default: 0. */
  readonly radius?: number;
  /**
   * The longest that the projectile flies. A lob or an instant projectile cannot have one. Default for a homing
   * projectile: three times as long as it takes to fly `range`.
   */
  readonly lifetimeMs?: number;
  /** How many units a straight or instant projectile passes through before the one that stops it. Default: 0. */
  readonly pierce?: number;
  /** How many projectiles each hit frame launches. Default: 1. */
  readonly count?: number;
  /** The angle between the first and the last projectile of a fan. At 360 they form an even ring. Default: 0. */
  readonly spreadDegrees?: number;
  /** Turns each projectile by a seeded random angle, of up to half of this to either side. Default: 0. */
  readonly inaccuracyDegrees?: number;
  /**
   * Also strikes the units within `radius` of the impact. `falloff` is the fraction of the amount that is lost at the
   * rim, and is 0 by default.
   */
  readonly splash?: { readonly radius: number; readonly falloff?: number };
  /** As the distance flown goes from `from` to `to`, the amount fades evenly to `share` of its full value. */
  readonly falloff?: { readonly from: number; readonly to: number; readonly share: number };
  /** How many times the projectile bounces off walls. Default: 0. */
  readonly bounces?: number;
  /** A boomerang: instead of landing, the projectile flies back to its source, and may strike each unit once more. */
  readonly returns?: boolean;
  /**
   * After a hit, the projectile jumps to the nearest unit that is within `range`, is not behind a wall and has not been
   * struck yet, up to `count` times. Each jump loses the fraction `falloff` of the amount.
   */
  readonly chain?: { readonly count: number; readonly range: number; readonly falloff?: number };
}

/** An attack, as plain data. `S` is the names of the statuses, and `D` the type of its `data`. */
export type AttackDefinition<S extends string = string, D = unknown> = AttackBase<S, D> &
  Reach &
  Amount<AmountDefinition> &
  (Melee | Ranged | Cast);

/** A status, as plain data. Amounts and shields add up with each stack, and speeds multiply. */
export interface StatusDefinition<S extends string = string> {
  /** How long the status lasts. With Infinity, it lasts until it is cleared. */
  readonly durationMs: number;
  /**
   * What a second application does: "refresh" (the default) renews the duration, "stack" also adds a stack, and
   * "ignore" does nothing. A renewal never shortens the status.
   */
  readonly stacking?: "refresh" | "stack" | "ignore";
  /** The most stacks that a unit can have. It needs `stacking: "stack"`. Default: no limit. */
  readonly maxStacks?: number;
  /** The time between ticks of `damage` or `heal`. The first tick comes this long after the status is applied. */
  readonly everyMs?: number;
  readonly damage?: Roll;
  readonly heal?: Roll;
  /** The damage type of the ticks. Default: "default". */
  readonly damageType?: string;
  /** A stun cancels the unit's windup, refuses its orders, suspends its guards and ends its dash. */
  readonly stun?: boolean;
  /** Turns all damage to the unit into a `miss`. Use it for i-frames. */
  readonly invulnerable?: boolean;
  /** Projectiles pass through the unit. */
  readonly intangible?: boolean;
  /** Blocks or parries the hits that come from an arc around the direction in which the unit last aimed. */
  readonly guard?: {
    /** The width of the arc that is guarded. Default: 360. */
    readonly arcDegrees?: number;
    /**
     * The fraction of the damage that the guard removes. At 1, the default, the hit's statuses and knockback are
     * blocked too.
     */
    readonly reduction?: number;
    /**
     * For this long after the guard is raised, a hit is a `miss` with the reason `parried`. Renewing the status does
     * not restart this time. Default: 0.
     */
    readonly parryMs?: number;
    /** The statuses that are applied to a melee attacker whose blow is parried. */
    readonly punishes?: readonly S[];
    /** A projectile that is parried or blocked flies back at its shooter, and becomes the guarding unit's shot. */
    readonly reflects?: boolean;
  };
  /**
   * By damage type, the fraction of the damage that the status removes. It applies to what the unit's own `resist` has
   * left.
   */
  readonly resist?: Readonly<Record<string, number>>;
  /** Multiplies the damage of the attacks that the unit starts. */
  readonly damageDealt?: number;
  /**
   * The tags by which `immuneTo` and `clears` select this status. Its name is a tag too, and so is "stun" if it stuns.
   */
  readonly tags?: readonly string[];
  /** While this status lasts, no status with any of these tags can be applied. The tag "push" stands for knockback. */
  readonly immuneTo?: readonly string[];
  /** Attacks with any of these tags are refused as `disabled`, and their windups are cancelled. */
  readonly blocks?: readonly string[];
  /** How much damage the status absorbs. A status that is only a shield ends when the shield is used up. */
  readonly shield?: number;
  /** Multiplies the unit's attack speed. The field `unit.attackSpeed` itself does not change. */
  readonly attackSpeed?: number;
  /** Multiplies the unit's base `moveSpeed`. At 0 the unit cannot dash. Default: 0 for a stun, and otherwise 1. */
  readonly moveSpeed?: number;
}
