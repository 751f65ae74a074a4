import type { ObservedBody, Observer } from "../../engine/observer.ts";
import { EPSILON, nearestOnDisc, type Point } from "../../shared/geometry.ts";
import type { SightRules } from "./rules.ts";

/** A unit that sees, as it stood at the last look. */
interface Eye extends Point {
  readonly body: ObservedBody;
  readonly radius: number;
}

/** Eyes that are close together and see about as far, and the box of all that they can see. */
interface Cluster {
  readonly eyes: Eye[];
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

function reaches(eye: Eye, x: number, y: number, radius: number): boolean {
  const reach = eye.radius + radius + EPSILON;
  return (x - eye.x) ** 2 + (y - eye.y) ** 2 <= reach * reach;
}

/** The units that a client or a team sees through. An army searches the spatial index once for each cluster of them. */
export class Eyes {
  readonly #rules: SightRules;
  readonly #clusters: Cluster[];

  constructor(rules: SightRules, bodies: Iterable<ObservedBody>) {
    this.#rules = rules;
    const clusters = new Map<number, Cluster>();
    let [lastRadius, level, cellSize] = [NaN, 0, 0];
    for (const body of bodies) {
      const { x, y } = body;
      const radius = rules.radiusOf(body);
      if (radius === 0) continue;
      if (radius !== lastRadius) {
        level = Math.round(Math.log2(radius));
        cellSize = 2 * 2 ** level;
        lastRadius = radius;
      }
      // Cells that share a key only make one larger cluster.
      const key = ((Math.floor(x / cellSize) * 4099 + Math.floor(y / cellSize)) * 61 + level) & 0x3fffffff;
      let cluster = clusters.get(key);
      if (!cluster) clusters.set(key, (cluster = { eyes: [], minX: x, minY: y, maxX: x, maxY: y }));
      cluster.eyes.push({ body, x, y, radius });
      cluster.minX = Math.min(cluster.minX, x - radius - EPSILON);
      cluster.minY = Math.min(cluster.minY, y - radius - EPSILON);
      cluster.maxX = Math.max(cluster.maxX, x + radius + EPSILON);
      cluster.maxY = Math.max(cluster.maxY, y + radius + EPSILON);
    }
    this.#clusters = [...clusters.values()];
  }

  /** Calls `see` with each body in sight, other than those for which `isSettled` holds by then. */
  scan(
    observer: Observer,
    isSettled: (body: ObservedBody) => boolean,
    see: (body: ObservedBody) => void,
  ): void {
    for (const { eyes, minX, minY, maxX, maxY } of this.#clusters) {
      for (const body of observer.bodiesIn(minX, minY, maxX, maxY)) {
        if (!isSettled(body) && this.#isSeenByAny(eyes, body)) see(body);
      }
    }
  }

  /** Whether any part of a disc on the ground is in sight. */
  seeGround(centre: Point, radius = 0): boolean {
    const { x, y } = centre;
    for (const { eyes, minX, minY, maxX, maxY } of this.#clusters) {
      if (x + radius < minX || x - radius > maxX || y + radius < minY || y - radius > maxY) continue;
      for (const eye of eyes) {
        if (reaches(eye, x, y, radius) && this.#rules.isClear(eye, nearestOnDisc(centre, radius, eye)))
          return true;
      }
    }
    return false;
  }

  #isSeenByAny(eyes: readonly Eye[], body: ObservedBody): boolean {
    const { x, y, radius } = body;
    for (const eye of eyes) if (reaches(eye, x, y, radius) && this.#rules.canSee(eye.body, body)) return true;
    return false;
  }
}
