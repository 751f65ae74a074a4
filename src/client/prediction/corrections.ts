import { distance, EPSILON, type Point } from "../../shared/geometry.ts";

/** The least time over which a correction is eased in. */
const SHORTEST_MS = 150;
/**
 * A correction takes this many times as long as its error took to build up. An error grows at walking speed at most, so
 * the correction is slower than walking.
 */
const SLOWNESS = 1.5;

interface Correction extends Point {
  readonly from: number;
  readonly lengthMs: number;
}

/** The gaps between where a unit was drawn and where it is now believed to be. Each closes evenly, on the local clock. */
export class Corrections {
  #all: Correction[] = [];

  get isEmpty(): boolean {
    return this.#all.length === 0;
  }

  /** `unknownMs` is how long the error may have been building up. */
  add(drawn: Point, believed: Point, clock: number, unknownMs: number): void {
    if (distance(drawn, believed) < EPSILON) return;
    const lengthMs = Math.max(SLOWNESS * unknownMs, SHORTEST_MS);
    this.#all.push({ x: drawn.x - believed.x, y: drawn.y - believed.y, from: clock, lengthMs });
  }

  /** Where to draw a unit that is believed to be at a point. */
  apply({ x, y }: Point, clock: number): Point {
    this.#all = this.#all.filter(({ from, lengthMs }) => clock >= from && clock < from + lengthMs);
    for (const correction of this.#all) {
      const left = 1 - (clock - correction.from) / correction.lengthMs;
      x += correction.x * left;
      y += correction.y * left;
    }
    return { x, y };
  }
}
