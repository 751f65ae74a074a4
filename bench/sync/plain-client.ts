import type { Room } from "@colyseus/sdk";
import { projectilePosition, type CombatState, type Projectile } from "colyseus-combat";
import type { Picture } from "./observer.ts";

/**
 * The usual Colyseus client: it starts an animation or a flight when the patch with it arrives, and reads HP
 * and positions from state. A sprite flies on when its projectile leaves the state. It is given the benefit
 * of the doubt: one that draws level with its target counts as having hit, even if it passes to one side.
 */
export class PlainClient {
  readonly #room: Room;
  readonly #swings = new Map<string, { id: number; hitMs: number[]; startedAt: number }>();
  readonly #flights = new Map<number, { flight: Projectile; startedAt: number }>();
  #lastFlight = 0;

  constructor(room: Room, clock: () => number) {
    this.#room = room;
    room.onStateChange(() => {
      const { units, projectiles } = room.state.combat as CombatState;
      for (const { id, swing } of units.values()) {
        if (!swing || swing.id === this.#swings.get(id)?.id) continue;
        this.#swings.set(id, { id: swing.id, hitMs: [...swing.hitMs], startedAt: clock() });
      }
      const fresh = [...projectiles.values()].filter(({ id }) => id > this.#lastFlight);
      for (const projectile of fresh) {
        this.#flights.set(projectile.id, { flight: projectile.toJSON() as Projectile, startedAt: clock() });
        this.#lastFlight = Math.max(this.#lastFlight, projectile.id);
      }
    });
  }

  draw(clock: number): Picture {
    const state = this.#room.state.combat as CombatState | undefined;
    const units = new Map();
    for (const { id, x, y, radius, hp, alive } of state?.units.values() ?? []) {
      const swing = this.#swings.get(id);
      units.set(id, {
        id,
        x,
        y,
        radius,
        hp,
        alive,
        swing: swing && { ...swing, elapsedMs: clock - swing.startedAt },
      });
    }
    const projectiles = new Map();
    for (const [id, { flight, startedAt }] of this.#flights) {
      const target = units.get(flight.source.replace("a", "t"));
      const time = flight.at + clock - startedAt;
      const tip = projectilePosition(flight, time, target);
      const reach = Math.hypot(target.x - flight.x, target.y - flight.y) - target.radius;
      const hasArrived = ((time - flight.at) * flight.speed) / 1000 >= reach;
      projectiles.set(id, {
        id,
        source: flight.source,
        ...(hasArrived ? { x: target.x, y: target.y } : tip),
      });
      if (hasArrived) this.#flights.delete(id);
    }
    return { units, projectiles };
  }
}
