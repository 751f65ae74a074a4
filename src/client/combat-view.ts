import {
  ATTACK,
  STOP,
  type AimOrder,
  type AttackOrder,
  type AttackResult,
  type StopResult,
} from "../protocol/messages.ts";
import type { StateShape } from "../protocol/snapshot.ts";
import type { Point } from "../shared/geometry.ts";
import { Connection } from "./net/connection.ts";
import { Feed } from "./net/feed.ts";
import type { JoinedRoom } from "./net/room.ts";
import type { Live } from "./scene/live.ts";
import { expect, expectNumber } from "./options.ts";
import type { DrawingOptions, UnitView } from "./picture.ts";
import type { ViewCommand } from "./prediction/commands.ts";
import type { OrderStamp, ViewOrder } from "./prediction/orders.ts";
import { OwnUnits } from "./prediction/own-units.ts";
import { Player } from "./prediction/player.ts";
import { Scene } from "./scene/scene.ts";
import { MAX_AHEAD_MS, Timeline } from "./time/timeline.ts";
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
  /** Draws this client's orders at once, without waiting for the server. HP and death are never predicted. Default: false. */
  readonly predict?: boolean;
  /** The game's predicted position of a unit that this client owns, or undefined. Its attacks then come from there. */
  readonly position?: (unit: UnitView) => Point | undefined;
  /** The combat time to draw, for a game that has a timeline of its own. While it is no finite number, the view chooses. */
  readonly time?: () => number | undefined;
}

/**
 * Draws a room's fight on one timeline, slightly behind the server, so that a blow and its HP drop fall in
 * the same frame. Build it at any moment after the join, and call `update` once a frame.
 */
export class CombatView extends View {
  readonly #connection: Connection;
  readonly #player: Player;
  readonly #feed: Feed;
  readonly #timeline: Timeline;
  readonly #live: Live;
  readonly #gameTime: CombatViewOptions["time"];

