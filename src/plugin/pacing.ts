import type { CombatEvent } from "../protocol/events.ts";

/**
 * Between patches, batches are at least this far apart in combat time. That allows one for every step of a 30 Hz room.
 */
const MIN_GAP_MS = 30;
/** How far past its latest patch a view draws when the next is a little late. */
const OVERRUN_MS = 25;
/** Once the latest patch is this old, patches are too slow to wait for. */
const SLOW_PATCH_MS = 100;
/** The longest that a subscriber goes without a batch while patches are slow. */
const HEARTBEAT_MS = 100;

/**
 * Decides whether a step sends a batch, or leaves its events to go out with the next patch, which saves messages. A
 * view draws up to its latest patch, so most events can wait. When the next patch is late, the view draws a little
 * further, and would show a blow there without its HP drop. So an outcome is sent at once if it is due by the end of
 * that overrun.
 */
export class Pacing {
  /** The combat times of the latest batch and the latest patch. */
  sentAt = -Infinity;
  patchAt = -Infinity;
  #isUrgent = false;

  receive(event: CombatEvent): void {
    this.#isUrgent ||= neededAt(event) <= this.patchAt + OVERRUN_MS;
  }

  /** `isAwaited` says that some subscriber must not be kept waiting, whatever the events. */
  isDue(now: number, isAwaited: boolean): boolean {
    const mustSend = isAwaited || this.#isUrgent || this.isPatchSlow(now);
    return mustSend && now - this.sentAt >= MIN_GAP_MS;
  }

  isPatchSlow(now: number): boolean {
    return now - this.patchAt >= SLOW_PATCH_MS;
  }

  /**
   * A view advances only as far as the latest time that it has received. Without patches, it needs a batch even if
   * nothing has happened.
   */
  isHeartbeatDue(now: number): boolean {
    return now - this.patchAt > SLOW_PATCH_MS && now - this.sentAt >= HEARTBEAT_MS;
  }

  sent(now: number): void {
    this.sentAt = now;
    this.#isUrgent = false;
  }
}

/** The combat time by which a view needs an event. Infinity if a short delay would not show. */
function neededAt(event: CombatEvent): number {
  switch (event.type) {
    case "death":
    case "custom":
      // A game may end its match on these, and close the room before the next patch.
      return -Infinity;
    case "swing":
    case "launch":
      // A backdated swing or launch is late already.
      return event.startAt ?? Infinity;
    case "land":
    case "status":
      return Infinity;
    case "miss":
      return event.projectile !== undefined && event.target === undefined
        ? Infinity
        : (event.impactAt ?? event.at);
    case "pending":
    case "damage":
    case "heal":
    case "hit":
      return event.impactAt;
    case "release":
      return event.startAt ?? event.at;
    default:
      return event.at;
  }
}
