import { EVENTS } from "../../protocol/messages.ts";
import type { SentBatch } from "./feed.ts";
import type { JoinedRoom } from "./room.ts";

export interface RoomListener {
  readonly onBatch: (batch: SentBatch) => void;
  readonly onState: () => void;
  readonly onReconnect: () => void;
}

/**
 * Passes a room's batches, patches and reconnections on to its views, whatever the game does to its own listeners.
 * An ordinary listener of an SDK signal is not safe: it is skipped when a `once` listener fires, dropped when the game
 * removes a listener twice, and cleared by `removeAllListeners`. So this wraps the signal's `invoke` instead.
 */
export class RoomEvents {
  readonly #room: JoinedRoom;
  readonly #listeners = new Set<RoomListener>();
  #removeBatchHandler: (() => void) | undefined;

  constructor(room: JoinedRoom) {
    this.#room = room;
    tap(room.onStateChange, () => this.#listeners.forEach((listener) => listener.onState()));
    tap(room.onReconnect, () => this.#listeners.forEach((listener) => listener.onReconnect()));
    const { removeAllListeners } = room;
    room.removeAllListeners = () => {
      removeAllListeners?.call(room);
      this.#renewBatchHandler();
    };
  }

  /** Returns the function that removes the listener. */
  listen(listener: RoomListener): () => void {
    this.#listeners.add(listener);
    this.#renewBatchHandler();
    return () => {
      this.#listeners.delete(listener);
      this.#renewBatchHandler();
    };
  }

  #renewBatchHandler(): void {
    const onBatch = (batch: SentBatch) => this.#listeners.forEach((listener) => listener.onBatch(batch));
    this.#removeBatchHandler?.();
    this.#removeBatchHandler =
      this.#listeners.size > 0 ? this.#room.onMessage(EVENTS as never, onBatch as never) : undefined;
  }
}

/** Calls `callback` before the signal's listeners. A game's stand-in for a room may have no `invoke`. */
function tap(signal: JoinedRoom["onReconnect"], callback: () => void): void {
  const { invoke } = signal;
  if (!invoke) return void signal(callback);
  signal.invoke = (...args) => {
    callback();
    invoke(...args);
  };
}
