import type { ObservedBody } from "../../engine/model/host.ts";
import { EPSILON, type Point } from "../../shared/geometry.ts";

/** A unit that sees, as it stood at the last look. */
export interface Eye extends Point {
  readonly body: ObservedBody;
  readonly radius: number;
}

/**
 * A known unit stays known up to this share of an eye's radius beyond that radius, so that a unit on the edge does not
 * flicker. Sight is measured to a unit's edge, so this leaves room for its centre to stay within a tenth.
 */
export const MARGIN = 0.05;

export type EyeTest = (eye: Eye) => boolean;

/** Some eyes, and the box of all that they can see. */
export class Cluster {
  readonly eyes: Eye[] = [];
  minX = Infinity;
  minY = Infinity;
  maxX = -Infinity;
  maxY = -Infinity;

  get area(): number {
    return (this.maxX - this.minX) * (this.maxY - this.minY);
  }

  add(eye: Eye): void {
    const { x, y, radius } = eye;
    this.eyes.push(eye);
    this.minX = Math.min(this.minX, x - radius - EPSILON);
    this.minY = Math.min(this.minY, y - radius - EPSILON);
    this.maxX = Math.max(this.maxX, x + radius + EPSILON);
    this.maxY = Math.max(this.maxY, y + radius + EPSILON);
  }

  isNear(x: number, y: number, radius: number): boolean {
    return (
      x + radius >= this.minX && x - radius <= this.maxX && y + radius >= this.minY && y - radius <= this.maxY
    );
  }

  /** Whether an eye that has the disc in range passes the test. `margin` is a share of each eye's radius to add to it. */
  some(x: number, y: number, radius: number, test: EyeTest, margin = 0): boolean {
    if (margin === 0 && !this.isNear(x, y, radius)) return false;
    for (const eye of this.eyes) {
      const reach = eye.radius * (1 + margin) + radius + EPSILON;
      if ((x - eye.x) ** 2 + (y - eye.y) ** 2 <= reach * reach && test(eye)) return true;
    }
    return false;
  }
}

/** Two cells may get the same key. That does no harm, since they then form one larger cluster. */
const keyOf = (column: number, row: number) => (column * 4099 + row) & 0x3fffffff;

/** 0, -1, 1, -2, 2 and so on. */
const outwards = (index: number) => (index >> 1) ^ -(index & 1);

/** Holds eyes with a similar radius of sight, in one cluster for each cell. */
export class EyeGrid {
  readonly clusters = new Map<number, Cluster>();
  readonly #cellSize: number;
  #mostSight = 0;

  constructor(cellSize: number) {
    this.#cellSize = cellSize;
  }

  add(eye: Eye): void {
    const key = keyOf(Math.floor(eye.x / this.#cellSize), Math.floor(eye.y / this.#cellSize));
    let cluster = this.clusters.get(key);
    if (!cluster) this.clusters.set(key, (cluster = new Cluster()));
    cluster.add(eye);
    this.#mostSight = Math.max(this.#mostSight, eye.radius);
  }

  /** As `Cluster.some`. The disc's own cell is the likeliest, and is tried first. */
  some(x: number, y: number, radius: number, test: EyeTest, margin = 0): boolean {
    const size = this.#cellSize;
    const cellsAcross = 2 * Math.ceil((this.#mostSight * (1 + margin) + radius + EPSILON) / size) + 1;
    if (size === Infinity || cellsAcross ** 2 > this.clusters.size) {
      for (const cluster of this.clusters.values()) if (cluster.some(x, y, radius, test, margin)) return true;
      return false;
    }
    const column = Math.floor(x / size);
    const row = Math.floor(y / size);
    for (let i = 0; i < cellsAcross; i++) {
      for (let j = 0; j < cellsAcross; j++) {
        const cluster = this.clusters.get(keyOf(column + outwards(i), row + outwards(j)));
        if (cluster?.some(x, y, radius, test, margin)) return true;
      }
    }
    return false;
  }
}
