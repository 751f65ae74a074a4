import type { Picture } from "../draw/picture.ts";

const WINDOW_MS = 2000;

/** The price of a buffer: how much later one picture draws the same swings than another. */
export class LagMeter {
  /** The mean over the last whole window. */
  ms: number | undefined;
  #samples: number[] = [];
  #windowEnd: number | undefined;

  look(first: Picture, second: Picture, now: number): void {
    for (const { id, swing } of second.units.values()) {
      const other = first.units.get(id)?.swing;
      if (swing && other?.id === swing.id) this.#samples.push(other.elapsedMs - swing.elapsedMs);
    }
    this.#windowEnd ??= now + WINDOW_MS;
    if (now < this.#windowEnd || this.#samples.length === 0) return;
    this.ms = Math.round(this.#samples.reduce((sum, ms) => sum + ms) / this.#samples.length);
    this.#samples = [];
    this.#windowEnd = undefined;
  }
}
