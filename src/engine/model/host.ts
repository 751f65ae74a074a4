import type { CombatEvent } from "../../protocol/events.ts";
import type { AttackOrder } from "../../protocol/messages.ts";
import type { Notice } from "../../protocol/notices.ts";
import type { Point } from "../../shared/geometry.ts";
import type { Body } from "./body.ts";

/**
 * What vision may read of a body. It stands for one unit from its spawn to its removal: a later unit with the same id
 * or instance has a different body.
 */
export type ObservedBody = Readonly<
  Pick<Body, "id" | "unit" | "owner" | "team" | "x" | "y" | "radius" | "removed">
> &
  Pick<Body, "mark">;

/** What one client can see under fog. */
export interface OwnerSight {
  saw(body: ObservedBody, time: number): boolean;
  /** The time since which the unit has been in sight without a break. Infinity if it is hidden now. */
  seenSince(body: ObservedBody): number;
  /** Where a unit was last seen, if it ever was. */
  lastSeenAt(body: ObservedBody): Point | undefined;
}

/** What a room adds to the engine. A bare engine has no host. */
export interface Host {
  /** How much combat time a claim may reach back, at the present rate of combat time. */
  readonly maxRewindMs: number;
  /** Swings, cooldowns, projectiles and zones stay out of the room's state. */
  readonly isLean: boolean;
  /** Whether `owner` is the session id of a client that is connected, or may still reconnect. */
  isClient(owner: string): boolean;
  isConnected(owner: string): boolean;

  /** Undefined without fog, or if `owner` is no client. */
  sightOf(owner: string): OwnerSight | undefined;
  /** Gets each event as it is raised, before any handler. */
  receive(event: CombatEvent): void;

  readonly stream: {
    hasView(owner: string): boolean;
    wantsNotices(owner: string): boolean;
    /** Tells one client something about a unit of its own. */
    notify(owner: string, notice: Notice): void;
  };
  /** A client's order that was accepted and held has been refused after all. */
  refuseHeld(owner: string, order: AttackOrder, reason: string): void;
}
