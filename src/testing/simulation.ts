import type { Room } from "@colyseus/core";
import { z } from "zod";
import type { CombatView } from "../client/combat-view.ts";
import { callback, parse } from "../engine/config/validate.ts";
import { seededRandom } from "../engine/structures/random.ts";
import { CombatPlugin } from "../plugin/combat-plugin.ts";
import type { Witness } from "../plugin/witness.ts";
import type { CombatEvent } from "../protocol/events.ts";
import { isPromise } from "../shared/callbacks.ts";
import { CombatError } from "../shared/combat-error.ts";
import { VirtualClient, type JoinOptions, type SimulationParts, type SimulatedClient } from "./client.ts";
import { Failures } from "./failures.ts";
import { replaceGlobals } from "./globals.ts";
import { Journal } from "./journal.ts";
import { noteUncaughtExceptions } from "./room-errors.ts";
import { ServerLog } from "./server-log.ts";
import { VirtualServer, prepareMatchMaker, removeRoomType, type RoomClass } from "./server.ts";
import { VirtualTime } from "./virtual-time.ts";

/** The longest that a join waits for the views to draw it. */
const CATCH_UP_MS = 2000;
/** How much of the timeline is shown on either side of a broken guarantee. */
const CONTEXT_MS = 200;

/** The options of `simulate`. */
export interface SimulateOptions {
  /** Seeds `Math.random` and the links' jitter. The same seed gives the same run. Default: 1. */
  readonly seed?: number;
  /** The options that the room's `onCreate` is given. */
  readonly options?: object;
  /** The frames that each client draws in a second. Default: 60. */
  readonly fps?: number;
  /**
   * For a test that expects errors. It is called with each error from the game's code, and the error then fails the
   * test only if this throws.
   */
  readonly onError?: (error: unknown) => void;
}

const format = z.strictObject({
  seed: z.number().default(1),
  options: z.looseObject({}).default({}),
  fps: z.number().min(1).max(1000).default(60),
  onError: callback.optional(),
});
const duration = z
  .number()
  .min(0)
  .max(2 ** 31 - 1);

let running: Pick<Simulation, "dispose"> | undefined;

/**
 * Creates a room as Colyseus does, on virtual time. Until `dispose`, the simulation controls the timers, the clocks and
 * `Math.random`. Only one simulation runs at a time, so a new one first disposes of the last.
 */
export async function simulate<R extends Room>(
  roomClass: RoomClass<R>,
  given: SimulateOptions = {},
): Promise<Simulation<R>> {
  parse(callback, roomClass, "simulate.room");
  const { seed, options, fps } = parse(format, given, "simulate");
  await running?.dispose();
  await prepareMatchMaker();

  const failures = new Failures(given.onError);
  const time = new VirtualTime(failures);
  const restorers = [
    () => time.stop(),
    replaceGlobals(time, seed),
    noteUncaughtExceptions(roomClass.prototype as Room, failures.add),
    removeRoomType,
  ];
  const restore = () => restorers.forEach((undo) => undo());
  const log = new ServerLog();
  const journal = new Journal(time);
  const witness: Witness = {
    event: (event) => (log.add(event), journal.addEvent(event)),
    refusal: (refusal) => journal.addRefusal(refusal),
    error: failures.add,
  };
  const server = await time
    .finish(VirtualServer.start(roomClass, options, witness), "The room's onCreate")
    .catch((error: unknown) => {
      restore();
      // Colyseus's own error has lost the stack of the room's.
      failures.throwIfAny();
      throw error;
    });
  log.hasFog = CombatPlugin.of(server.room)?.hasFog ?? false;
  const simulation = new Simulation(
    server.room,
    { time, failures, server, log, journal, fps },
    seed,
    restore,
  );
  running = simulation;
  if (failures.hasAny) await simulation.dispose();
  return simulation;
}

/** A room and its clients on virtual time. Each method that lets time pass rejects at the first error in the game's code. */
export class Simulation<R extends Room = Room> {
  readonly room: R;
  /** The events that the server has raised, oldest first. */
  readonly events: readonly CombatEvent[];
  readonly #parts: SimulationParts;
  /** Each link has random numbers of its own, so that the traffic of one client does not change the jitter of another. */
  readonly #nextSeed: () => number;
  readonly #restore: () => void;
  readonly #clients = new Set<VirtualClient>();
  #disposal: Promise<void> | undefined;

