import { NONE } from "../../shared/grid/grid.ts";
import type { Box, Segment } from "../../shared/grid/region.ts";
import { SpatialIndex } from "../../shared/grid/spatial-index.ts";
import type { Path } from "../../shared/position-history.ts";
import type { ActiveZone } from "../model/zone.ts";
import { evenPath } from "./overlap.ts";
import type { Space } from "./space.ts";

/** A set of zones that can tell which of them are near a line. */
export class ZoneIndex {
  readonly #index = new SpatialIndex<ActiveZone>(() => true);
  /** Oldest first. */
  readonly #slots = new Map<ActiveZone, number>();

  get size(): number {
    return this.#slots.size;
  }

  get all(): Iterable<ActiveZone> {
    return this.#slots.keys();
  }

  has(zone: ActiveZone): boolean {
    return this.#slots.has(zone);
  }

  /** Adds a zone. For one that stays on a unit, call it again whenever that unit begins a stride. */
  put(zone: ActiveZone): void {
    this.#slots.set(zone, this.#index.put(zone, this.#slots.get(zone) ?? NONE, boxOf(zone)));
  }

  delete(zone: ActiveZone): void {
    if (this.#slots.has(zone)) this.#index.remove(this.#slots.get(zone)!);
    this.#slots.delete(zone);
  }

  /** The result is valid until the next call. */
  along(segment: Segment): readonly ActiveZone[] {
    return this.#index.searchAlong(segment);
  }
}

/** A box that covers the zone for the rest of the step. */
export function boxOf({ area: { x, y, radius }, bearer }: ActiveZone): Box {
  const { fromX = x, fromY = y, toX = x, toY = y } = bearer?.stride ?? {};
  return {
    minX: Math.min(fromX, toX) - radius,
    minY: Math.min(fromY, toY) - radius,
    maxX: Math.max(fromX, toX) + radius,
    maxY: Math.max(fromY, toY) + radius,
  };
}

export function pathOfZone(space: Space, { area, bearer }: ActiveZone, from: number): Path {
  return bearer ? space.pathOf(bearer, from) : evenPath(area, from);
}
