import { CellTuner } from "./cell-tuner.ts";
import { Grid, NONE } from "./grid.ts";
import { Region, type Box, type Segment } from "./region.ts";

/** Each grid's cells are this many times as wide as those of the grid below. */
const LEVEL_RATIO = 4;
const SMALLEST_CELL = 1e-6;
/** Covers the rounding of a box's width. */
const ROUNDING = 1 + 1e-9;

/** A slot's fields in `#links`: its grid, its bucket, its neighbours there, and the last search to find it. */
const LEVEL = 0;
const BUCKET = 1;
const NEXT = 2;
const PREVIOUS = 3;
const FOUND_BY = 4;
const LINK_FIELDS = 5;

const NOTHING: readonly never[] = [];

/**
 * Finds the items whose boxes may be in a box, or near a segment. Each is listed in the finest of several grids
 * whose cells are wider than it, so sizes may be mixed. The cells adapt to the searches, so the world may have
 * any scale. A packed tree has to be built again each step: with flatbush, `npm run bench` ticks a tenth slower.
 */
export class SpatialIndex<Item> {
  readonly #isWanted: (item: Item) => boolean;
  readonly #items: (Item | undefined)[] = [];
  readonly #freeSlots: number[] = [];
  /** By slot: minX, minY, maxX and maxY. */
  #boxes = new Float64Array(4 * 16);
  #links = new Int32Array(LINK_FIELDS * 16);
  /** By level, finest first. */
  #grids = [new Grid(4, 0)];
  readonly #tuner = new CellTuner();
  readonly #region = new Region();
  /** Numbers the searches. Cells share buckets, so one search may meet a slot twice. */
  #searchId = 0;
  #wantsAll = false;
  /** What the search under way has found. Most find nothing, and so allocate nothing. */
  #found: Item[] | undefined;

  /** Searches leave out the items for which `isWanted` is false at the time. */
  constructor(isWanted: (item: Item) => boolean) {
    this.#isWanted = isWanted;
  }

  /** Sets an item's box. `slot` is what the last call for it returned, or -1 if it is new. */
  put(item: Item, slot: number, { minX, minY, maxX, maxY }: Box): number {
    if (slot === NONE) slot = this.#add(item);
    const boxes = this.#boxes;
    boxes[4 * slot] = minX;
    boxes[4 * slot + 1] = minY;
    boxes[4 * slot + 2] = maxX;
    boxes[4 * slot + 3] = maxY;
    this.#list(slot);
    return slot;
  }

  /** Widens a slot's box to cover a disc. */
  extend(slot: number, x: number, y: number, radius: number): void {
    const boxes = this.#boxes;
    boxes[4 * slot] = Math.min(boxes[4 * slot]!, x - radius);
    boxes[4 * slot + 1] = Math.min(boxes[4 * slot + 1]!, y - radius);
    boxes[4 * slot + 2] = Math.max(boxes[4 * slot + 2]!, x + radius);
    boxes[4 * slot + 3] = Math.max(boxes[4 * slot + 3]!, y + radius);
    this.#list(slot);
  }

  remove(slot: number): void {
    this.#unlink(slot);
    this.#items[slot] = undefined;
    this.#freeSlots.push(slot);
  }

  /** In no particular order. */
  search(minX: number, minY: number, maxX: number, maxY: number): readonly Item[] {
    this.#region.setBox(minX, minY, maxX, maxY);
    return this.#searchRegion();
  }

  /** As `search`, with the unwanted items too. */
  searchAll(minX: number, minY: number, maxX: number, maxY: number): readonly Item[] {
    this.#wantsAll = true;
    const found = this.search(minX, minY, maxX, maxY);
    this.#wantsAll = false;
    return found;
  }

  /** The items near a segment, in no particular order. It visits only the cells along the way. */
  searchAlong(segment: Segment): readonly Item[] {
    this.#region.setSegment(segment);
    return this.#searchRegion();
  }

  #searchRegion(): readonly Item[] {
    this.#searchId = (this.#searchId + 1) | 0;
    if (this.#searchId === 0) this.#forgetSearches();
    const grids = this.#grids;
    for (let i = 0; i < grids.length; i++) if (grids[i]!.count > 0) this.#searchGrid(grids[i]!);
    const factor = this.#tuner.takeFactor(this.#items.length);
    if (factor !== 1) this.#resizeCells(factor);
    const found = this.#found ?? NOTHING;
    this.#found = undefined;
    return found;
  }

