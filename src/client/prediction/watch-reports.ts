import { WATCHED } from "../../protocol/messages.ts";
import type { Scene } from "../scene/scene.ts";
import type { Link } from "./commands.ts";
import type { Rules } from "./rules.ts";

/** After a longer gap between two frames, as in a hidden tab, the time between them does not count as watched. */
const MAX_FRAME_GAP_MS = 250;
/** A report is sent this many times in the time that the server waits for a claim, and no more often than the minimum. */
const REPORTS_PER_REWIND = 5;
const MIN_INTERVAL_MS = 50;
/** Reports go on for this much combat time after a flight has ended, to cover the server's margin. */
const AFTER_FLIGHT_MS = 100;

/**
 * Tells the server which combat times this view has drawn, while shots that it must confirm are in flight. The server
 * takes a watched hit that was not claimed for a miss, and deals the hits that nobody watched.
 */
export class WatchReports {
  readonly #scene: Scene;
  readonly #link: Link;
  /** Every frame has been drawn since the combat time `#from`, and the server has been told so up to `#reportedTo`. */
  #from = 0;
  #reportedTo = 0;
  /** On the local clock: the latest frame, and when the wait for the next report began. */
  #frameClock = -Infinity;
  #waitingSince = 0;

  constructor(scene: Scene, link: Link) {
    this.#scene = scene;
    this.#link = link;
  }

  /** Call it once a frame, after the frame's claims. */
  send(rules: Rules | undefined): void {
    const { clock, time, latestServerTime } = this.#scene;
    if (clock - this.#frameClock > MAX_FRAME_GAP_MS) this.#from = time;
    this.#frameClock = clock;

    if (!rules || !this.#hasUnclaimedShot()) this.#waitingSince = clock;
    else if (
      clock - this.#waitingSince >=
      Math.max(rules.told.maxRewindMs / REPORTS_PER_REWIND, MIN_INTERVAL_MS)
    ) {
      this.#waitingSince = clock;
      // The view does not know of launches after the latest server time, so it cannot have watched them.
      this.#reportedTo = Math.floor(Math.min(time, latestServerTime));
      void this.#link.send({
        type: WATCHED,
        payload: { from: Math.floor(this.#from), to: this.#reportedTo },
      });
    }
  }

  #hasUnclaimedShot(): boolean {
    for (const projectile of this.#scene.projectiles.unswept) {
      const isUnreported = this.#reportedTo < projectile.trajectory.spentAt + AFTER_FLIGHT_MS;
      if (isUnreported && projectile.canStillHit && projectile.isClaimedBy(this.#scene)) return true;
    }
    return false;
  }
}
