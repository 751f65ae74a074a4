import type { Point } from "../shared/geometry.ts";
import type { CombatEvent } from "./events.ts";
import type { Notice } from "./notices.ts";
import type { Sighting } from "./sightings.ts";
import type { Snapshot } from "./snapshot.ts";

export const SUBSCRIBE = "combat:subscribe";
export const UNSUBSCRIBE = "combat:unsubscribe";
export const EVENTS = "combat:events";
export const ATTACK = "combat:attack";
export const STOP = "combat:stop";
export const AIM = "combat:aim";
export const RELEASE = "combat:release";
export const RELOAD = "combat:reload";
export const CONFIRM = "combat:confirm";
export const CLAIMS = "combat:claims";
export const WATCHED = "combat:watched";
/** A view has drawn up to `at`, and has sent every command that it gave to `unit` before that. */
export const DRAWN = "combat:drawn";

/** By the type of a command, its message. */
export const COMMAND_MESSAGES = {
  attack: ATTACK,
  stop: STOP,
  aim: AIM,
  release: RELEASE,
  reload: RELOAD,
} as const;

/**
 * The version of all that passes between a view and the plugin: the packed stream, the notices and the view's own
 * messages. Raise it when any of those changes. A view subscribes with it as `packing`.
 */
export const WIRE_FORMAT = 6;

/** The refusal of a subscription in another wire format. */
export const WRONG_WIRE_FORMAT = "wire-format";

/** The reply to a view's `combat:subscribe`. A plain subscriber gets `ok` alone. */
export interface SubscribeReply {
  readonly ok: true;
  readonly packing: number;
  /** The lower of the plugin's limit and the room's `maxMessagesPerSecond`. */
  readonly messagesPerSecond: number;
  /** The plugin's limit, which counts each message in a list. Absent if the room does not accept `combat:list`. */
  readonly listedPerSecond?: number;
  /** How many messages a view may have unanswered. A stalled link delivers them all at once. */
  readonly maxUnanswered: number;
}

/** What the plugin's rate limit is multiplied by for a client: each unit that the client owns adds a tenth. */
export function rateLimitFactor(ownedUnits: number): number {
  return 1 + ownedUnits / 10;
}

/** The payload of `combat:events`. A batch whose `from` is above the last `to + 1` follows a gap. */
export interface EventBatch<Events = readonly CombatEvent[]> {
  /** The first `seq` covered. It is `to + 1` when nothing has happened. */
  readonly from: number;
  /** The last `seq` covered. */
  readonly to: number;
  /** The combat time when it was sent, in ms. */
  readonly now: number;
  readonly events: Events;
  /** Notices for this client alone. Present only if the subscriber asked for notices, and there are any. */
  readonly notices?: readonly Notice[];
  /** Under fog, what has come into sight or gone out of it. Each belongs after the event with its `seq`. */
  readonly sightings?: readonly Sighting[];
  /** In a lean room, the fight after this batch's events. It answers each `combat:subscribe`, and follows each gap. */
  readonly snapshot?: Snapshot;
}

/** Where an attack is aimed. If several fields are given, `target` wins over `point`, and `point` wins over `angle`. */
export interface AimOrder {
  readonly target?: string;
  readonly point?: Point;
  /** Radians from the x axis towards the y axis. A shot leaves at this angle wherever the unit has walked. */
  readonly angle?: number;
}

/** When a player gave an order or a command, and its number. */
export interface Timed {
  /**
   * The combat time that the player was drawing. For lag compensation, the command takes effect at that time, as far as
   * `maxBackdateMs` allows.
   */
  readonly at?: number;
  /**
   * The number that a predicting view gave the command. The unit's owner is told what became of the command under this
   * number.
   */
  readonly key?: number;
}

/** What a view adds to a command for the unit that it drives. */
export interface Placed {
  /** How many input frames the view had sent. The fraction is how much of the last frame it had drawn. */
  readonly frame?: number;
}

/** An option for the game's own calls only. It is never read from a client's message. */
export interface FogExempt {
  /** Under fog, lets a client's unit aim at a `target` that the client cannot see. */
  readonly ignoreFog?: boolean;
}

/** An order to attack. */
export interface AttackOrder<A extends string = string> extends AimOrder, Timed, FogExempt {
  readonly unit: string;
  readonly attack: A;
  /**
   * Swings again whenever possible, until `stop`, another `repeat`, or the death or removal of the unit or its target.
   */
  readonly repeat?: boolean;
  /**
   * Cancels the unit's windup rather than be refused as `busy`, but only if every other check passes. An interrupted
   * repeat resumes afterwards.
   */
  readonly interrupt?: boolean;
  /**
   * Use with `at`. It says that the player predicts this unit's movement, so the unit's hits come from where the player
   * saw it.
   */
  readonly ahead?: boolean;
  /**
   * If the order is at most this many ms early, it is held until the unit is ready. Default: 0. A client's message
   * always gets the `orderBufferMs` option.
   */
  readonly bufferMs?: number;
}

/** Why an order was refused. `canAttack` may give any other string. */
export type RefusalReason =
  | "unknown-unit"
  | "unknown-attack"
  | "not-owner"
  | "dead"
  | "stunned"
  | "rooted"
  | "busy"
  | "cooldown"
  | "invalid-target"
  | "no-ammo"
  | "too-close"
  | "out-of-range"
  | "blocked"
  | "rate-limited"
  | "limit"
  | "invalid-message"
  | (string & {});

export interface Refusal {
  readonly ok: false;
  readonly reason: RefusalReason;
}

/**
 * What every result that is not a refusal has. Without `strictNullChecks`, `!result.ok` does not narrow a union,
 * so there it declares `reason` too. With it, reading `reason` before checking `ok` stays a compile error.
 */
export type Success = undefined extends string
  ? { readonly ok: true; readonly reason?: undefined }
  : { readonly ok: true };

export type StopResult = Success | Refusal;

/**
 * The result of an order: the `id` of the swing that started; `queued`, for a repeat or an early order that is waiting;
 * or the reason for a refusal.
 */
export type AttackResult =
  | (Success & { readonly id: number; readonly queued?: undefined })
  | (Success & { readonly queued: true; readonly id?: undefined })
  | Refusal;

/** The payload of `combat:confirm`. */
export interface Claim {
  readonly projectile: number;
  readonly target: string;
  /** The combat time that the client was drawing, in ms. Default: now. */
  readonly at?: number;
}

/** The payload of `combat:watched`: a view has drawn every frame between two combat times, and claimed what it saw hit. */
export interface Watched {
  readonly from: number;
  readonly to: number;
}

/** What a hit did to its target. If `formula` or invulnerability made the hit a miss, the target is unchanged. */
export interface HitResult {
  /** The HP really lost, or gained from a heal. */
  readonly amount: number;
  readonly hp: number;
  readonly killed: boolean;
  /** The `seq` of the hit's `damage`, `heal` or `miss` event. */
  readonly seq: number;
}

/** Carries several of a view's messages in one, so that they count once against the room's `maxMessagesPerSecond`. */
export const LIST = "combat:list";

/** The messages that a list may carry. A list is an array of pairs: an index here, and a payload. */
export const LISTED_TYPES = [ATTACK, STOP, AIM, RELEASE, RELOAD, CLAIMS, WATCHED, DRAWN] as const;

export const MAX_LIST_LENGTH = 200;

/** For each message of a list, its reply, or the reason for its refusal. */
export interface MessageListReply {
  readonly answers: readonly (object | string)[];
}
