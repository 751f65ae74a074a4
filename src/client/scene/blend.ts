import { length, type MutablePoint, type Point } from "../../shared/geometry.ts";

/** The least combat time over which a projectile blends into its true path. */
const BLEND_MS = 150;

/** The gap between where a projectile was seen and where it truly is. It closes evenly. */
export class Blend {
  readonly #x: number;
  readonly #y: number;
  readonly #from: number;
  readonly #lengthMs: number;

  /**
   * The gap starts to close at the combat time `from`. `pace` is the projectile's speed in world units a ms; a dash
   * passes Infinity.
   */
  constructor(seen: Point, truth: Point, from: number, pace: number) {
    this.#x = seen.x - truth.x;
    this.#y = seen.y - truth.y;
    this.#from = from;
    // The gap closes slowly enough that a projectile which is ahead of its true place still flies forwards, at half its
    // speed.
    this.#lengthMs = Math.max(BLEND_MS, (2 * length(this.#x, this.#y)) / pace);
  }

  /** Moves a true tip to where it is seen at `time`. */
  apply(tip: MutablePoint, time: number): void {
    const left = Math.min(1 - (time - this.#from) / this.#lengthMs, 1);
    if (left <= 0) return;
    tip.x += this.#x * left;
    tip.y += this.#y * left;
  }
}
