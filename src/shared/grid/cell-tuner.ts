/** A search of one grid may visit this many cells however large they are. */
const UNAVOIDABLE_CELLS = 4;
/** A new size means listing every box again, so searches must first have wasted this many steps for each. */
const WASTE_PER_BOX = 16;

/**
 * Judges the size of a grid's cells by what searches waste. Cells that are too small make them visit many
 * cells; cells that are too large make them test many boxes in vain. This needs no unit of length, and no
 * guess at how the boxes are spread.
 */
export class CellTuner {
  #cells = 0;
  #avoidableCells = 0;
  #misses = 0;

  /** Counts a search of one grid: the cells that it visited, and the boxes in them that it did not overlap. */
  count(cells: number, misses: number): void {
    this.#cells += cells;
    if (cells > UNAVOIDABLE_CELLS) this.#avoidableCells += cells - UNAVOIDABLE_CELLS;
    this.#misses += misses;
  }

  /** What to multiply the size by. The band in which it is 1 is wide, so that the size settles. */
  takeFactor(boxes: number): number {
    if (this.#cells + this.#misses < WASTE_PER_BOX * (boxes + 16)) return 1;
    const factor = this.#avoidableCells > 2 * this.#misses ? 2 : this.#misses > 4 * this.#cells ? 0.5 : 1;
    this.#cells = this.#avoidableCells = this.#misses = 0;
    return factor;
  }
}
