import type { Writable } from "node:stream";
import { logger, type Client, type Room } from "@colyseus/core";
import { adopt } from "../engine/adopt.ts";
import { act } from "../engine/call.ts";
import { takeOverShots } from "../engine/claims.ts";
import { remove } from "../engine/lifecycle.ts";
import type { Host, World } from "../engine/world.ts";
import { CombatError } from "../protocol/combat-error.ts";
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
  readonly #world: World;
  readonly #settings: Settings;
  readonly #room: () => Room | undefined;
  readonly #stream: Stream;
  readonly #sessions = new Sessions();
  readonly #recorders = new Set<Recorder>();
  #attached = false;
  /** The wall time of the first swing, until the room steps or is warned; after that, Infinity. */
  #unsteppedSince: number | undefined;

  constructor(world: World, settings: Settings, room: () => Room | undefined) {
    this.maxRewindMs = settings.maxRewindMs;
    this.#world = world;
    this.#settings = settings;
    this.#room = room;
    this.#stream = new Stream(world, () => room()!.clients);
    this.requests = new Requests(() => this.followState(), this.#stream, settings);
    world.host = this;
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
  followState(): World {
    const world = this.#world;
    if (world.busy) return world;
    const state = this.#findState();
    if (state === world.state) return world;
    if (!state) {
      throw new CombatError(
        "state: found no CombatState; declare `combat: CombatState` in the room's state and assign that before " +
          "using the plugin (in `onCreate` at the earliest), or point to it with the `state` option",
      );
    }
    adopt(world, state);
    // devMode keeps seats for the clients of a restored room, but they may never come back.
    for (const owner of world.owners.names())
      if (this.#room()?.hasReservedSeat(owner)) this.#sessions.add(owner);
    for (const recorder of this.#recorders) recorder.writer.reset(state);
    return world;
  }

  isConnected(owner: string): boolean {
    return this.#room()?.clients.get(owner) !== undefined;
  }

  hear(event: CombatEvent): void {
    if (event.type === "swing") this.#unsteppedSince ??= Date.now();
    this.#stream.hear(event);
    for (const recorder of this.#recorders) if (recorder.recording) recorder.writer.hear(event);
  }

  join(client: Client): void {
    this.#sessions.add(client.sessionId, client);
  }

  step(run: () => void): void {
    const world = this.followState();
    this.#unsteppedSince = Infinity;
    this.#seeOffDeparted();
    run();
    this.#stream.afterStep();
    for (const recorder of this.#recorders) recorder.sample(world.state);
  }

  record(sink: Writable): Recording {
    const recorder = new Recorder(sink, this.#settledState(), this.#settings.replayBacklogBytes, (error) => {
      this.#recorders.delete(recorder);
      if (error) this.#world.onError!(error);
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

  /** With the game's writes read, so that it has no HP that no event accounts for, and no NaN. */
  #settledState(): CombatState {
    const world = this.followState();
    return act(world, () => world.state);
  }

  #beforePatch(): void {
    this.#settledState();
    this.#seeOffDeparted();
    this.#stream.beforePatch();
    if (Date.now() - (this.#unsteppedSince ?? Infinity) < STEP_PATIENCE_MS) return;
    this.#unsteppedSince = Infinity;
    logger.warn(
      "colyseus-combat: units have attacked, but step() has never been called, so no hit can land. Add to onCreate:\n" +
        "  this.setFixedTimestep(({ dtMs }) => this.plugins.combat.step(dtMs), 30);",
    );
  }

  #seeOffDeparted(): void {
    const world = this.#world;
    const room = this.#room();
    for (const sessionId of room && !world.busy ? this.#sessions.takeDeparted(room) : []) {
      this.#stream.unsubscribe(sessionId);
      this.requests.forget(sessionId);
      act(world, () => {
        takeOverShots(world, sessionId);
        if (this.#settings.onOwnerLeave === "keep") return;
        for (const body of world.owners.of(sessionId)) remove(world, body);
      });
    }
  }

  /** By shape: a restored state, or one from another copy of this package, is not of our class. */
  #findState(): CombatState | undefined {
    const { findState } = this.#settings;
    const state = findState
      ? findState()
      : (this.#room()?.state as { combat?: CombatState } | undefined)?.combat;
    return state === this.#world.state || (state?.units && state.projectiles) ? state : undefined;
  }
}
