import { padOf } from "../../shared/flight/swept-segment.ts";
import type { Segment } from "../../shared/grid/region.ts";
import type { ActiveProjectile } from "../model/projectile.ts";
import type { Space } from "./space.ts";
import type { ZoneIndex } from "./zone-index.ts";

/** A lane's fields in `#numbers`: the launch point and time, the velocity, the flight's end, and the sweep's width. */
const X = 0;
const Y = 1;
const AT = 2;
const VX = 3;
const VY = 4;
const END = 5;
const PAD = 6;
const FIELDS = 7;

/**
 * A set of projectiles, with their lines side by side in one array. In most steps a projectile crosses empty ground,
 * and finding that out from here is several times quicker than fetching its objects from memory.
 */
export class Lanes {
  readonly #projectiles: ActiveProjectile[] = [];
  #numbers = new Float64Array(FIELDS * 16);
  readonly #segment: Segment = { fromX: 0, fromY: 0, toX: 0, toY: 0, pad: 0 };

  /** In no particular order. */
  get all(): readonly ActiveProjectile[] {
    return this.#projectiles;
  }

  has(projectile: ActiveProjectile): boolean {
    return this.#projectiles[projectile.lane] === projectile;
  }

  add(projectile: ActiveProjectile): void {
    projectile.lane = this.#projectiles.push(projectile) - 1;
    const { trajectory, target } = projectile;
    const start = FIELDS * projectile.lane;
    if (start === this.#numbers.length) {
      const full = this.#numbers;
      (this.#numbers = new Float64Array(2 * full.length)).set(full);
    }
    const numbers = this.#numbers;
    numbers[start + X] = trajectory.x;
    numbers[start + Y] = trajectory.y;
    // A homing projectile does not keep to its line. An infinite launch time makes every step sweep it.
    numbers[start + AT] = target ? Infinity : trajectory.at;
    numbers[start + VX] = trajectory.vx;
    numbers[start + VY] = trajectory.vy;
    numbers[start + END] = trajectory.spentAt;
    numbers[start + PAD] = padOf(trajectory, trajectory.flight.distance);
  }

  delete(projectile: ActiveProjectile): void {
    if (!this.has(projectile)) return;
    const last = this.#projectiles.pop()!;
    if (last === projectile) return;
    this.#numbers.copyWithin(FIELDS * projectile.lane, FIELDS * last.lane, FIELDS * (last.lane + 1));
    this.#projectiles[(last.lane = projectile.lane)] = last;
  }

  clear(): void {
    this.#projectiles.length = 0;
  }

  /** Passes `sweep` each projectile that may touch a body or a barrier, or end, in the step from `from` to `to`. */
  forEachToSweep(
    space: Space,
    barriers: ZoneIndex,
    from: number,
    to: number,
    sweep: (projectile: ActiveProjectile) => void,
  ): void {
    const numbers = this.#numbers;
    const segment = this.#segment;
    const hasBarriers = barriers.size > 0;
    let bodies: ReturnType<Space["indexFrom"]> | undefined;
    for (let lane = 0, start = 0; lane < this.#projectiles.length; lane++, start += FIELDS) {
      const at = numbers[start + AT]!;
      if (at < from) {
        segment.fromX = numbers[start + X]! + numbers[start + VX]! * (from - at);
        segment.fromY = numbers[start + Y]! + numbers[start + VY]! * (from - at);
        segment.toX = numbers[start + X]! + numbers[start + VX]! * (to - at);
        segment.toY = numbers[start + Y]! + numbers[start + VY]! * (to - at);
        segment.pad = numbers[start + PAD]!;
        const mayEnd = numbers[start + END]! <= to + 1 || (hasBarriers && barriers.along(segment).length > 0);
        if (!mayEnd && (bodies ??= space.indexFrom(from)).searchAlong(segment).length === 0) continue;
        // It may have been skipped in the steps before.
        this.#projectiles[lane]!.sweptTo = from;
      }
      sweep(this.#projectiles[lane]!);
    }
  }
}
