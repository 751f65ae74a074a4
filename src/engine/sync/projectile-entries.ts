import type { MapSchema } from "@colyseus/schema";
import { Projectile } from "../../schema/index.ts";
import { deleteEntry, isDeletionSent } from "../../schema/maps.ts";
import type { Flight } from "../../shared/flight.ts";

/** A key of `state.projectiles` and its instance. */
export interface ProjectileEntry {
  readonly key: string;
  readonly projectile: Projectile;
  next: ProjectileEntry | undefined;
}

/**
 * The entries of `state.projectiles`. Schema keeps a few bytes, on the server and on each client, for every
 * key and instance that it has ever seen, so both are used again once their removal has been patched.
 */
export class ProjectileEntries {
  readonly #map: MapSchema<Projectile>;
  #made = 0;
  /** The free entries, as a queue: the oldest is the first to have been patched. */
  #oldest: ProjectileEntry | undefined;
  #newest: ProjectileEntry | undefined;

  constructor(map: MapSchema<Projectile>) {
    this.#map = map;
  }

  add(flight: Flight): ProjectileEntry {
    const entry = this.#take();
    const { projectile } = entry;
    projectile.id = flight.id;
    projectile.source = flight.source;
    projectile.attack = flight.attack;
    projectile.motion = flight.motion as Projectile["motion"];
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
    this.#map.set(entry.key, projectile);
    return entry;
  }

  remove(entry: ProjectileEntry): void {
    deleteEntry(this.#map, entry.key);
    entry.next = undefined;
    if (this.#oldest) this.#newest!.next = entry;
    else this.#oldest = entry;
    this.#newest = entry;
  }

  #take(): ProjectileEntry {
    const entry = this.#oldest;
    if (!entry || !isDeletionSent(this.#map, entry.key)) {
      return { key: (this.#made++).toString(36), projectile: new Projectile(), next: undefined };
    }
    this.#oldest = entry.next;
    return entry;
  }
}
