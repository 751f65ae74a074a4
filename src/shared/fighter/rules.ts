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
  /** By hit frame, as `ofFrame` reads it. */
  readonly applies: readonly (readonly string[])[];
  /** Its own name is among them. */
  readonly tags: readonly string[];
  readonly clears?: readonly string[];
  readonly whileStunned?: boolean;
  readonly oncePerUnit?: boolean;
  readonly sharedCooldown?: { readonly group: string; readonly ms: number };
  readonly followUp?: { readonly attack: string; readonly withinMs: number };
  readonly ammo?: AmmoRule;
  readonly dash?: { readonly distance: number; readonly durationMs: number; readonly stopsAtPoint?: boolean };
}

export interface StatusRules {
  readonly name: string;
  readonly durationMs: number;
  readonly stacking: "refresh" | "stack" | "ignore";
  readonly maxStacks?: number;
  /** Its own name is among them, and "stun" if it stuns. */
  readonly tags: readonly string[];
  readonly immuneTo: readonly string[];
  readonly blocks: readonly string[];
  readonly stun: boolean;
  readonly attackSpeed: number;
  readonly moveSpeed: number;
  readonly guard?: GuardRules;
}

/** Whether the attack is a channel or a charge, which goes on until its time is up or it is released. */
export function waitsForRelease({ channel, charge }: Pick<Durations, "channel" | "charge">): boolean {
  return channel !== undefined || charge !== undefined;
}

export function hasAnyTag(
  { tags }: { readonly tags: readonly string[] },
  wanted: readonly string[] = [],
): boolean {
  return wanted.some((tag) => tags.includes(tag));
}

/** The attacks of these names, and the follow-ups that they lead to. */
export function withFollowUps<Rules extends AttackRules>(
  names: Iterable<string>,
  attacks: ReadonlyMap<string, Rules>,
): Rules[] {
  const found = new Set<Rules>();
  for (const name of names)
    for (
      let next = attacks.get(name);
      next && !found.has(next);
      next = next.followUp && attacks.get(next.followUp.attack)
    )
      found.add(next);
  return Array.from(found);
}
