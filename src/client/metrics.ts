import { isBlocked } from "./scene/pending-hits.ts";
import type { ViewEvent } from "./scene/picture.ts";

/** A player's lag, and how well the view has hidden it. The counts start when the view is built, and only grow. */
export interface ViewMetrics {
  /** How old the picture is when an order reaches the server, in combat ms: the round trip plus `bufferMs`. */
  readonly leadMs: number;
  /** How far the server's messages are ahead of the picture when they arrive, in combat ms. */
  readonly bufferMs: number;
  /**
   * The number of `damage` events shown for swings, projectiles and zones. A pending hit is counted by its `pending`
   * event instead.
   */
  readonly hits: number;
  /** How many of `hits` were shown in the same frame as their `impact`. */
  readonly sameFrameHits: number;
  /** The number of swings that were drawn before the server had answered. */
  readonly predictions: number;
  /** How many of `predictions` were taken back, because the server did not start the swing. */
  readonly takenBack: number;
  /** The number of `reset` events. The first picture counts as one. */
  readonly resets: number;
}

/** The share of each new sample in the running mean of the buffer. */
const SMOOTHING = 0.1;

/** Measures what a view shows. */
export class Meter {
  readonly counts = { hits: 0, sameFrameHits: 0, predictions: 0, takenBack: 0, resets: 0 };
  bufferMs = 0;
  /** The ids of the swings, projectiles and zones that have had an `impact` in this frame. */
  readonly #landed = new Set<number | undefined>();
  #latestServerTime = 0;

  count(event: ViewEvent): void {
    const { counts } = this;
    if (event.type === "reset") counts.resets++;
    else if (event.type === "swing" && event.seq === 0) counts.predictions++;
    else if (event.type === "cancel" && event.seq === 0) counts.takenBack++;
    else if (
      event.type === "impact" ||
      event.type === "pending" ||
      (event.type === "damage" && event.settles === undefined && !isBlocked(event))
    ) {
      const blow = event.projectile ?? event.zone ?? event.swing;
      if (event.type === "impact") this.#landed.add(blow);
      else if (blow !== undefined) {
        counts.hits++;
        if (this.#landed.has(blow)) counts.sameFrameHits++;
      }
    }
  }

  /** `time` is the combat time that was on the screen when the latest message from the server arrived. */
  startFrame(time: number, latestServerTime: number): void {
    if (this.#landed.size > 0) this.#landed.clear();
    if (latestServerTime === this.#latestServerTime) return;
    this.#latestServerTime = latestServerTime;
    this.bufferMs += (Math.max(latestServerTime - time, 0) - this.bufferMs) * (this.bufferMs ? SMOOTHING : 1);
  }
}
