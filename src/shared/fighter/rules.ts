import type { GuardRules } from "../defence.ts";
import type { Targets } from "../sides.ts";
import type { AmmoRule } from "./ammo.ts";
import type { Durations } from "./timing.ts";

// What a fighter needs to know of the game's definitions. The server's compiled ones and a view's copies both fit.

/** The ways in which an attack can be aimed, besides at another unit. */
export interface AimRules {
  /** At a point, or in a direction. */
  readonly point: boolean;
  /** At the attacker itself. */
  readonly self: boolean;
  /** At nothing. */
  readonly none: boolean;
  /** A wall between the attacker and its target refuses the order. */
  readonly needsSight: boolean;
}

export interface AttackRules extends Durations {
  readonly name: string;
  readonly kind: "melee" | "ranged" | "cast";
  readonly aim: AimRules;
  readonly targets: Targets | "self";
  readonly range: number;
  readonly minRange?: number;
  readonly arcDegrees?: number;
  readonly cancelsRecovery: boolean;
  readonly turnable: boolean;
  readonly maxBackdateMs: number;
  /** It can give its own unit a status that is invulnerable, intangible or a guard. */
  readonly isDefence: boolean;
  /** With "immediate", every hit frame is dealt when the swing starts. */
  readonly policy: string;
  readonly applies: readonly string[];
  readonly ammo?: AmmoRule;
  readonly dash?: { readonly distance: number; readonly durationMs: number };
}

export interface StatusRules {
  readonly name: string;
  readonly durationMs: number;
  readonly stacking: "refresh" | "stack" | "ignore";
  readonly maxStacks?: number;
  readonly immuneTo: readonly string[];
  readonly stun: boolean;
  readonly attackSpeed: number;
  readonly moveSpeed: number;
  readonly guard?: GuardRules;
}

/** Whether the attack is a channel or a charge, which goes on until its time is up or it is released. */
export function waitsForRelease({ channel, charge }: Pick<Durations, "channel" | "charge">): boolean {
  return channel !== undefined || charge !== undefined;
}
