import { localNow } from "../time/local-clock.ts";

/** After this long without a frame, as in a hidden tab, the local clock takes over. */
const IDLE_MS = 100;

/**
 * The time by which an outbox paces its messages, in ms. It follows the frames of the room's views, each of which
 * may have a clock of its own, and the local clock while no frames come.
 */
export class OutboxClock {
  #time = 0;
  #lastFrame = { time: 0, local: localNow() };
  /** By view: the clock of its latest frame, and this clock's time then. */
  readonly #frames = new WeakMap<object, { readonly clock: number; readonly time: number }>();

  get now(): number {
    const idleMs = localNow() - this.#lastFrame.local;
    if (idleMs > IDLE_MS) this.#time = Math.max(this.#time, this.#lastFrame.time + idleMs);
    return this.#time;
  }

  noteFrame(view: object, clock: number): void {
    const last = this.#frames.get(view);
    if (last && clock > last.clock) {
      this.#time = Math.max(this.#time, last.time + clock - last.clock);
      this.#lastFrame = { time: this.#time, local: localNow() };
    }
    this.#frames.set(view, { clock, time: this.now });
  }
}
