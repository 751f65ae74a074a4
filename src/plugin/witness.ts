import type { CombatEvent } from "../protocol/events.ts";
import type { OrderRefusal } from "./client-metrics.ts";

/** What `colyseus-combat/testing` is told by a room's plugin. */
export interface Witness {
  /** Called before any of the game's handlers. */
  event(event: CombatEvent): void;
  refusal(refusal: OrderRefusal): void;
  /** Called with every error that goes to `onError`. */
  error(error: Error): void;
}
