import type { Body } from "../model/body.ts";
import { SpatialIndex } from "../../shared/grid/spatial-index.ts";

/** Shrinking a box reads its body's whole history, so between these times boxes only grow. */
const SHRINK_EVERY_MS = 250;

/** Finds bodies by where they have been: each one's box covers all of its history, and a little more. */
export class PastIndex {
  readonly index = new SpatialIndex<Body>((body) => body.alive);
  /** The bodies with `hasMovedLately`: their boxes may yet shrink. */
  #movedLately: Body[] = [];
  /** What `oldest` was when the boxes last shrank. */
  #shrunkTo = -Infinity;

  /** Adds the stride that a body has just begun to its history, and drops what is older than `oldest`. */
  record(body: Body, oldest: number): void {
    const { fromAt, toAt, toX, toY } = body.stride;
    body.history!.add(fromAt, toAt, toX, toY);
    body.history!.forgetBefore(oldest);
    this.index.extend(body.pastSlot, toX, toY, body.radius);
    if (!body.hasMovedLately) this.#movedLately.push(body);
    body.hasMovedLately = true;
  }

  /** Now and then, shrinks the boxes to where their bodies have been since `oldest`. */
  forgetBefore(oldest: number): void {
    if (oldest < this.#shrunkTo + SHRINK_EVERY_MS) return;
    this.#shrunkTo = oldest;
    for (const body of this.#movedLately) {
      body.hasMovedLately = !body.removed && body.stride.toAt > oldest;
      if (body.removed) continue;
      body.history!.forgetBefore(oldest);
      this.update(body);
    }
    this.#movedLately = this.#movedLately.filter((body) => body.hasMovedLately);
  }

  update(body: Body): void {
    const { minX, minY, maxX, maxY } = body.history!.bounds();
    const { radius } = body;
    const box = { minX: minX - radius, minY: minY - radius, maxX: maxX + radius, maxY: maxY + radius };
    body.pastSlot = this.index.put(body, body.pastSlot, box);
  }

  remove(body: Body): void {
    this.index.remove(body.pastSlot);
  }
}
