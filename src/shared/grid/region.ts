import { length } from "../geometry.ts";

// V8 allocates for each fraction that is passed as an argument, so hot callers pass one of these, and reuse it.

export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** All that is within `pad` of the line between two points. */
export interface Segment {
  fromX: number;
  fromY: number;
  toX: number;
  toY: number;
  pad: number;
}

/** The ground that a search covers: a box, or the part of one that lies near a line. */
export class Region {
  // A field that starts as a number is updated in place, so an index can reuse one region for every search.
  minX = 0;
  minY = 0;
  maxX = 0;
  maxY = 0;
  /** The line, as a point on it and its unit normal. A plain box has a normal of zero. */
  #x = 0;
  #y = 0;
  #normalX = 0;
  #normalY = 0;
  /** How far from the line the region reaches. */
  #pad = 0;

  setBox(minX: number, minY: number, maxX: number, maxY: number): void {
    this.minX = minX;
    this.minY = minY;
    this.maxX = maxX;
    this.maxY = maxY;
    this.#normalX = this.#normalY = 0;
  }

  setSegment({ fromX, fromY, toX, toY, pad }: Segment): void {
    this.minX = Math.min(fromX, toX) - pad;
    this.minY = Math.min(fromY, toY) - pad;
    this.maxX = Math.max(fromX, toX) + pad;
    this.maxY = Math.max(fromY, toY) + pad;
    const span = length(toX - fromX, toY - fromY) || 1;
    this.#x = fromX;
    this.#y = fromY;
    this.#normalX = (fromY - toY) / span;
    this.#normalY = (toX - fromX) / span;
    this.#pad = pad;
  }

  overlaps(minX: number, minY: number, maxX: number, maxY: number): boolean {
    if (minX > this.maxX || minY > this.maxY || maxX < this.minX || maxY < this.minY) return false;
    const normalX = this.#normalX;
    const normalY = this.#normalY;
    const centreToLine = ((minX + maxX) / 2 - this.#x) * normalX + ((minY + maxY) / 2 - this.#y) * normalY;
    const halfWidth = ((maxX - minX) * Math.abs(normalX) + (maxY - minY) * Math.abs(normalY)) / 2;
    return Math.abs(centreToLine) <= halfWidth + this.#pad;
  }

  /** The least x that it covers between two values of y. */
  leftBetween(fromY: number, toY: number): number {
    return this.#normalX === 0 ? this.minX : Math.max(this.minX, this.#edge(fromY, toY, -1));
  }

  /** The greatest x that it covers between two values of y. */
  rightBetween(fromY: number, toY: number): number {
    return this.#normalX === 0 ? this.maxX : Math.min(this.maxX, this.#edge(fromY, toY, 1));
  }

  #edge(fromY: number, toY: number, side: -1 | 1): number {
    const slope = -this.#normalY / this.#normalX;
    const y = slope * side > 0 ? toY : fromY;
    return this.#x + (y - this.#y) * slope + (side * this.#pad) / Math.abs(this.#normalX);
  }
}