  #searchGrid(grid: Grid): void {
    const region = this.#region;
    const { cellSize, widest, first } = grid;
    const top = grid.cellOf(region.minY - widest);
    const rows = grid.cellOf(region.maxY) - top + 1;
    let left = grid.cellOf(region.minX - widest);
    let columns = grid.cellOf(region.maxX) - left + 1;
    const isWorthNarrowing = rows > 2 && columns > 2;
    const mask = first.length - 1;
    let cells = 0;
    let misses = 0;
    for (let i = 0; i < rows; i++) {
      if (isWorthNarrowing) {
        // The boxes that are listed in a row lie between these.
        const fromY = (top + i) * cellSize;
        const toY = fromY + cellSize + widest;
        left = grid.cellOf(region.leftBetween(fromY, toY) - widest);
        columns = grid.cellOf(region.rightBetween(fromY, toY)) - left + 1;
      }
      cells += columns > 1 ? columns : 1;
      // Past this, it is quicker to go through every bucket once.
      if (!(cells + rows <= first.length)) return this.#searchWholeGrid(grid);
      const start = grid.bucketAt(left, top + i);
      for (let bucket = start, end = start + (columns | 0); bucket < end; bucket++) {
        const slot = first[bucket & mask]!;
        if (slot !== NONE) misses += this.#collect(slot);
      }
    }
    this.#tuner.count(cells, misses);
  }

  #searchWholeGrid({ first }: Grid): void {
    for (const slot of first) if (slot !== NONE) this.#collect(slot);
    this.#tuner.count(first.length, 0);
  }

  /** Goes through one bucket's list. Returns how many of its boxes are outside the region. */
  #collect(firstSlot: number): number {
    const boxes = this.#boxes;
    const links = this.#links;
    let misses = 0;
    for (let slot = firstSlot; slot !== NONE; slot = links[LINK_FIELDS * slot + NEXT]!) {
      const at = 4 * slot;
      if (!this.#region.overlaps(boxes[at]!, boxes[at + 1]!, boxes[at + 2]!, boxes[at + 3]!)) misses++;
      else if (links[LINK_FIELDS * slot + FOUND_BY] !== this.#searchId) {
        links[LINK_FIELDS * slot + FOUND_BY] = this.#searchId;
        this.#take(this.#items[slot]!);
      }
    }
    return misses;
  }

  #take(item: Item): void {
    if (!this.#wantsAll && !this.#isWanted(item)) return;
    if (this.#found) this.#found.push(item);
    else this.#found = [item];
  }

  /** The ids have wrapped around, and old ones must not pass for new. */
  #forgetSearches(): void {
    for (let at = FOUND_BY; at < this.#links.length; at += LINK_FIELDS) this.#links[at] = 0;
    this.#searchId = 1;
  }

  #add(item: Item): number {
    const slot = this.#freeSlots.pop() ?? this.#items.length;
    this.#items[slot] = item;
    if (4 * slot === this.#boxes.length) {
      const [boxes, links] = [this.#boxes, this.#links];
      (this.#boxes = new Float64Array(2 * boxes.length)).set(boxes);
      (this.#links = new Int32Array(2 * links.length)).set(links);
    }
    this.#links[LINK_FIELDS * slot + LEVEL] = NONE;
    return slot;
  }

  /** The finest cells stay wider than most boxes: smaller ones would only push those up a level. */
  #resizeCells(factor: number): void {
    const slots = Array.from(this.#items.keys()).filter((slot) => this.#items[slot] !== undefined);
    const size = this.#grids[0]!.cellSize * factor;
    const fitting = slots.filter((slot) => this.#width(slot) <= size).length;
    if (factor < 1 && (size < SMALLEST_CELL || fitting < slots.length / 2)) return;
    this.#grids = [new Grid(size, fitting)];
    for (const slot of slots) this.#relist(slot);
  }

  #width(slot: number): number {
    const boxes = this.#boxes;
    return Math.max(boxes[4 * slot + 2]! - boxes[4 * slot]!, boxes[4 * slot + 3]! - boxes[4 * slot + 1]!);
  }

  /** Moves a slot to the grid and bucket of its box. */
  #list(slot: number): void {
    const grids = this.#grids;
    const width = this.#width(slot);
    let level = 0;
    while (width > grids[level]!.cellSize) {
      if (++level === grids.length) grids.push(new Grid(grids[level - 1]!.cellSize * LEVEL_RATIO, 0));
    }
    const links = this.#links;
    const at = LINK_FIELDS * slot;
    if (links[at + LEVEL] !== level && grids[level]!.isFull) this.#enlarge(level);
    const grid = grids[level]!;
    if (width * ROUNDING > grid.widest) grid.widest = width * ROUNDING;
    const bucket = grid.bucketAt(
      grid.cellOf(this.#boxes[4 * slot]!),
      grid.cellOf(this.#boxes[4 * slot + 1]!),
    );
    if (links[at + LEVEL] === level && links[at + BUCKET] === bucket) return;
    this.#unlink(slot);
    this.#link(slot, level, bucket);
  }

  #link(slot: number, level: number, bucket: number): void {
    const grid = this.#grids[level]!;
    const links = this.#links;
    const at = LINK_FIELDS * slot;
    const next = grid.first[bucket]!;
    links[at + LEVEL] = level;
    links[at + BUCKET] = bucket;
    links[at + NEXT] = next;
    links[at + PREVIOUS] = NONE;
    if (next !== NONE) links[LINK_FIELDS * next + PREVIOUS] = slot;
    grid.first[bucket] = slot;
    grid.count++;
  }

  /** Lists a slot whose grid has been replaced. */
  #relist(slot: number): void {
    this.#links[LINK_FIELDS * slot + LEVEL] = NONE;
    this.#list(slot);
  }

  #enlarge(level: number): void {
    const { cellSize, count, first } = this.#grids[level]!;
    this.#grids[level] = new Grid(cellSize, count);
    for (let slot of first) {
      while (slot !== NONE) {
        const next = this.#links[LINK_FIELDS * slot + NEXT]!;
        this.#relist(slot);
        slot = next;
      }
    }
  }

  #unlink(slot: number): void {
    const links = this.#links;
    const at = LINK_FIELDS * slot;
    if (links[at + LEVEL] === NONE) return;
    const grid = this.#grids[links[at + LEVEL]!]!;
    const next = links[at + NEXT]!;
    const previous = links[at + PREVIOUS]!;
    if (previous === NONE) grid.first[links[at + BUCKET]!] = next;
    else links[LINK_FIELDS * previous + NEXT] = next;
    if (next !== NONE) links[LINK_FIELDS * next + PREVIOUS] = previous;
    grid.count--;
  }
}
