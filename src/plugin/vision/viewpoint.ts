import type { HostedFight } from "../../engine/hosting.ts";
import type { ObservedBody, OwnerSight } from "../../engine/model/host.ts";
import type { Snapshot } from "../../protocol/snapshot.ts";
import { Audience } from "../audience/audience.ts";

/** What a group of clients sees of the fight. */
export interface Viewpoint extends OwnerSight {
  readonly audience: Audience;
  /** A number that changes whenever the result of `bodies` does. */
  readonly version: number;
  bodies(): Iterable<ObservedBody>;
  sees(body: ObservedBody): boolean;

  snapshot(): Snapshot;
}

/** Sees everything: the viewpoint of a spectator, and of every client in a room with no fog. */
export class Overview implements Viewpoint {
  readonly audience: Audience;
  readonly #fight: HostedFight;

  constructor(fight: HostedFight) {
    this.audience = new Audience(fight);
    this.#fight = fight;
  }

  get version(): number {
    return this.#fight.seq;
  }

  bodies(): Iterable<ObservedBody> {
    return this.#fight.observer.bodies.values();
  }

  sees(body: ObservedBody): boolean {
    return !body.removed;
  }

  saw(): boolean {
    return true;
  }

  seenSince(): number {
    return -Infinity;
  }

  lastSeenAt(): undefined {
    return undefined;
  }

  snapshot(): Snapshot {
    return this.#fight.snapshot();
  }
}
