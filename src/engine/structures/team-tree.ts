import { length, type Point } from "../../shared/geometry.ts";

/** A leaf splits when it has more bodies than this, and a branch with under half as many becomes a leaf. */
const LEAF_SIZE = 12;
/** A branch is built again when one half has more than this share of its bodies. */
const MOST_UNEVEN = 0.8;
/** A move only widens a leaf's box. After this many, it is made exact again. */
const MOVES_TO_SHRINK = 8 * LEAF_SIZE;

/** What the tree needs of a body. It keeps `leaf` and `leafIndex` up to date. */
interface Member<Body extends Member<Body>> extends Point {
  readonly radius: number;
  readonly team: string;
  readonly serial: number;
  leaf: TeamTree<Body> | undefined;
  leafIndex: number;
}

const EVERYWHERE = { minX: -Infinity, minY: -Infinity, maxX: Infinity, maxY: Infinity };

/**
 * A node of a k-d tree of bodies, which knows when all of its bodies are on one team. A search for enemies
 * skips such a node whole, and so crosses any crowd of friends, or any empty ground, in a few steps.
 * Only `refresh` splits and balances nodes, so in a fight that never searches the tree is one plain list.
 */
export class TeamTree<Body extends Member<Body>> {
  /** Both or neither. `low` has the bodies up to `#split` along `#axis`, and `high` those from it on. */
  low: TeamTree<Body> | undefined;
  high: TeamTree<Body> | undefined;
  /** Empty in a branch. Each knows its place here, as `leaf` and `leafIndex`. */
  bodies: Body[] = [];
  /** Their x, y and radius, in turn. In a large crowd, reading each body itself would mostly wait for memory. */
  discs: number[] = [];
  count = 0;
  /**
   * The team that all of the node's bodies are on, or "" if they differ. As with a unit, "" is hostile to every team.
   */
  team = "";
  leastSerial = 0;

  readonly parent: TeamTree<Body> | undefined;
  readonly #ground: typeof EVERYWHERE;
  #axis: "x" | "y" = "x";
  #split = 0;
  /** Whether its summary is out of date. If so, its ancestors' are too. */
  #isStale = true;
  /** Its summary: a box around its bodies' centres, and a radius that none exceeds. */
  #minX = 0;
  #minY = 0;
  #maxX = 0;
  #maxY = 0;
  #radius = 0;
  /** How many moves there have been since the summary was last exact. */
  #moves = 0;

  constructor(parent?: TeamTree<Body>, { minX, minY, maxX, maxY } = EVERYWHERE) {
    // Copy the fields, because V8 is slow to read an object that was made by a spread.
    this.#ground = { minX, minY, maxX, maxY };
    this.parent = parent;
  }

