/** Ends a list of slots. */
export const NONE = -1;

/** Keeps most buckets empty, so that a search seldom meets the boxes of a distant cell. */
const BUCKETS_PER_BOX = 4;
/** 2^32 divided by the golden ratio: its multiples spread evenly. */
const GOLDEN = 0x9e3779b9;

/** Square cells without bounds, hashed into buckets. A box is listed in the cell of its low corner. */
export class Grid {
  /** A power of two, so that its inverse is exact. */
  readonly cellSize: number = 0;
  /** By bucket, the first slot of its list. Its length is a power of two. */
  readonly first: Int32Array;
  /** How many boxes it lists. */
  count = 0;
  /** None of them is wider or taller than this, so a search looks this far back for their corners. */
  widest = 0;
  readonly #inverse: number = 0;
  readonly #shift: number;

  /** It has room for at least `boxes`. */
  constructor(cellSize: number, boxes: number) {
    this.cellSize = cellSize;
    this.#inverse = 1 / cellSize;
    this.#shift = Math.clz32(BUCKETS_PER_BOX * (boxes + 1));
    this.first = new Int32Array(2 ** (32 - this.#shift)).fill(NONE);
  }

  get isFull(): boolean {
    return this.count * BUCKETS_PER_BOX >= this.first.length;
  }

  /** The column of an x, or the row of a y. */
  cellOf(coordinate: number): number {
    return Math.floor(coordinate * this.#inverse);
  }

  /** The cells of a row have consecutive buckets, which wrap around. */
  bucketAt(column: number, row: number): number {
    return ((Math.imul(row, GOLDEN) >>> this.#shift) + (column | 0)) & (this.first.length - 1);
  }
}
