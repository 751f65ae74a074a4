import Flatbush from "flatbush";
import type { Body } from "./body.ts";

const LOOSE = -2;
const ABSENT = -1;

/**
 * Finds the bodies that may be in a box, at their written position or anywhere on their stride. Bodies that
 * have moved since the tree was packed are kept in a list, until there are enough to pack it again.
 */
export class SpatialIndex {
  readonly #bodies: ReadonlyMap<string, Body>;
  #tree: Flatbush | undefined;
  #packed: Body[] = [];
  #loose: Body[] = [];

  constructor(bodies: ReadonlyMap<string, Body>) {
    this.#bodies = bodies;
  }

  /** Call it when a body is added, moves or grows. */
  update(body: Body): void {
    if (body.slot === LOOSE) return;
    body.slot = LOOSE;
    if (this.#loose.push(body) > 2 * this.#bodies.size + 64) this.#pack();
  }

  remove(body: Body): void {
    body.slot = ABSENT;
  }

  /** Living bodies only, in no particular order. */
  search(minX: number, minY: number, maxX: number, maxY: number): Body[] {
    if (this.#loose.length > 16 + Math.sqrt(this.#bodies.size)) this.#pack();
    const packed = this.#tree?.search(minX, minY, maxX, maxY).map((slot) => this.#packed[slot]!) ?? [];
    return [...packed.filter((body) => body.slot >= 0), ...this.#loose].filter((body) => body.alive);
  }

  #pack(): void {
    this.#packed = [...this.#bodies.values()];
    this.#loose = [];
    const tree = (this.#tree = this.#packed.length > 0 ? new Flatbush(this.#packed.length) : undefined);
    if (!tree) return;
    for (const body of this.#packed) {
      const { x, y, fromX, fromY, toX, toY, radius } = body;
      body.slot = tree.add(
        Math.min(x, fromX, toX) - radius,
        Math.min(y, fromY, toY) - radius,
        Math.max(x, fromX, toX) + radius,
        Math.max(y, fromY, toY) + radius,
      );
    }
    tree.finish();
  }
}
