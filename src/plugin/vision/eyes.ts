import type { ObservedBody } from "../../engine/model/host.ts";
import type { Observer } from "../../engine/observer.ts";
import { along, distance, nearestOnDisc, type Point } from "../../shared/geometry.ts";
import { Cluster, EyeGrid, MARGIN, type EyeTest } from "./eye-grid.ts";
import type { SightRules } from "./rules.ts";
import { stretchesOf, type Line, type Stretch } from "./stretches.ts";

/** A unit that is no longer seen may move this share of the radius of sight before it is dropped. */
const MOST_UNSEEN_MOVE = 0.1;

/** The units that a client or a team sees through. */
export class Eyes {
  readonly longestFiniteSight: number = 0;
  readonly #rules: SightRules;
  readonly #all = new Cluster();
  /** One grid for each doubling of the radius of sight. */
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
        if (radius < Infinity) this.longestFiniteSight = Math.max(this.longestFiniteSight, radius);
      }
      const eye = { body, x: body.x, y: body.y, radius };
      grid.add(eye);
      this.#all.add(eye);
    }
    this.#grids = [...grids.values()];
  }

  /**
   * Calls `see` with each body in sight, except those for which `isSettled` is true by then. If the eyes are scattered,
   * the spatial index is searched once for each cluster. If they stand close together, as in an army, the clusters
   * would find the same bodies over and over, so the index is searched once for all.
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

  /** A quick first test. A disc that fails it is out of sight. */
  isNear(x: number, y: number, radius = 0): boolean {
    return this.#all.isNear(x, y, radius);
  }

  /** Whether any part of a disc on the ground is in sight. */
  seeGround(centre: Point, radius = 0): boolean {
    const isClear: EyeTest = (eye) => this.#rules.isClear(eye, nearestOnDisc(centre, radius, eye));
    return this.isNear(centre.x, centre.y, radius) && this.#some(centre.x, centre.y, radius, isClear);
  }

  /** Whether a body is seen by the eyes of `cluster` or, without one, by any eye. */
  seeBody(body: ObservedBody, cluster?: Cluster): boolean {
    const { x, y, radius } = body;
    const canSee: EyeTest = (eye) => this.#rules.canSee(eye.body, body);
    return cluster ? cluster.some(x, y, radius, canSee) : this.#some(x, y, radius, canSee);
  }

  /** Whether a position may be sent: it is in range or within the margin, and its centre is not behind a wall. */
  seePosition(centre: Point, radius = 0): boolean {
    return this.#some(centre.x, centre.y, radius, (eye) => this.#rules.isClear(eye, centre), MARGIN);
  }

  /** Whether a body would be seen if it stood at `point`. */
  seeBodyAt(body: ObservedBody, point: Point): boolean {
    return this.#some(point.x, point.y, body.radius, (eye) => this.#rules.canSee(eye.body, body, point));
  }

  /** Whether a body that is not seen may stay known for now: it is only just out of sight, and has not gone far. */
  keepBody(body: ObservedBody, lastSeen: Point): boolean {
    const moved = distance(body, lastSeen);
    return this.#some(body.x, body.y, body.radius, (eye) => moved <= eye.radius * MOST_UNSEEN_MOVE, MARGIN);
  }

  /** The parts of `span` along which a disc of `radius` is in sight. */
  stretches(line: Line, span: Stretch, radius = 0): Stretch[] {
    const middle = along(line.from, line.angle, (span.start + span.end) / 2);
    if (!this.isNear(middle.x, middle.y, (span.end - span.start) / 2 + radius)) return [];
    const { eyes } = this.#all;
    const circles = radius === 0 ? eyes : eyes.map((eye) => ({ ...eye, radius: eye.radius + radius }));
    return stretchesOf(line, span, circles, (point) =>
      this.#some(point.x, point.y, radius, (eye) => this.#rules.isClear(eye, point)),
    );
  }

  #some(x: number, y: number, radius: number, test: EyeTest, margin = 0): boolean {
    for (const grid of this.#grids) if (grid.some(x, y, radius, test, margin)) return true;
    return false;
  }
}
