import type { CombatEvent } from "../protocol/events.ts";
import type { OrderRefusal } from "./client-metrics.ts";

/** What `colyseus-combat/testing` is told by a room's plugin. */
export interface Witness {
  /** Before any handler. */
  event(event: CombatEvent): void;
  refusal(refusal: OrderRefusal): void;
  /** All that goes to `onError`. */
  error(error: Error): void;
}
