import type { Protection } from "../shared/defence.ts";
import type { AttackRules, StatusRules } from "../shared/fighter/rules.ts";
import type { CooldownState } from "../shared/fighter/state.ts";
import type { Durations } from "../shared/fighter/timing.ts";
import type { ProjectileNumbers } from "../shared/flight/launch.ts";
import type { InputFrame } from "../shared/movement/movement.ts";
import type { Push } from "../shared/movement/push.ts";
import type { Arc } from "../shared/reach.ts";
import type { SentFighter } from "./sent-fighter.ts";

// What one client is told about its own units, beside the events that everyone gets. Notices have no `seq` of their
// own and are not recorded. Later releases may add types and fields.

/** What a view needs to know of an attack to predict it. */
export interface AttackInfo extends AttackRules {
  readonly charge?: Durations["charge"] & { readonly speed: number };
  readonly arcHits?: Arc["arcHits"];
  readonly leeway?: number;
  readonly authority?: "server" | "client";
  readonly projectile?: ProjectileNumbers;
  /** The definition's `data`, for the view's `canAttack`. Only a view gets it, and only if the server has that hook. */
  readonly data?: unknown;
}

/** The numbers that the `stats` hook gave a swing, at an attack speed of 1. */
export type StatsInfo = Pick<AttackInfo, "range" | "windupMs" | "cooldownMs" | "projectile">;

export interface StatusInfo extends StatusRules, Protection {
  readonly shield: number;
}

/** The game's hooks that can make the server decide otherwise than a view would. */
export const PREDICTED_HOOKS = ["stats", "canAttack", "hostile", "raycast"] as const;
export type HookName = (typeof PREDICTED_HOOKS)[number];

/** The first notice of a subscription. */
export interface RulesNotice {
  readonly type: "rules";
  /** The attacks that the client's units have. */
  readonly attacks: readonly AttackInfo[];
  readonly statuses: readonly StatusInfo[];
  /** How early an order message may come and still be held. */
  readonly orderBufferMs: number;
  /** How old a hit the client may claim, in real ms. */
  readonly maxRewindMs: number;
  /** The hooks that the server has. */
  readonly hooks: readonly HookName[];
  /** Who moves a pushed unit. */
  readonly pushes: "plugin" | "game";
  /** Present if the plugin has a `movement`. */
  readonly input?: InputInfo;
}

/** By field of the room's input frames: its default value, and its schema type. */
export interface InputInfo {
  readonly blank: InputFrame;
  readonly types: Readonly<Record<string, string>>;
}

/** Attacks that the client's units have gained, or whose definitions have changed. */
export interface AttacksNotice {
  readonly type: "attacks";
  readonly attacks: readonly AttackInfo[];
}

interface UnitNotice<Type extends string> {
  readonly type: Type;
  readonly unit: string;
  /** The combat time at which the change took effect. For a backdated swing's cooldown, that is the swing's start. */
  readonly at: number;
  /** The `seq` of the latest event before the notice. */
  readonly after: number;
}

/**
 * A cooldown or a magazine has changed. At the start of a subscription, and at a change of owner, the client gets one
 * such notice for each attack that each of its units has used. An attack with no notice is ready.
 */
export interface CooldownNotice extends UnitNotice<"cooldown">, CooldownState {
  readonly attack: string;
  /** The swing that started the cooldown, if it has only just done so. */
  readonly swing?: number;
  /** With a `stats` hook: that swing's numbers. They are the best guess for the next. */
  readonly stats?: StatsInfo;
  /** The `key` of the reload that changed the magazine. */
  readonly key?: number;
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

/** For views alone: a unit's fighter has changed, or has been given commands. The view replays its later commands on it. */
export interface FighterNotice extends UnitNotice<"fighter"> {
  /** The keys of the commands that this notice includes and the last one did not. */
  readonly keys: readonly number[];
  /** The fields that differ from the last notice. The first for a unit, an owner or a subscription has them all. */
  readonly changes: Partial<SentFighter>;
}

/** For views alone: a push that acts by time, and not by input frames, has begun on the unit that the client drives. */
export interface PushNotice extends UnitNotice<"push"> {
  readonly push: Push;
}

/** For views alone: a hit on the unit is pending. The view is to send `combat:drawn` once it has drawn up to `drawnBy`. */
export interface PendingNotice extends UnitNotice<"pending"> {
  readonly drawnBy: number;
}

export type Notice =
  PendingNotice | RulesNotice | AttacksNotice | CooldownNotice | RefusalNotice | FighterNotice | PushNotice;
