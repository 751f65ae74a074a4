import type { HostedFight } from "../../engine/hosting.ts";
import type { ObservedBody } from "../../engine/model/host.ts";
import type { Snapshot } from "../../protocol/snapshot.ts";
import type { Point } from "../../shared/geometry.ts";
import { Audience } from "../audience/audience.ts";

/** What a group of clients sees of the fight. */
export interface Viewpoint {
  readonly audience: Audience;
  /** It changes whenever `bodies` does. */
  readonly version: number;
  bodies(): Iterable<ObservedBody>;
  sees(body: ObservedBody): boolean;
  couldSee(body: ObservedBody, time: number): boolean;
  /** Since when a unit has been in sight without a break. Infinity if it is hidden. */
  seenSince(body: ObservedBody): number;
  /** Undefined for a unit that has never been in sight. */
  lastSeenAt(body: ObservedBody): Point | undefined;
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

  couldSee(): boolean {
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
