import { projectilePosition, type ProjectileView, type UnitView } from "colyseus-combat/client";
import type { Projectile } from "colyseus-combat/schema";
import { enemiesOf, touches } from "./contact.ts";

/** The plain client's flight is tested for contact this often, so that it never tunnels in a slow frame. */
const SWEEP_MS = 2;

/** A projectile of the plain client. It flies on the local clock, at the true speed, until it touches an enemy. */
export class PlainShot implements ProjectileView {
  readonly id: number;
  readonly attack: string;
  readonly source: string;
  x: number;
  y: number;
  angle: number;
  progress = 0;
  /** The local time at which it started to move. */
  since: number;
  isOver = false;
  readonly #flight: Projectile;
  #flownMs = 0;

  constructor(projectile: Projectile, now: number) {
    // The instance in state is reused for a later flight.
    this.#flight = projectile.clone();
    ({ id: this.id, attack: this.attack, source: this.source } = projectile);
    ({ x: this.x, y: this.y, angle: this.angle } = projectile);
    this.since = now;
  }

  /** True if it has touched an enemy, where it then stays. */
  fly(now: number, units: ReadonlyMap<string, UnitView>): boolean {
    const flight = this.#flight;
    const target = units.get(flight.target ?? "");
    const enemies = enemiesOf(this, units);
    const wholeMs = (flight.distance / flight.speed) * 1000;
    if (target) this.angle = Math.atan2(target.y - flight.y, target.x - flight.x);

    while (!this.isOver && this.#flownMs < now - this.since) {
      this.#flownMs = Math.min(this.#flownMs + SWEEP_MS, now - this.since);
      ({ x: this.x, y: this.y } = projectilePosition(flight, flight.at + this.#flownMs, target));
      this.progress = Math.min(1, this.#flownMs / wholeMs);
      if (enemies.some((enemy) => touches(this, enemy))) return (this.isOver = true);
      this.isOver = this.progress === 1;
    }
    return false;
  }
}