  add(body: Body): void {
    this.count++;
    this.#isStale = true;
    if (this.low) return (body[this.#axis] < this.#split ? this.low : this.high!).add(body);
    this.#hold(body, this.bodies.length);
  }

  /** Call it on the body's leaf. */
  remove(body: Body): void {
    const last = this.bodies.pop()!;
    this.discs.length -= 3;
    if (last !== body) this.#hold(last, body.leafIndex);
    body.leaf = undefined;
    this.count--;
    for (let node = this.parent; node; node = node.parent) node.count--;
    this.#markStale();
  }

  /** Whether a point is on the ground that the splits above give to this node. */
  owns({ x, y }: Point): boolean {
    const ground = this.#ground;
    return x >= ground.minX && x <= ground.maxX && y >= ground.minY && y <= ground.maxY;
  }

  /** Whether a disc is wholly inside this node's ground, so that no body of another has its centre in it. */
  encloses({ x, y }: Point, radius: number): boolean {
    const ground = this.#ground;
    return Math.min(x - ground.minX, ground.maxX - x, y - ground.minY, ground.maxY - y) > radius;
  }

  /** No body of this node has a larger radius. */
  get radius(): number {
    return this.#radius;
  }

  /** Call it on a leaf when one of its bodies changes its radius, or moves within the leaf's ground. */
  moved(body: Body): void {
    this.#copyDisc(body);
    if (++this.#moves > MOVES_TO_SHRINK) this.#markStale();
    else this.#cover(body);
  }

  /** No body of this node has its edge nearer to the point. It rounds as `gapTo` does, so ties are exact. */
  leastGapTo({ x, y }: Point): number {
    const dx = x < this.#minX ? this.#minX - x : x > this.#maxX ? x - this.#maxX : 0;
    const dy = y < this.#minY ? this.#minY - y : y > this.#maxY ? y - this.#maxY : 0;
    return length(dx, dy) - this.#radius;
  }

  /** Call it on the root before a search. */
  refresh(): void {
    if (!this.#isStale) return;
    this.#isStale = false;
    const { low, high, count } = this;
    if (low && high && count >= LEAF_SIZE / 2 && Math.max(low.count, high.count) <= MOST_UNEVEN * count) {
      low.refresh();
      high.refresh();
      this.#summariseHalves(low, high);
    } else if (!low && count <= LEAF_SIZE) {
      this.#summarise(this.bodies);
      for (const body of this.bodies) this.#copyDisc(body);
    } else {
      // In the order of serials, so that a search among bodies on one spot goes straight to the oldest.
      this.#build(this.#gather([]).sort((a, b) => a.serial - b.serial));
    }
  }

  #hold(body: Body, index: number): void {
    body.leaf = this;
    body.leafIndex = index;
    this.bodies[index] = body;
    this.#copyDisc(body);
  }

  #copyDisc({ x, y, radius, leafIndex }: Body): void {
    this.discs[3 * leafIndex] = x;
    this.discs[3 * leafIndex + 1] = y;
    this.discs[3 * leafIndex + 2] = radius;
  }

  #markStale(): void {
    if (this.#isStale) return;
    this.#isStale = true;
    if (this.parent) this.parent.#markStale();
  }

  /** Widens its summary, and its ancestors', to take in a body. */
  #cover(body: Body): void {
    const { x, y, radius } = body;
    const isInBox = x >= this.#minX && x <= this.#maxX && y >= this.#minY && y <= this.#maxY;
    if (isInBox && radius <= this.#radius) return;
    this.#include(body);
    if (this.parent) this.parent.#cover(body);
  }

  #include({ x, y, radius }: Body): void {
    if (x < this.#minX) this.#minX = x;
    if (x > this.#maxX) this.#maxX = x;
    if (y < this.#minY) this.#minY = y;
    if (y > this.#maxY) this.#maxY = y;
    if (radius > this.#radius) this.#radius = radius;
  }

  #gather(into: Body[]): Body[] {
    for (const body of this.bodies) into.push(body);
    return this.low ? this.high!.#gather(this.low.#gather(into)) : into;
  }

  #build(bodies: Body[]): void {
    this.count = bodies.length;
    this.#isStale = false;
    this.#summarise(bodies);
    this.bodies = [];
    this.discs = [];
    if (bodies.length <= LEAF_SIZE) {
      this.low = this.high = undefined;
      return bodies.forEach((body, index) => this.#hold(body, index));
    }

    const axis = (this.#axis = this.#maxX - this.#minX >= this.#maxY - this.#minY ? "x" : "y");
    const sorted = new Float64Array(bodies.map((body) => body[axis])).sort();
    const half = bodies.length >> 1;
    // Midway, so that a step does not take a body across a gap between two crowds.
    const split = (this.#split = (sorted[half - 1]! + sorted[half]!) / 2);
    // The bodies on the line are shared out, so that the halves are even.
    let lowOnLine = half - sorted.findIndex((value) => value >= split);
    const [low, high]: [Body[], Body[]] = [[], []];
    for (const body of bodies) {
      (body[axis] < split || (body[axis] === split && lowOnLine-- > 0) ? low : high).push(body);
    }
    const [max, min] = axis === "x" ? ["maxX", "minX"] : ["maxY", "minY"];
    (this.low = new TeamTree<Body>(this, { ...this.#ground, [max]: split })).#build(low);
    (this.high = new TeamTree<Body>(this, { ...this.#ground, [min]: split })).#build(high);
  }

  #summarise(bodies: readonly Body[]): void {
    this.#minX = this.#minY = Infinity;
    this.leastSerial = bodies[0]?.serial ?? 0;
    this.#maxX = this.#maxY = -Infinity;
    this.#radius = this.#moves = 0;
    this.team = bodies[0]?.team ?? "";
    for (const body of bodies) {
      this.#include(body);
      this.leastSerial = Math.min(this.leastSerial, body.serial);
      if (body.team !== this.team) this.team = "";
    }
  }

  #summariseHalves(low: TeamTree<Body>, high: TeamTree<Body>): void {
    this.#minX = Math.min(low.#minX, high.#minX);
    this.#minY = Math.min(low.#minY, high.#minY);
    this.#maxX = Math.max(low.#maxX, high.#maxX);
    this.#maxY = Math.max(low.#maxY, high.#maxY);
    this.#radius = Math.max(low.#radius, high.#radius);
    this.leastSerial = Math.min(low.leastSerial, high.leastSerial);
    this.team = low.team === high.team ? low.team : "";
  }
}
