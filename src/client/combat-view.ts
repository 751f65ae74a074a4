import {
  ATTACK,
  CONFIRM,
  EVENTS,
  STOP,
  SUBSCRIBE,
  UNSUBSCRIBE,
  type AttackOrder,
  type AttackResult,
  type Refusal,
} from "../protocol/messages.ts";
import { snapshotOf, type StateShape } from "../protocol/snapshot.ts";
import { PACKING_VERSION } from "../protocol/unpack.ts";
import { Feed } from "./feed.ts";
import type { Live } from "./lookout.ts";
import { expectNumber } from "./options.ts";
import type { DrawingOptions, UnitView } from "./picture.ts";
import { Scene } from "./scene.ts";
import { Timeline } from "./timeline.ts";
import { View } from "./view.ts";

/** Leaves room for a patch and some jitter below the 1,000 ms at which a view resets. */
const LONGEST_DELAY_MS = 750;

/** The options of a live view. */
export interface CombatViewOptions extends DrawingOptions {
  /**
   * The buffer behind the fastest delivery seen, at most 750. "auto", the default, covers the patch interval
   * and recent jitter. A number lines the view up with the game's own interpolation.
   */
  readonly delayMs?: number | "auto";
  /** The most that "auto" chooses. Default: 250. */
  readonly maxDelayMs?: number;
  /** Where the `CombatState` is. Default: `room.state.combat`. */
  readonly state?: () => StateShape | undefined;
  /** Give it if the server has a `hostile` hook, so that this client claims hits on the same units. */
  readonly hostile?: (a: UnitView, b: UnitView) => boolean;
}

interface Signal {
  (callback: () => void): { readonly handlers: readonly unknown[] };
  remove(callback: () => void): void;
}

/** What a view uses of a room from the Colyseus SDK. A typed room fits, whatever its own messages are. */
interface JoinedRoom {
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

/**
 * Draws a room's fight on one timeline, slightly behind the server, so that a blow and its HP drop fall in
 * the same frame. Build it at any moment after the join, and call `update` once a frame.
 */
export class CombatView extends View {
  readonly #room: JoinedRoom;
  readonly #feed = new Feed(this.throwLater);
  readonly #timeline: Timeline;
  readonly #live: Live;
  #detach: (() => void) | undefined;

  /** Throws `CombatError` if an option is bad. */
  constructor(room: JoinedRoom, options: CombatViewOptions = {}) {
    const { delayMs = "auto", maxDelayMs = 250, state, hostile, ...drawing } = options;
    super(drawing);
    if (delayMs !== "auto") expectNumber(delayMs, "delayMs", LONGEST_DELAY_MS);
    expectNumber(maxDelayMs, "maxDelayMs", LONGEST_DELAY_MS);
    this.#room = room;
    this.#timeline = new Timeline(delayMs, maxDelayMs);
    this.#live = {
      sessionId: room.sessionId,
      hostile,
      claim: async (claim) => (await this.#ask<Partial<Refusal>>(CONFIRM, claim)).reason,
    };
    this.#attach(state ?? (() => (room.state as { combat?: StateShape } | undefined)?.combat));
  }

  /**
   * Orders a unit that this client owns; `unit` may be left out if it owns exactly one. It never rejects: a
   * request that gets no answer is refused as "disconnected". The swing is drawn once the server has sent it.
   */
  attack(order: Omit<AttackOrder, "unit"> & { readonly unit?: string }): Promise<AttackResult> {
    return this.#ask(ATTACK, order);
  }

  /** Cancels the unit's windup, repeat and held order. It is refused in the same ways as `attack`. */
  stop(unit?: string): Promise<{ readonly ok: true } | Refusal> {
    return this.#ask(STOP, { unit });
  }

  override dispose(): void {
    super.dispose();
    this.#detach?.();
    this.#detach = undefined;
  }

  /** @internal */
  protected advance(now: number): void {
    const feed = this.#feed;
    const timeline = this.#timeline;
    const fresh = feed.takeReset((state) => new Scene(this.stage, snapshotOf(state), this.#live));
    if (fresh) {
      timeline.restart(now, feed.sampledAt, feed.news);
      this.reset(fresh, () => fresh.advance(timeline.time, now));
    } else if (feed.scene) {
      timeline.advance(now, feed.sampledAt, feed.news);
      feed.scene.advance(timeline.time, now);
    }
  }

  #attach(findState: () => StateShape | undefined): void {
    const room = this.#room;
    const onState = () => {
      const state = findState();
      // Before the first state arrives, its fields are undefined.
      this.#feed.hearState(state?.now === undefined ? undefined : state);
    };
    const onReconnect = () => {
      this.#feed.hearReconnection();
      room.send(SUBSCRIBE as never, { packing: PACKING_VERSION } as never);
    };
    const stopListening = room.onMessage(EVENTS as never, this.#feed.hearBatch.bind(this.#feed) as never);
    const signals = [listen(room.onStateChange, onState), listen(room.onReconnect, onReconnect)];
    viewCounts.set(room, (viewCounts.get(room) ?? 0) + 1);
    onReconnect();
    onState();

    this.#detach = () => {
      for (const stop of signals) stop();
      viewCounts.set(room, viewCounts.get(room)! - 1);
      // The SDK would warn of each batch that is still on its way and finds no handler.
      if (viewCounts.get(room) === 0) void this.#ask(UNSUBSCRIBE, {}).then(stopListening);
      else stopListening();
    };
  }

  async #ask<Reply>(type: string, payload: object): Promise<Reply | Refusal> {
    try {
      return (await this.#room.request(type as never, payload as never)) as Reply;
    } catch (error) {
      return { ok: false, reason: (error as { reason?: string }).reason ?? "disconnected" };
    }
  }
}

/** Returns the function that stops it. The SDK's `remove` drops another callback if ours has been cleared. */
function listen(signal: Signal, callback: () => void): () => void {
  const emitter = signal(callback);
  return () => emitter.handlers.includes(callback) && signal.remove(callback);
}
