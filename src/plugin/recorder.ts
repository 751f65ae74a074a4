import { finished, type Writable } from "node:stream";
import { CombatError } from "../shared/combat-error.ts";
import type { CombatEvent } from "../protocol/events.ts";
import type { StateShape } from "../protocol/snapshot.ts";
import { ReplayWriter, type WriterOptions } from "../replay/writer.ts";

/** The real timers are kept, because a sink works in real time even while a simulation has replaced the global ones. */
const { setTimeout, clearTimeout } = globalThis;

/** A replay that is being written. */
export interface Recording {
  /**
   * Finishes the replay and ends the stream. Resolves when the stream has taken everything. Rejects if the stream
   * failed, fell too far behind, or takes nothing for 3 seconds. It is safe to call more than once.
   */
  stop(): Promise<void>;
}

/** Lines are written together, so a crash loses at most this much combat time. */
const CHUNK_MS = 500;
const CHUNK_CHARS = 64 * 1024;
const STUCK_MS = 3000;

/** Feeds a replay to a sink without ever waiting for it. */
export class Recorder {
  readonly writer: ReplayWriter;
  readonly #sink: Writable;
  readonly #maxBacklog: number;
  readonly #done: Promise<Error | undefined>;
  #settle: (error?: Error) => void = () => {};
  #writtenAt: number;
  #recording = true;
  #watchdog: NodeJS.Timeout | undefined;

  /** `onEnd` is called once, when the sink has finished or failed. */
  constructor(
    sink: Writable,
    state: StateShape,
    options: WriterOptions,
    maxBacklog: number,
    onEnd: (error: Error | undefined) => void,
  ) {
    if (typeof sink?.write !== "function" || typeof sink.on !== "function") {
      throw new CombatError("record.writable: expected a Node `Writable`, such as `createWriteStream(path)`");
    }
    this.writer = new ReplayWriter(state, options);
    this.#sink = sink;
    this.#maxBacklog = maxBacklog;
    this.#writtenAt = state.now;
    this.#done = new Promise<Error | undefined>((resolve) => (this.#settle = resolve)).then((error) => {
      clearTimeout(this.#watchdog);
      onEnd(error);
      return error;
    });
    // `finished` leaves its listeners on the sink, so that a later error cannot crash the process.
    finished(sink, { readable: false }, (error) => {
      if (error) this.#fail(`its sink failed: ${error.message}`, error);
      else if (this.#recording) this.#fail("its sink was ended; call `stop()` instead");
      else this.#settle();
    });
    this.#write();
  }

  receive(event: CombatEvent): void {
    if (!this.#recording) return;
    this.writer.receive(event);
    // One step may cover hours, if the clock has jumped.
    if (this.writer.waiting > Math.max(this.#maxBacklog, CHUNK_CHARS)) this.#writeUnlessBehind();
  }

  /** Call it after each step. */
  sample(state: StateShape): void {
    if (!this.#recording) return;
    this.writer.sample(state);
    if (state.now - this.#writtenAt < CHUNK_MS && this.writer.waiting < CHUNK_CHARS) return;
    this.#writtenAt = state.now;
    this.#writeUnlessBehind();
  }

  #writeUnlessBehind(): void {
    if (this.#sink.writableLength <= this.#maxBacklog) return this.#write();
    this.#fail(`its sink is more than ${this.#maxBacklog} bytes behind (limits.replayBacklogBytes)`);
    this.#guard(() => this.#sink.end());
  }

  async stop(state: StateShape): Promise<void> {
    if (this.#recording) {
      this.#recording = false;
      this.writer.end(state);
      this.#write();
      this.#guard(() => this.#sink.end());
      this.#watchProgress(this.#sink.writableLength);
    }
    const error = await this.#done;
    if (error) throw error;
  }

  #write(): void {
    const text = this.writer.take();
    if (text) this.#guard(() => this.#sink.write(text));
  }

  #guard(use: () => void): void {
    try {
      use();
    } catch (error) {
      this.#fail(`its sink threw: ${String(error)}`, error);
    }
  }

  #watchProgress(backlog: number): void {
    this.#watchdog = setTimeout(() => {
      if (this.#sink.writableLength < backlog) this.#watchProgress(this.#sink.writableLength);
      else this.#fail(`its sink took nothing for ${STUCK_MS} ms`);
    }, STUCK_MS);
  }

  #fail(problem: string, cause?: unknown): void {
    this.#recording = false;
    this.#settle(new CombatError(`The recording stopped because ${problem}`, { cause }));
  }
}