  /** @internal */
  constructor(room: R, parts: SimulationParts, seed: number, restore: () => void) {
    this.room = room;
    this.events = parts.log.events;
    this.#parts = parts;
    this.#nextSeed = seededRandom(seed + 0.5);
    this.#restore = restore;
  }

  /** The ms since the simulation began. */
  get now(): number {
    return this.#parts.time.now;
  }

  /**
   * Connects a client, and lets time pass until every view has drawn its arrival. If the room refuses the client, this
   * rejects with the room's error.
   */
  join(options: JoinOptions<R> & { readonly view: false }): Promise<SimulatedClient<R, undefined>>;
  join<V extends Pick<CombatView, "metrics"> = CombatView>(
    options?: JoinOptions<R, V>,
  ): Promise<SimulatedClient<R, V>>;
  async join(options: unknown = {}): Promise<unknown> {
    const { time, log } = this.#parts;
    const isUsed = (id: string) => [...this.#clients].some(({ sessionId }) => sessionId === id);
    let number = 1;
    while (isUsed(`player${number}`)) number++;
    const client = new VirtualClient(this.#parts, options, `player${number}`, seededRandom(this.#nextSeed()));
    if (isUsed(client.sessionId))
      throw new CombatError(`join.sessionId: "${client.sessionId}" has been used`);
    this.#clients.add(client);
    try {
      await time.finish(client.join(), "The join");
    } catch (error) {
      if (!client.room) this.#clients.delete(client);
      this.#parts.failures.throwIfAny();
      throw error;
    }
    const joinedAt = log.events.at(-1)?.at ?? 0;
    const isBehind = ({ isWatching, view, events }: VirtualClient) =>
      isWatching && view!.findState() && (events.length === 0 || view!.time < joinedAt);
    await time.until(() => !client.view || ![...this.#clients].some(isBehind), CATCH_UP_MS);
    return client;
  }

  /** Lets this much time pass, in whole ms. */
  async run(ms: number): Promise<void> {
    await this.#parts.time.until(() => false, parse(duration, ms, "run.ms"));
  }

  /**
   * Lets time pass until `condition` returns a truthy value. After `timeoutMs` it rejects, with an error that quotes
   * the condition.
   */
  async until(condition: () => unknown, timeoutMs = 10_000): Promise<void> {
    parse(callback, condition, "until.condition");
    const holds = () => {
      const answer = condition();
      if (isPromise(answer))
        throw new CombatError("until.condition: it must answer at once, and not with a promise");
      return answer;
    };
    if (!(await this.#parts.time.until(holds, parse(duration, timeoutMs, "until.timeoutMs"))))
      throw new CombatError(`Timed out after ${timeoutMs} ms of waiting for ${String(condition)}`);
  }

  /** Throws if a view has broken one of its guarantees. The error shows the timeline around that moment. */
  check(): void {
    const { failures, journal } = this.#parts;
    failures.throwIfAny();
    for (const { sessionId, guarantees } of this.#clients) {
      if (!guarantees?.breach) continue;
      const { guarantee, text, at } = guarantees.breach;
      const frames = journal.table([sessionId], at - CONTEXT_MS, at + CONTEXT_MS);
      throw new CombatError(
        `The view of ${sessionId} broke guarantee ${guarantee} at ${at} ms: ${text}.\n\n${frames}`,
      );
    }
  }

  /** Returns a table of what the server did and what each client drew, side by side, between two values of `now`. */
  timeline(fromMs = 0, toMs = Infinity): string {
    return this.#parts.journal.table(
      Array.from(this.#clients, ({ sessionId }) => sessionId),
      fromMs,
      toMs,
    );
  }

  /**
   * Closes the room, and restores the real timers and globals. Rejects with any error from the game's code that has not
   * been thrown yet.
   */
  dispose(): Promise<void> {
    if (this.#disposal) return this.#disposal.catch(() => {});
    return (this.#disposal = this.#close());
  }

  async #close(): Promise<void> {
    const { time, server, failures } = this.#parts;
    try {
      await time.finish(server.stop(), "The room's onLeave or onDispose");
    } finally {
      for (const client of this.#clients) client.unplug();
      this.#restore();
      running = undefined;
    }
    failures.throwIfAny();
  }
}