  /** Throws `CombatError` if an option is bad. */
  constructor(room: JoinedRoom, options: CombatViewOptions = {}) {
    const {
      delayMs = "auto",
      maxDelayMs = 250,
      state,
      hostile,
      predict = false,
      position,
      time,
      ...drawing
    } = options;
    super(drawing);
    if (delayMs !== "auto") expectNumber(delayMs, "delayMs", LONGEST_DELAY_MS);
    expectNumber(maxDelayMs, "maxDelayMs", LONGEST_DELAY_MS);
    expect(typeof predict === "boolean", "predict", "true or false");
    expect(position === undefined || typeof position === "function", "position", "a function");
    expect(time === undefined || typeof time === "function", "time", "a function");
    const findState = state ?? (() => (room.state as { combat?: StateShape } | undefined)?.combat);
    const link = {
      send: (order: ViewOrder) => this.#connection.request<AttackResult>(ATTACK, order),
      // A room that handles the message itself may answer with nothing.
      command: async (type: string, payload: object): Promise<StopResult> =>
        (await this.#connection.request<StopResult | undefined>(type, payload)) ?? { ok: true },
      nextKey: () => this.#connection.nextKey(),
    };
    const player = (this.#player = new Player(new OwnUnits(room.sessionId, findState), link, predict));
    this.#feed = new Feed(player, this.throwLater);
    this.#gameTime = time;
    this.#timeline = new Timeline(delayMs, maxDelayMs);
    this.#live = {
      sessionId: room.sessionId,
      hostile,
      position: position && ((unit) => this.#askGame(() => checkedPosition(position(unit)))),
      player,
      timeline: this.#timeline,

      claim: (claim) =>
        this.#connection.claim({ ...claim, projectile: player.predictions.ids.toServer(claim.projectile) }),
    };
    this.#connection = new Connection(room, this.#feed, findState, this.throwLater);
  }

  /**
   * Orders a unit that this client owns; `unit` may be left out if it owns exactly one. It never rejects: a
   * request that gets no answer is refused as "disconnected". With `predict`, the swing is drawn in the next
   * `update`, and an order that comes a little early waits here until the unit is ready.
   */
  attack(order: Omit<AttackOrder, "unit"> & { readonly unit?: string }): Promise<AttackResult> {
    return this.#player.orders.attack(this.#feed.scene, order);
  }

  /**
   * Draws an order without sending it, for a game that sends its own input. The room passes what this returns to
   * `combat.attack`, along with the order. Without the `predict` option it draws nothing. With a `command`, it does
   * the same for `combat.aim`, `combat.release` or `combat.reload`.
   */
  predict(order: (Omit<AttackOrder, "unit"> & { readonly unit?: string }) | ViewCommand): OrderStamp {
    const { orders, commands } = this.#player;
    const { scene } = this.#feed;
    return isCommand(order)
      ? commands.predict(scene, order, this.time)
      : orders.predict(scene, order, this.time);
  }

  /**
   * Turns the unit's windup, charge, channel or guard. It may be called in every frame: only a change is sent, at most
   * 20 times a second, and the latest always is.
   */
  aim(aim: AimOrder, unit?: string): Promise<StopResult> {
    return this.#player.commands.send(this.#feed.scene, { ...aim, command: "aim", unit });
  }

  /** Ends the unit's charge or channel, after a last turn. With none, it is refused as "no-swing" without a message. */
  release(aim: AimOrder = {}, unit?: string): Promise<StopResult> {
    return this.#player.orders.release(this.#feed.scene, aim, unit);
  }

  /** Starts a reload. One that is not needed is refused as "no-reload" without a message. */
  reload(attack: string, unit?: string): Promise<StopResult> {
    return this.#player.commands.send(this.#feed.scene, { command: "reload", attack, unit });
  }

  /** Cancels the unit's windup, repeat and held order. It is refused in the same ways as `attack`. */
  stop(unit?: string): Promise<StopResult> {
    this.#player.orders.dropHeld(unit);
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
    const fresh = feed.takeReset((snapshot, state) => {
      const scene = new Scene(this.stage, this.#player.receiveSnapshot(snapshot), this.#live);
      scene.fields.receiveState(state.units?.values() ?? [], state.now, state.seq);
      return scene;
    });
    if (fresh) {
      timeline.restart(now, feed.patchTime, feed.latestServerTime);
      // Only a new fight takes the time back.
      const time = this.#timeToDraw(this.time <= feed.latestServerTime + MAX_AHEAD_MS ? this.time : 0);
      this.reset(fresh, () => fresh.advance(time, now));
    } else if (feed.scene) {
      timeline.advance(now, feed.patchTime, feed.latestServerTime);
      feed.scene.advance(this.#timeToDraw(this.time), now);
    } else if (feed.takeRemoval()) {
      const empty = new Scene(this.stage, { now: this.time, seq: 0, units: [], projectiles: [] });
      const { time } = this;
      this.reset(empty, () => empty.advance(time, now));
    }
    this.#connection.afterFrame(now);
  }

  #timeToDraw(earliest: number): number {
    if (!this.#gameTime) return this.#timeline.time;
    const time = this.#askGame(this.#gameTime);
    return Math.max(Number.isFinite(time) ? time! : this.#timeline.time, earliest);
  }

  /** An option that throws does not spoil the frame. `update` throws its error at the end. */
  #askGame<Answer>(ask: () => Answer): Answer | undefined {
    try {
      return ask();
    } catch (error) {
      this.throwLater(error);
      return undefined;
    }
  }
}

function isCommand(given: ViewOrder | ViewCommand): given is ViewCommand {
  return ["aim", "release", "reload"].includes((given as ViewCommand)?.command);
}

function checkedPosition(point: Point | undefined): Point | undefined {
  if (point)
    expect(
      Number.isFinite(point.x) && Number.isFinite(point.y),
      "position",
      "a finite x and y, or undefined",
    );
  return point ?? undefined;
}
