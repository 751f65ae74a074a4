import type { Client } from "@colyseus/core";
import type { HostedFight } from "../../engine/hosting.ts";
import type { VisionOptions } from "./options.ts";
import { StateViews } from "./state-views.ts";
import type { Viewpoint } from "./viewpoint.ts";
import { Vision } from "./vision.ts";

/** All that a room with the `vision` option has besides: `vision` for the stream, and the views. */
export class Fog {
  readonly vision: Vision;

  readonly #clients: () => Iterable<Client>;
  readonly #views: StateViews;

  constructor(
    fight: HostedFight,
    options: VisionOptions,
    overview: Viewpoint,
    clients: () => Iterable<Client>,
  ) {
    this.vision = new Vision(fight, options, overview, clients);

    this.#clients = clients;
    this.#views = new StateViews(fight);
  }

  /** The fight has moved to another state. If that is a copy, no events tell of the units that are gone. */
  reset(isCopy: boolean): void {
    this.#views.reset();
    if (isCopy) this.vision.reset();
  }

  beforeFullState(client: Client): void {
    this.#views.beforeFullState(client);
  }

  forget(sessionId: string): void {
    this.#views.forget(sessionId);
    this.vision.forget(sessionId);
  }

  /** Call it once the stream has had its look, so that the patch holds just the units that the stream has told of. */
  beforePatch(): void {
    this.#views.beforePatch(this.#clients(), (sessionId) => this.vision.viewpointOf(sessionId));
  }
}
