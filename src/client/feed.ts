import type { CombatEvent } from "../protocol/events.ts";
import type { EventBatch } from "../protocol/messages.ts";
import type { StateShape } from "../protocol/snapshot.ts";
import { unpack } from "../protocol/unpack.ts";
import { sample } from "./sample.ts";
import type { Scene } from "./scene.ts";

/** Further behind the news than this, a view resets rather than catch up. */
const MAX_BEHIND_MS = 1000;
/** The same for events, which can pile up while combat time stands still. */
const MAX_UNDRAWN_EVENTS = 100_000;

/**
 * Ties the stream and the state together by `seq`, and feeds both to a scene. When it cannot, it lets go of
 * the scene, and waits for a state from which the stream carries on without a gap.
 */
export class Feed {
  /** The latest combat time heard. */
  news = 0;
  /** The combat time of the latest patch. */
  sampledAt = 0;
  /** Undefined while a reset is due. */
  scene: Scene | undefined;
  /** Hears of a batch that cannot be read. */
  readonly #onError: (error: unknown) => void;
  #state: StateShape | undefined;
  /** Every event up to this `seq` has been heard, or is in the state that the scene started from. */
  #seq = -1;
  /** A reset needs a state that has reached this `seq`, and then the events in `#backlog`. */
  #neededSeq = 0;
  #backlog: CombatEvent[] = [];
  #undrawn = 0;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  hearBatch({ from, to, now, events: sent }: EventBatch<CombatEvent[] | Uint8Array>): void {
    let events: CombatEvent[] = [];
    try {
      events = Array.isArray(sent) ? sent : unpack(sent, from, now);
    } catch (error) {
      this.#onError(error);
      from = to + 1;
    }
    const isGap = from > this.#seq + 1;
    const isBehind =
      this.scene && (now - this.scene.time > MAX_BEHIND_MS || this.#undrawn > MAX_UNDRAWN_EVENTS);
    if (isGap || isBehind) this.#letGo(Math.max(from - 1, this.#seq));

    for (const event of events) {
      if (event.seq <= this.#seq) continue;
      if (this.scene) this.scene.hear(event);
      else this.#backlog.push(event);
    }
    this.#undrawn += events.length;
    this.#seq = Math.max(this.#seq, to);
    this.news = Math.max(this.news, now);
    if (this.scene) this.scene.news = this.news;
  }

  hearState(state: StateShape | undefined): void {
    if (this.#state && state !== this.#state) this.#letGo(this.#seq);
    this.#state = state;
    if (!state) return;
    if (this.scene) sample(this.scene.figures, state, this.sampledAt, state.seq === this.#seq);
    else this.#backlog = this.#backlog.filter(({ seq }) => seq > state.seq);
    this.sampledAt = state.now;
  }

  /** Until the next state arrives, the one that the room holds is from before the drop. */
  hearReconnection(): void {
    this.#letGo(0);
    this.#state = undefined;
    this.#seq = -1;
    this.news = 0;
  }

  /** Call it once a frame. If a reset is due and possible, it feeds the scene that `makeScene` gives. */
  takeReset(makeScene: (state: StateShape) => Scene): Scene | undefined {
    const state = this.#state;
    this.#undrawn = 0;
    if (this.scene || !state || state.seq < this.#neededSeq) return undefined;
    const scene = (this.scene = makeScene(state));
    for (const event of this.#backlog) if (event.seq > state.seq) scene.hear(event);
    this.#backlog = [];
    this.#seq = Math.max(this.#seq, state.seq);
    scene.news = this.news = Math.max(this.news, state.now);
    return scene;
  }

  #letGo(neededSeq: number): void {
    this.scene = undefined;
    this.#neededSeq = neededSeq;
    this.#backlog = [];
  }
}
