import type { Body } from "../units/body.ts";

const NONE = -1;
/** A cell is this many times as wide as the usual body's box. */
const CELL_IN_BOXES = 4;
const SMALLEST_CELL = 1e-3;

/**
 * Finds the bodies that may be in a box. It is a grid that wraps around, so the world needs no bounds, and it
 * sizes its cells by the bodies, so the world may have any scale. A body is listed in the cell of its box's low
 * corner. A packed tree has to be built again each step: with flatbush, `npm run bench` ticks a tenth slower.
 */
export class SpatialIndex {
  readonly #bodies: (Body | undefined)[] = [];
  readonly #freeSlots: number[] = [];
  /** By slot: minX, minY, maxX and maxY; its cell; the next slot in that cell. */
  #boxes = new Float64Array(0);
  #cellOf = new Int32Array(0);
  #next = new Int32Array(0);
  /** By cell, its first slot. One more cell, at the end, has the boxes that are too large for the others. */
  #first = new Int32Array(0);
  /** Cells along each axis: a power of two. */
  #side = 4;
  #cellSize = 1;
  #updatesToResize = 0;

  /** Sets a body's box. `slot` is what the last call for it returned, or -1 if it is new. */
  put(body: Body, slot: number, minX: number, minY: number, maxX: number, maxY: number): number {
    if (slot === NONE) slot = this.#add(body);
    const boxes = this.#boxes;
    boxes[4 * slot] = minX;
    boxes[4 * slot + 1] = minY;
    boxes[4 * slot + 2] = maxX;
    boxes[4 * slot + 3] = maxY;
    if (--this.#updatesToResize < 0) this.#resizeCells();
    const cell = this.#cellFor(slot);
    if (cell === this.#cellOf[slot]) return slot;
    this.#unlink(slot);
    this.#link(slot, cell);
    return slot;
  }

  remove(slot: number): void {
    this.#unlink(slot);
    this.#bodies[slot] = undefined;
    this.#freeSlots.push(slot);
  }

  /** Living bodies only, in no particular order. */
  search(minX: number, minY: number, maxX: number, maxY: number): Body[] {
    const found: Body[] = [];
    const side = this.#side;
    const left = Math.floor(minX / this.#cellSize) - 1;
    const top = Math.floor(minY / this.#cellSize) - 1;
    const columns = Math.min(Math.floor(maxX / this.#cellSize) - left + 1, side);
    const rows = Math.min(Math.floor(maxY / this.#cellSize) - top + 1, side);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        this.#collect(this.#cellAt((left | 0) + column, (top | 0) + row), minX, minY, maxX, maxY, found);
      }
    }
    this.#collect(side * side, minX, minY, maxX, maxY, found);
    return found;
  }

  #collect(cell: number, minX: number, minY: number, maxX: number, maxY: number, found: Body[]): void {
    const boxes = this.#boxes;
    for (let slot = this.#first[cell] ?? NONE; slot !== NONE; slot = this.#next[slot]!) {
      const at = 4 * slot;
      if (boxes[at]! > maxX || boxes[at + 1]! > maxY || boxes[at + 2]! < minX || boxes[at + 3]! < minY)
        continue;
      if (this.#bodies[slot]!.alive) found.push(this.#bodies[slot]!);
    }
  }

  #add(body: Body): number {
    const slot = this.#freeSlots.pop() ?? this.#bodies.length;
    this.#bodies[slot] = body;
    if (slot === this.#next.length) {
      this.#side *= 2;
      const capacity = this.#side ** 2 / 4;
      const boxes = this.#boxes;
      (this.#boxes = new Float64Array(4 * capacity)).set(boxes);
      this.#cellOf = new Int32Array(capacity);
      this.#next = new Int32Array(capacity);
      this.#first = new Int32Array(this.#side ** 2 + 1);
      this.#updatesToResize = 0;
    }
    this.#cellOf[slot] = NONE;
    return slot;
  }

  /** Lists every body again, which it does seldom enough to cost little for each update. */
  #resizeCells(): void {
    const slots = [...this.#bodies.keys()].filter((slot) => this.#bodies[slot]);
    const widths = Float64Array.from(slots, (slot) => this.#width(slot)).sort();
    this.#cellSize = Math.max(CELL_IN_BOXES * widths[widths.length >> 1]! || 1, SMALLEST_CELL);
    this.#first.fill(NONE);
    for (const slot of slots) this.#link(slot, this.#cellFor(slot));
    this.#updatesToResize = 64 * this.#bodies.length;
  }

  #width(slot: number): number {
    const boxes = this.#boxes;
    return Math.max(boxes[4 * slot + 2]! - boxes[4 * slot]!, boxes[4 * slot + 3]! - boxes[4 * slot + 1]!);
  }

  #cellFor(slot: number): number {
    const size = this.#cellSize;
    if (this.#width(slot) >= size) return this.#side * this.#side;
    return this.#cellAt(
      Math.floor(this.#boxes[4 * slot]! / size),
      Math.floor(this.#boxes[4 * slot + 1]! / size),
    );
  }

  #cellAt(column: number, row: number): number {
    return (row & (this.#side - 1)) * this.#side + (column & (this.#side - 1));
  }

  #link(slot: number, cell: number): void {
    this.#cellOf[slot] = cell;
    this.#next[slot] = this.#first[cell]!;
    this.#first[cell] = slot;
  }

  #unlink(slot: number): void {
    const cell = this.#cellOf[slot]!;
    if (cell === NONE) return;
    let before = this.#first[cell]!;
    if (before === slot) return void (this.#first[cell] = this.#next[slot]!);
    while (this.#next[before] !== slot) before = this.#next[before]!;
    this.#next[before] = this.#next[slot]!;
  }
}
