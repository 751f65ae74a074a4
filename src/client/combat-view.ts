import { ATTACK, STOP, type AttackOrder, type AttackResult, type StopResult } from "../protocol/messages.ts";
import { snapshotOf, type StateShape } from "../protocol/snapshot.ts";
import { Connection } from "./net/connection.ts";
import { Feed } from "./net/feed.ts";
import type { JoinedRoom } from "./net/room.ts";
import type { Live } from "./scene/live.ts";
import { expectNumber } from "./options.ts";
import type { DrawingOptions, UnitView } from "./picture.ts";
import { Scene } from "./scene/scene.ts";
import { Timeline } from "./time/timeline.ts";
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
  /** Give it if the server has a `hostile` hook, so that this client claims hits on the same units. `a` is the shooter as of the launch. */
  readonly hostile?: (a: UnitView, b: UnitView) => boolean;
}

/**
 * Draws a room's fight on one timeline, slightly behind the server, so that a blow and its HP drop fall in
 * the same frame. Build it at any moment after the join, and call `update` once a frame.
 */
export class CombatView extends View {
  readonly #connection: Connection;
  readonly #feed = new Feed(this.throwLater);
  readonly #timeline: Timeline;
  readonly #live: Live;

  /** Throws `CombatError` if an option is bad. */
  constructor(room: JoinedRoom, options: CombatViewOptions = {}) {
    const { delayMs = "auto", maxDelayMs = 250, state, hostile, ...drawing } = options;
    super(drawing);
    if (delayMs !== "auto") expectNumber(delayMs, "delayMs", LONGEST_DELAY_MS);
    expectNumber(maxDelayMs, "maxDelayMs", LONGEST_DELAY_MS);
    this.#timeline = new Timeline(delayMs, maxDelayMs);
    this.#live = {
      sessionId: room.sessionId,
      hostile,
      timeline: this.#timeline,
      serverNamesCauses: () => this.#feed.serverNamesCauses,
      claim: (claim) => this.#connection.claim(claim),
    };
    const findState = state ?? (() => (room.state as { combat?: StateShape } | undefined)?.combat);
    this.#connection = new Connection(room, this.#feed, findState);
  }

  /**
   * Orders a unit that this client owns; `unit` may be left out if it owns exactly one. It never rejects: a
   * request that gets no answer is refused as "disconnected". The swing is drawn once the server has sent it.
   */
  attack(order: Omit<AttackOrder, "unit"> & { readonly unit?: string }): Promise<AttackResult> {
    return this.#connection.request(ATTACK, order);
  }

  /** Cancels the unit's windup, repeat and held order. It is refused in the same ways as `attack`. */
  stop(unit?: string): Promise<StopResult> {
    return this.#connection.request(STOP, { unit });
  }

  override dispose(): void {
    super.dispose();
    this.#connection.close();
  }

  /** @internal */
  protected advance(now: number): void {
    const feed = this.#feed;
    const timeline = this.#timeline;
    const fresh = feed.takeReset((state) => new Scene(this.stage, snapshotOf(state), this.#live));
    if (fresh) {
      timeline.restart(now, feed.patchTime, feed.latestServerTime);
      this.reset(fresh, () => fresh.advance(timeline.time, now));
    } else if (feed.scene) {
      timeline.advance(now, feed.patchTime, feed.latestServerTime);
      feed.scene.advance(timeline.time, now);
    }
    this.#connection.afterFrame(now);
  }
}
