import { EPSILON } from "../../shared/geometry.ts";
import { Region } from "../../shared/grid/region.ts";
import { SpatialIndex } from "../../shared/grid/spatial-index.ts";
import type { Body } from "../model/body.ts";
import type { ActiveProjectile } from "../model/projectile.ts";
import { Lanes } from "./lanes.ts";
import type { Clock } from "./space.ts";
import { sweptSegment } from "../../shared/flight/swept-segment.ts";

/** The projectiles that the server sweeps. It can tell which of them pass a body in the step under way. */
export class SweptProjectiles extends Lanes {
  readonly #clock: Clock;
  /**
   * An index of the projectiles' paths up to the time `#indexedTo`. It is built on demand, and most steps never need
   * it.
   */
  #paths: SpatialIndex<ActiveProjectile> | undefined;
  #indexedTo = 0;

  constructor(clock: Clock) {
    super();
    this.#clock = clock;
  }

  override add(projectile: ActiveProjectile): void {
    if (this.#indexedTo !== this.#clock.horizon) this.#paths = undefined;
    if (this.#paths) this.#index(this.#paths, projectile);
    super.add(projectile);
  }

  /** The projectiles that may touch a body in the rest of the step. It may include some that do not. */
  near({ stride, radius, chasers }: Body): ActiveProjectile[] {
    const { now, horizon } = this.#clock;
    if (!this.#paths || this.#indexedTo !== horizon) {
      this.#paths = new SpatialIndex((projectile) => this.has(projectile));
      this.#indexedTo = horizon;
      for (const projectile of this.all) this.#index(this.#paths, projectile);
    }
    const { x: fromX, y: fromY } = stride.positionAt(now);
    const { x: toX, y: toY } = stride.positionAt(horizon);
    const found = [...this.#paths.searchAlong({ fromX, fromY, toX, toY, pad: radius + EPSILON })];
    for (const projectile of chasers ?? []) if (this.has(projectile)) found.push(projectile);
    return found;
  }

  /** Homing projectiles are left out, because `near` finds them through their target. */
  #index(paths: SpatialIndex<ActiveProjectile>, projectile: ActiveProjectile): void {
    if (projectile.target) return;
    const region = new Region();
    region.setSegment(sweptSegment(projectile.trajectory, this.#clock.now, this.#clock.horizon));
    paths.put(projectile, -1, region);
  }
}
