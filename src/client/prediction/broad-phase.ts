/** An axis-aligned box, in world units. */
export interface Box {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

/** The items of one size class, each in the cell of its centre. None reaches further than half a cell from that. */
interface Grid<Item> {
  readonly cells: Map<number, Item[]>;
  readonly all: Item[];
}

/**
 * Finds the circles near a box, so that each of many projectiles need not be tried against each of many units.
 * It has a grid for each size of circle, so a giant does not widen the search among the small.
 */
export class BroadPhase<Item> {
  /** By the width of a cell, which is a power of two. */
  readonly #grids = new Map<number, Grid<Item>>();
  readonly #minCell: number;

  /** `usualWidth` is that of the boxes that it will be asked about. Smaller cells would only be more to visit. */
  constructor(usualWidth: number) {
    this.#minCell = usualWidth || 1;
  }

  add(item: Item, x: number, y: number, radius: number): void {
    const width = 2 ** Math.ceil(Math.log2(Math.max(2 * radius, this.#minCell)));
    let grid = this.#grids.get(width);
    if (!grid) {
      grid = { cells: new Map(), all: [] };
      this.#grids.set(width, grid);
    }
    grid.all.push(item);
    const key = keyOf(Math.floor(x / width), Math.floor(y / width));
    const cell = grid.cells.get(key);
    if (cell) cell.push(item);
    else grid.cells.set(key, [item]);
  }

  /** Every item whose circle overlaps the box, once, and some that are only near it. */
  near({ minX, minY, maxX, maxY }: Box): Item[] {
    const found: Item[] = [];
    for (const [width, { cells, all }] of this.#grids) {
      const left = Math.floor(minX / width - 0.5);
      const top = Math.floor(minY / width - 0.5);
      const columns = Math.floor(maxX / width + 0.5) - left + 1;
      const rows = Math.floor(maxY / width + 0.5) - top + 1;
      if (columns * rows > Math.min(all.length, WRAP)) {
        for (const item of all) found.push(item);
        continue;
      }
      for (let column = 0; column < columns; column++) {
        for (let row = 0; row < rows; row++) {
          const cell = cells.get(keyOf(left + column, top + row));
          if (cell) for (const item of cell) found.push(item);
        }
      }
    }
    return found;
  }
}

/** A grid repeats after this many cells each way, which keeps its keys small integers. */
const WRAP = 2 ** 15;

function keyOf(column: number, row: number): number {
  return (column & (WRAP - 1)) * WRAP + (row & (WRAP - 1));
}
