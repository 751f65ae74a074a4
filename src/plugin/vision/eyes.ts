import type { ObservedBody, Observer } from "../../engine/observer.ts";
import { nearestOnDisc, type Point } from "../../shared/geometry.ts";
import { Cluster, EyeGrid, type EyeTest } from "./eye-grid.ts";
import type { SightRules } from "./rules.ts";

/** The units that a client or a team sees through. */
export class Eyes {
  readonly #rules: SightRules;
  readonly #all = new Cluster();
  /** One for each doubling of the radius of sight. */
  readonly #grids: EyeGrid[];

  constructor(rules: SightRules, bodies: Iterable<ObservedBody>) {
    this.#rules = rules;
    const grids = new Map<number, EyeGrid>();
    let lastRadius = NaN;
    let grid: EyeGrid | undefined;
    for (const body of bodies) {
      const radius = rules.radiusOf(body);
      if (radius === 0) continue;
      if (!grid || radius !== lastRadius) {
        const level = Math.round(Math.log2(radius));
        grid = grids.get(level) ?? new EyeGrid(2 * 2 ** level);
        grids.set(level, grid);
        lastRadius = radius;
      }
      const eye = { body, x: body.x, y: body.y, radius };
      grid.add(eye);
      this.#all.add(eye);
    }
    this.#grids = [...grids.values()];
  }

  /**
   * Calls `see` with each body in sight, other than those for which `isSettled` holds by then. Scattered eyes search the
   * spatial index once for each cluster. An army's clusters would find the same bodies over and over, so it searches once.
   */
  scan(
    observer: Observer,
    isSettled: (body: ObservedBody) => boolean,
    see: (body: ObservedBody) => void,
  ): void {
    const clusters = this.#grids.flatMap((grid) => [...grid.clusters.values()]);
    const isArmy = clusters.reduce((sum, { area }) => sum + area, 0) > this.#all.area;
    for (const cluster of isArmy ? [this.#all] : clusters) {
      for (const body of observer.bodiesIn(cluster.minX, cluster.minY, cluster.maxX, cluster.maxY)) {
        if (!isSettled(body) && this.seeBody(body, isArmy ? undefined : cluster)) see(body);
      }
    }
  }

  /** A quick first test. What fails it is out of sight. */
  isNear(x: number, y: number, radius = 0): boolean {
    return this.#all.isNear(x, y, radius);
  }

  /** Whether any part of a disc on the ground is in sight. */
  seeGround(centre: Point, radius = 0): boolean {
    const isClear: EyeTest = (eye) => this.#rules.isClear(eye, nearestOnDisc(centre, radius, eye));
    return this.isNear(centre.x, centre.y, radius) && this.#some(centre.x, centre.y, radius, isClear);
  }

  /** By the eyes of `cluster`, or else by any. */
  seeBody(body: ObservedBody, cluster?: Cluster): boolean {
    const { x, y, radius } = body;
    const canSee: EyeTest = (eye) => this.#rules.canSee(eye.body, body);
    return cluster ? cluster.some(x, y, radius, canSee) : this.#some(x, y, radius, canSee);
  }

  #some(x: number, y: number, radius: number, test: EyeTest): boolean {
    for (const grid of this.#grids) if (grid.some(x, y, radius, test)) return true;
    return false;
  }
}
