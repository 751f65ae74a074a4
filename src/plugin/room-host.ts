import type { Writable } from "node:stream";
import { logger, type Client, type Room } from "@colyseus/core";
import type { Host, HostedFight } from "../engine/hosting.ts";
import { CombatError } from "../shared/combat-error.ts";
import type { CombatEvent } from "../protocol/events.ts";
import type { CombatState } from "../schema/index.ts";
import type { Settings } from "./options.ts";
import { Recorder, type Recording } from "./recorder.ts";
import { Requests } from "./requests.ts";
import { Sessions } from "./sessions.ts";
import { Stream } from "./stream.ts";

/** How long after its first swing a room that has never stepped is warned, in wall ms. */
const STEP_PATIENCE_MS = 1000;

/** Ties a fight to its room: the state, the patches, the clients and the recordings. */
export class RoomHost implements Host {
  readonly maxRewindMs: number;
  readonly requests: Requests;
  readonly #fight: HostedFight;
  readonly #settings: Settings;
  readonly #room: () => Room | undefined;
  readonly #stream: Stream;
  readonly #sessions = new Sessions();
  readonly #recorders = new Set<Recorder>();
  #attached = false;
  /** The wall time of the first swing, until the room steps or is warned; after that, Infinity. */
  #unsteppedSince: number | undefined;

  constructor(fight: HostedFight, settings: Settings, room: () => Room | undefined) {
    this.maxRewindMs = settings.maxRewindMs;
    this.#fight = fight;
    this.#settings = settings;
    this.#room = room;
    this.#stream = new Stream(fight, () => room()!.clients);
    this.requests = new Requests(
      () => this.followState(),
      this.#stream,
      settings,
      () => room()!.clock.currentTime,
    );
    fight.setHost(this);
  }

  /** Plugins have no patch hook, so this runs after the room's own `onBeforePatch`. */
  attach(): void {
    if (this.#attached) return;
    this.#attached = true;
    const room = this.#room()!;
    const roomsOwn = room.onBeforePatch?.bind(room);
    room.onBeforePatch = (state) => {
      const result = roomsOwn?.(state);
      if (this.#findState()) this.#beforePatch();
      return result;
    };
  }

  /** Adopts the room's state, if it is not the one in use. */
  followState(): HostedFight {
    const fight = this.#fight;
    if (fight.busy) return fight;
    const state = this.#findState();
    if (state === fight.state) return fight;
    if (!state) {
      throw new CombatError(
        "state: found no CombatState; declare `combat: CombatState` in the room's state and assign that before " +
          "using the plugin (in `onCreate` at the earliest), or point to it with the `state` option",
      );
    }
    fight.adopt(state);
    // devMode keeps seats for the clients of a restored room, but they may never come back.
    for (const owner of fight.owners()) if (this.#room()?.hasReservedSeat(owner)) this.#sessions.add(owner);
    for (const recorder of this.#recorders) recorder.writer.reset(state);
    return fight;
  }

  isConnected(owner: string): boolean {
    return this.#room()?.clients.get(owner) !== undefined;
  }

  receive(event: CombatEvent): void {
    if (event.type === "swing") this.#unsteppedSince ??= Date.now();
    this.#stream.receive(event);
    for (const recorder of this.#recorders) if (recorder.recording) recorder.writer.hear(event);
  }

  join(client: Client): void {
    this.#sessions.add(client.sessionId, client);
  }

  step(run: () => void): void {
    const fight = this.followState();
    this.#unsteppedSince = Infinity;
    this.#releaseDeparted();
    run();
    this.#stream.afterStep();
    for (const recorder of this.#recorders) recorder.sample(fight.state);
  }

  record(sink: Writable): Recording {
    const recorder = new Recorder(sink, this.#settledState(), this.#settings.replayBacklogBytes, (error) => {
      this.#recorders.delete(recorder);
      if (error) this.#fight.report(error);
    });
    this.#recorders.add(recorder);
    return {
      stop: () => {
        const stopped = recorder.stop(this.#settledState());
        // `onError` has been told, so a caller that does not wait must not crash the process.
        stopped.catch(() => {});
        return stopped;
      },
    };
  }

  async dispose(): Promise<void> {
    await Promise.allSettled([...this.#recorders].map((recorder) => recorder.stop(this.#settledState())));
  }

  #settledState(): CombatState {
    const fight = this.followState();
    fight.settle();
    return fight.state;
  }

  #beforePatch(): void {
    this.#settledState();
    this.#releaseDeparted();
    this.#stream.beforePatch();
    if (Date.now() - (this.#unsteppedSince ?? Infinity) < STEP_PATIENCE_MS) return;
    this.#unsteppedSince = Infinity;
    logger.warn(
      "colyseus-combat: units have attacked, but step() has never been called, so no hit can land. Add to onCreate:\n" +
        "  this.setFixedTimestep(({ dtMs }) => this.plugins.combat.step(dtMs), 30);",
    );
  }

  #releaseDeparted(): void {
    const fight = this.#fight;
    const room = this.#room();
    for (const sessionId of room && !fight.busy ? this.#sessions.takeDeparted(room) : []) {
      this.#stream.unsubscribe(sessionId);
      this.requests.forget(sessionId);
      fight.releaseOwner(sessionId, this.#settings.onOwnerLeave);
    }
  }

  /** By shape: a restored state, or one from another copy of this package, is not of our class. */
  #findState(): CombatState | undefined {
    const { findState } = this.#settings;
    const state = findState
      ? findState()
      : (this.#room()?.state as { combat?: CombatState } | undefined)?.combat;
    return state === this.#fight.state || (state?.units && state.projectiles) ? state : undefined;
  }
}
