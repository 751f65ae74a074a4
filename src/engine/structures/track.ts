import type { Box } from "../../shared/grid/region.ts";
import { PositionHistory } from "../../shared/position-history.ts";

/** A unit's recent positions, with what only the server asks of them. */
export class Track extends PositionHistory {
  /** The smallest box that holds every position. */
  bounds(): Box {
    const { samples } = this;
    const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
    for (let i = 0; i < samples.length; i += 3) {
      box.minX = Math.min(box.minX, samples[i + 1]!);
      box.maxX = Math.max(box.maxX, samples[i + 1]!);
      box.minY = Math.min(box.minY, samples[i + 2]!);
      box.maxY = Math.max(box.maxY, samples[i + 2]!);
    }
    return box;
  }

  /** Drops what comes after `time`, and keeps the way up to it. */
  cutAt(time: number): void {
    const { x, y } = this.positionAt(time);
    this.samples.length = this.indexAt(time) + 3;
    this.add(-Infinity, time, x, y);
  }
}
