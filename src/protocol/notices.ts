import type { AmmoRule } from "../shared/ammo.ts";
import type { CooldownState } from "../shared/cooldown.ts";
import type { ProjectileNumbers } from "../shared/launch.ts";
import type { AimRules } from "../shared/order-checks.ts";
import type { Arc } from "../shared/reach.ts";
import type { Targets } from "../shared/sides.ts";
import type { Durations } from "../shared/swing-timing.ts";
import type { AttackKindName } from "./events.ts";

// What one client is told about its own units, beside the events that everyone gets. Notices have no `seq` of their
// own and are not recorded. Later releases may add types and fields.

/** What a view needs to know of an attack to predict it. It has no amounts. */
export interface AttackInfo extends Durations {
  readonly name: string;
  readonly kind: AttackKindName;
  readonly aim: AimRules;
  readonly targets: Targets | "self";
  readonly cancelsRecovery: boolean;
  readonly turnable: boolean;
  readonly minRange?: number;
  readonly charge?: Durations["charge"] & { readonly speed: number };
  readonly ammo?: AmmoRule;
  readonly dash?: { readonly distance: number; readonly durationMs: number };
  readonly arcHits?: Arc["arcHits"];
  readonly range: number;
  readonly maxBackdateMs: number;
  readonly arcDegrees?: number;
  readonly authority?: "server" | "client";
  readonly projectile?: ProjectileNumbers & {
    readonly splashes: boolean;
    readonly inaccuracyDegrees: number;
  };
}

/** What a view needs to know of a status. */
export interface StatusInfo {
  readonly name: string;
  readonly stun: boolean;
  readonly attackSpeed: number;
  readonly moveSpeed: number;
  /** Absent when it lasts until it is cleared. */
  readonly durationMs?: number;
  readonly intangible: boolean;
  /** The width of its arc, if it is a guard. */
  readonly guardDegrees?: number;
}

/** The first notice of a subscription. */
export interface RulesNotice {
  readonly type: "rules";
  /** Those that the client's units have. */
  readonly attacks: readonly AttackInfo[];
  readonly statuses: readonly StatusInfo[];
  /** How early an order message may come and still be held. */
  readonly orderBufferMs: number;
  /** How old a hit the client may claim, in real ms. */
  readonly maxRewindMs: number;
  /** The server has a `stats` hook, so a swing's range and times may differ from its attack's. */
  readonly hasStats: boolean;
  /** The server has a `hostile` hook, so teams do not tell whom an attack may be aimed at. */
  readonly hasHostile: boolean;
  /** Who moves a pushed unit. */
  readonly pushes: "plugin" | "game";
}

/** Attacks that the client's units have gained, or whose definitions have changed. */
export interface AttacksNotice {
  readonly type: "attacks";
  readonly attacks: readonly AttackInfo[];
}

interface UnitNotice<Type extends string> {
  readonly type: Type;
  readonly unit: string;
  /** The combat time at which it took effect. For a backdated swing's cooldown, that is the swing's start. */
  readonly at: number;
  /** The `seq` of the latest event before it. */
  readonly after: number;
}

/**
 * A cooldown or a magazine has changed. A subscription begins with one for each attack that each of the client's units
 * has used, and so does a change of owner. An attack with none is ready.
 */
export interface CooldownNotice extends UnitNotice<"cooldown">, CooldownState {
  readonly attack: string;
  /** The swing that started it, if it has only just done so. */
  readonly swing?: number;
  /** With a `stats` hook: that swing's numbers, at an attack speed of 1. They are the best guess for the next. */
  readonly stats?: Pick<AttackInfo, "range" | "windupMs" | "cooldownMs" | "projectile">;
}

/**
 * The order with this `key` will start no swing: it was refused, or it was held and then dropped. Besides the
 * reasons of a refusal, it may be "replaced" by a later order, "stopped" or "removed". An order that does start a
 * swing is answered by the `key` of its `swing` event instead. The same goes for `aim`, `release` and `reload`.
 */
export interface RefusalNotice extends UnitNotice<"refusal"> {
  readonly key: number;
  readonly reason: string;
}

export type Notice = RulesNotice | AttacksNotice | CooldownNotice | RefusalNotice;
