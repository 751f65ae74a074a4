import type { Body } from "../units/body.ts";
import { SpatialIndex } from "./spatial-index.ts";

/** Finds bodies by where they have been: each one's box covers all of its history. */
export class PastIndex {
  readonly index = new SpatialIndex();
  /** The bodies whose history still has movement in it. */
  readonly #recentlyMoved = new Set<Body>();

  /** Adds the stride that a body has just begun to its history, and drops what is older than `oldest`. */
  record(body: Body, oldest: number): void {
    const { fromAt, toAt, toX, toY } = body.stride;
    body.history!.add(fromAt, toAt, toX, toY);
    body.history!.forgetBefore(oldest);
    this.#recentlyMoved.add(body);
    this.update(body);
  }

  /** Shrinks the boxes of the bodies that have stood still since `oldest`. */
  forgetBefore(oldest: number): void {
    for (const body of this.#recentlyMoved) {
      if (body.stride.toAt > oldest) continue;
      this.#recentlyMoved.delete(body);
      body.history!.forgetBefore(oldest);
      this.update(body);
    }
  }

  update(body: Body): void {
    const { minX, minY, maxX, maxY } = body.history!.bounds();
    const { radius } = body;
    body.pastSlot = this.index.put(
      body,
      body.pastSlot,
      minX - radius,
      minY - radius,
      maxX + radius,
      maxY + radius,
    );
  }

  remove(body: Body): void {
    this.#recentlyMoved.delete(body);
    this.index.remove(body.pastSlot);
  }
}
