import type { MapSchema } from "@colyseus/schema";
import type { Flight } from "../shared/flight.ts";
import { Projectile } from "../schema/index.ts";
import { deleteEntry, isDeletionSent } from "../schema/maps.ts";

export interface Slot {
  readonly key: string;
  readonly projectile: Projectile;
  next: Slot | undefined;
}

/**
 * The entries of `state.projectiles`. Schema keeps a few bytes, on the server and on each client, for every
 * key and instance that it has ever seen, so both are used again once their removal has been patched.
 */
export class ProjectileSlots {
  readonly #map: MapSchema<Projectile>;
  #made = 0;
  /** The free slots, as a queue: the oldest is the first to have been patched. */
  #oldest: Slot | undefined;
  #newest: Slot | undefined;

  constructor(map: MapSchema<Projectile>) {
    this.#map = map;
  }

  add(flight: Flight): Slot {
    const slot = this.#take();
    const { projectile } = slot;
    projectile.id = flight.id;
    projectile.source = flight.source;
    projectile.attack = flight.attack;
    projectile.motion = flight.motion;
    projectile.at = flight.at;
    projectile.x = flight.x;
    projectile.y = flight.y;
    projectile.angle = flight.angle;
    projectile.speed = flight.speed;
    projectile.distance = flight.distance;
    projectile.target = flight.target;
    projectile.radius = flight.radius;
    projectile.pierce = flight.pierce;
    projectile.targets = flight.targets;
    projectile.claimant = flight.claimant;
    this.#map.set(slot.key, projectile);
    return slot;
  }

  remove(slot: Slot): void {
    deleteEntry(this.#map, slot.key);
    slot.next = undefined;
    if (this.#oldest) this.#newest!.next = slot;
    else this.#oldest = slot;
    this.#newest = slot;
  }

  #take(): Slot {
    const slot = this.#oldest;
    if (!slot || !isDeletionSent(this.#map, slot.key)) {
      return { key: (this.#made++).toString(36), projectile: new Projectile(), next: undefined };
    }
    this.#oldest = slot.next;
    return slot;
  }
}
