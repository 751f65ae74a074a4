import {
  CONFIRM,
  EVENTS,
  SUBSCRIBE,
  UNSUBSCRIBE,
  type Claim,
  type Refusal,
} from "../../protocol/messages.ts";
import type { StateShape } from "../../protocol/snapshot.ts";
import { PACKING_VERSION } from "../../protocol/packing/v2/format.ts";
import type { Feed, SentBatch } from "./feed.ts";

interface Signal {
  (callback: () => void): { readonly handlers: readonly unknown[] };
  remove(callback: () => void): void;
}

/** What a view uses of a room from the Colyseus SDK. A typed room fits, whatever its own messages are. */
export interface JoinedRoom {
  readonly sessionId: string;
  readonly state: unknown;
  readonly onStateChange: Signal;
  readonly onReconnect: Signal;
  onMessage(type: never, callback: never): () => void;
  send(type: never, payload: never): void;
  request(type: never, payload: never): Promise<unknown>;
}

/** A room has one subscription, which ends with its last view. */
const viewCounts = new WeakMap<JoinedRoom, number>();

/** All that a view says to its room. It subscribes, and passes batches and patches on to a feed. */
export class Connection {
  readonly #room: JoinedRoom;
  #detach: (() => void) | undefined;

  constructor(room: JoinedRoom, feed: Feed, findState: () => StateShape | undefined) {
    this.#room = room;
    const onState = () => {
      const state = findState();
      // Before the first state arrives, its fields are undefined.
      feed.receiveState(state?.now === undefined ? undefined : state);
    };
    const onReconnect = () => {
      feed.receiveReconnection();
      room.send(SUBSCRIBE as never, { packing: PACKING_VERSION } as never);
    };
    const onBatch = (batch: SentBatch) => {
      if (!feed.receiveBatch(batch)) room.send(SUBSCRIBE as never, { packing: PACKING_VERSION } as never);
    };
    const stopListening = room.onMessage(EVENTS as never, onBatch as never);
    const signals = [listen(room.onStateChange, onState), listen(room.onReconnect, onReconnect)];
    viewCounts.set(room, (viewCounts.get(room) ?? 0) + 1);
    onReconnect();
    onState();

    this.#detach = () => {
      for (const stop of signals) stop();
      viewCounts.set(room, viewCounts.get(room)! - 1);
      // The SDK would warn of each batch that is still on its way and finds no handler.
      if (viewCounts.get(room) === 0) void this.request(UNSUBSCRIBE, {}).then(stopListening);
      else stopListening();
    };
  }

  /** Never rejects: a request that gets no answer is refused as "disconnected". */
  async request<Reply>(type: string, payload: object): Promise<Reply | Refusal> {
    try {
      return (await this.#room.request(type as never, payload as never)) as Reply;
    } catch (error) {
      return { ok: false, reason: (error as { reason?: string }).reason ?? "disconnected" };
    }
  }

  /** Resolves to the reason if the server rejects the claim. */
  async claim(claim: Claim): Promise<string | undefined> {
    return (await this.request<Partial<Refusal>>(CONFIRM, claim)).reason;
  }

  close(): void {
    this.#detach?.();
    this.#detach = undefined;
  }
}

/** Returns the function that stops it. The SDK's `remove` drops another callback if ours has been cleared. */
function listen(signal: Signal, callback: () => void): () => void {
  const emitter = signal(callback);
  return () => emitter.handlers.includes(callback) && signal.remove(callback);
}
