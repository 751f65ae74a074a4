import type { AimOrder, AttackResult, StopResult } from "../protocol/messages.ts";
import type { StateShape } from "../protocol/snapshot.ts";
import type { DataOf } from "../shared/attack-data.ts";
import { guarded } from "../shared/callbacks.ts";
import { CombatError, expect, expectNumber } from "../shared/combat-error.ts";
import { checkedFieldNames } from "../shared/fields.ts";
import type { Point } from "../shared/geometry.ts";
import { checkedMovement, type AnyMovement } from "../shared/movement/movement.ts";
import { checkedInput } from "./checked-input.ts";
import { guardedCanAttack, guardedPosition, guardedRaycast, stateFinder } from "./game-callbacks.ts";
import { Meter, type ViewMetrics } from "./metrics.ts";
import { Connection } from "./net/connection.ts";
import { Feed } from "./net/feed.ts";
import { InputFrames } from "./net/input-frames.ts";
import { isOffline, type JoinedRoom } from "./net/room.ts";
import type { PlayerCommand, OrderStamp, ViewCommand, ViewOrder } from "./prediction/commands.ts";
import { Driver } from "./prediction/driver.ts";
import { Player } from "./prediction/player.ts";
import type { CanAttackInput } from "./prediction/rules.ts";
import type { Live } from "./scene/live.ts";
import type { DrawingOptions, UnitView } from "./scene/picture.ts";
import { Scene } from "./scene/scene.ts";
import { MAX_AHEAD_MS, Timeline } from "./time/timeline.ts";
import { View } from "./view.ts";

/** Leaves room for a patch and some jitter below the 1,000 ms at which a view resets. */
const LONGEST_DELAY_MS = 750;

type NameIn<Attacks> = keyof Attacks & string;
type DataIn<Attacks> = DataOf<Attacks[keyof Attacks]>;

/** The options of a live view. */
export interface CombatViewOptions<A extends string = string, D = unknown> extends DrawingOptions<A> {
  /**
   * How far the picture is kept behind the fastest delivery from the server, in ms. At most 750. The default, "auto",
   * covers the patch interval and recent jitter. Give a number to line the view up with the game's own interpolation.
   */
  readonly delayMs?: number | "auto";
  /** The longest delay that `delayMs: "auto"` may choose, in ms. Default: 250. */
  readonly maxDelayMs?: number;
  /** Returns the room's `CombatState`. Default: `room.state.combat`. */
  readonly state?: () => StateShape | undefined;
  /**
   * Pass the same `hostile` hook as the server has, so that this client predicts its hits on the right units. For a
   * projectile, `a` is the shooter as it was at the launch.
   */
  readonly hostile?: (a: UnitView<A>, b: UnitView<A>) => boolean;
  /**
   * Pass the same `raycast` hook as the server has. If only the server has one, this client's impacts and dashes are
   * not predicted, and are drawn when the server reports them.
   */
  readonly raycast?: (from: Point, to: Point, at: number) => number | null | undefined;
  /**
   * Pass the same `canAttack` hook as the server has, so that the view predicts no swing that the server will refuse.
   * The hook is given the units as they are drawn.
   */
  readonly canAttack?: (input: CanAttackInput<A, D>) => true | string;
  /**
   * Client-side prediction: draws this client's orders at once, without waiting for the server. HP and death are never
   * predicted. Default: true.
   */
  readonly predict?: boolean;
  /**
   * Pass the same `movement` as the plugin has. The view then sends the input frames, and predicts the unit that they
   * move.
   */
  readonly movement?: AnyMovement;
  /**
   * Required with `movement`. Returns the current values of the room's input fields, such as the keys that are held
   * down.
   */
  readonly input?: () => object;
  /**
   * For a game that predicts movement itself. Returns the predicted position of a unit that this client owns, or
   * undefined. The unit's attacks then start from that position.
   */
  readonly position?: (unit: UnitView<A>) => Point | undefined;
  /**
   * Returns the combat time to draw, for a game that has a timeline of its own. While it returns anything but a finite
   * number, the view chooses the time.
   */
  readonly time?: () => number | undefined;
}

/**
 * Draws a room's fight on one timeline, slightly behind the server, so that a blow and its HP drop fall in
 * the same frame. Build it at any moment after the join, and call `update` once a frame. To have the names
 * of attacks checked, give it the type of your definitions: `new CombatView<typeof attacks>(room)`.
 */
export class CombatView<Attacks extends object = Record<string, unknown>> extends View<NameIn<Attacks>> {
  /** @internal */
  readonly findState: () => StateShape | undefined;
  readonly #meter = new Meter();
  readonly #room: JoinedRoom;
  readonly #connection: Connection;
  readonly #player: Player;
  readonly #inputs: InputFrames | undefined;
  readonly #feed: Feed;
  readonly #timeline: Timeline;
  readonly #live: Live;
  readonly #gameTime: CombatViewOptions["time"];
  /** True until the view has checked that the room's state has a `combat` field. False with the `state` option. */
  #mustCheckState: boolean;

  /** Throws `CombatError` if an option is invalid. */
  constructor(room: JoinedRoom, options: NoInfer<CombatViewOptions<NameIn<Attacks>, DataIn<Attacks>>> = {}) {
    const {
      delayMs = "auto",
      maxDelayMs = 250,
      state,
      hostile,
      raycast,
      canAttack,
      movement: givenMovement,
      input,
      predict = true,
      position,
      time,
      ...drawing
    } = options as CombatViewOptions;
    const movement = givenMovement === undefined ? undefined : checkedMovement(givenMovement);
    const fields = checkedFieldNames(drawing.fields ?? [], "fields").concat(movement?.fields ?? []);
    super({ ...drawing, fields });
    expect(
      !movement || input !== undefined,
      "input",
      "a function that returns the player's input, such as `() => ({ x: keys.x, y: keys.y })`, since the view has a `movement`",
    );
    expect(
      input === undefined || movement !== undefined,
      "movement",
      "the plugin's `movement`, since the view has an `input`",
    );
    if (delayMs !== "auto") expectNumber(delayMs, "delayMs", LONGEST_DELAY_MS);
    expectNumber(maxDelayMs, "maxDelayMs", LONGEST_DELAY_MS);
    expect(typeof predict === "boolean", "predict", "true or false");
    for (const [name, callback] of Object.entries({
      state,
      hostile,
      raycast,
      canAttack,
      input,
      position,
      time,
    }))
      expect(callback === undefined || typeof callback === "function", name, "a function");
    const { throwLater } = this;
    const findState = (this.findState = stateFinder(room, state, throwLater));
    const hooks = {
      hostile: hostile && guarded("hostile", hostile, throwLater),
      raycast: raycast && guardedRaycast(raycast, throwLater),
      canAttack: canAttack && guardedCanAttack(canAttack, throwLater),
    };
    const { sessionId } = room;
    this.#inputs = input && new InputFrames(room, input, throwLater);
    const player = (this.#player = new Player({
      driver: movement && new Driver(movement, this.#inputs!, throwLater),
      onError: throwLater,
      sessionId,
      predicts: predict,
      hooks,
      findState,
      link: () => this.#connection,
    }));
    this.#room = room;
    this.#mustCheckState = state === undefined;
    this.#feed = new Feed(player, throwLater);
    this.#gameTime = time && guarded("time", time, throwLater);
    this.#timeline = new Timeline(delayMs, maxDelayMs);
    this.#live = {
      sessionId,
      hostile: hooks.hostile,
      position: position && guardedPosition(position, throwLater),
      predictor: player,
      timeline: this.#timeline,
    };
    this.#connection = new Connection(room, this.#feed, findState, throwLater);
    this.on("*", (event) => this.#meter.count(event));
  }

  /** @internal */
  get isResetDue(): boolean {
    return !this.#feed.scene;
  }

  /** This player's lag, and how well the view has hidden it. Each read gives a new object. */
  get metrics(): ViewMetrics {
    const { counts, bufferMs } = this.#meter;
    const { rate } = this.#timeline;
    const leadMs = this.#player.lead.measured(rate) ?? bufferMs + this.#connection.roundTripMs * rate;
    return { leadMs: Math.round(leadMs), bufferMs: Math.round(bufferMs), ...counts };
  }

  /**
   * Orders a unit that this client owns to attack. `unit` may be left out for the unit that the client drives, or for
   * its only unit. The promise never rejects. You may call this in every frame, because the view merges and paces what
   * it sends. With `predict`, the swing is drawn in the next `update`, and the view holds an order that comes a little
   * early until the unit is ready.
   */
  attack(order: ViewOrder<NameIn<Attacks>>): Promise<AttackResult> {
    return this.#send("attack", order) as Promise<AttackResult>;
  }

  /**
   * Predicts an order without sending it, for a game that sends orders in its own input. Send the returned stamp along
   * with the order, and have the room pass both to `combat.attack`. With a `command`, this does the same for
   * `combat.aim`, `combat.release`, `combat.reload` or `combat.stop`. Nothing is drawn if the `predict` option is
   * false.
   */
  predict(order: ViewOrder<NameIn<Attacks>> | ViewCommand<NameIn<Attacks>>): OrderStamp {
    const command = isCommand(order) ? order.command : "attack";
    const valid = checkedInput(command, order);
    // The room refuses a malformed order, so nothing is drawn for it.
    if (!valid) return { key: this.#connection.nextKey(), at: Math.floor(this.time) };
    return this.#player.predict(this.#feed.scene, { ...valid, command } as PlayerCommand, this.time);
  }

  /**
   * Turns the unit's charge, channel or guard, or a windup that is `turnable`. You may call this in every frame: the
   * view sends only changes, at most 20 times a second, and always sends the latest aim.
   */
  aim(aim: AimOrder, unit?: string): Promise<StopResult> {
    return this.#send("aim", aim, unit);
  }

  /**
   * Releases the unit's charge or channel, after turning it to `aim`. If the unit has neither, the view answers
   * "no-swing" without sending a message.
   */
  release(aim: AimOrder = {}, unit?: string): Promise<StopResult> {
    return this.#send("release", aim ?? {}, unit);
  }

  /** Starts a reload. If none is needed, the view answers "no-reload" without sending a message. */
  reload(attack: NameIn<Attacks>, unit?: string): Promise<StopResult> {
    return this.#send("reload", { attack, unit });
  }

  /** Cancels the unit's windup, its repeat and its held order. A stop can be refused in the same ways as `attack`. */
  stop(unit?: string): Promise<StopResult> {
    return this.#send("stop", { unit });
  }

  #send(command: PlayerCommand["command"], given: object, unit?: string): Promise<AttackResult | StopResult> {
    const valid = checkedInput(command, given, unit);
    if (!valid) return Promise.resolve({ ok: false, reason: "invalid-message" });
    return this.#player.send(this.#feed.scene, { ...valid, command } as PlayerCommand);
  }

  override dispose(): void {
    super.dispose();
    this.#connection.close();
    this.#inputs?.close();
  }

  /** @internal */
  protected advance(now: number): void {
    const feed = this.#feed;
    const timeline = this.#timeline;
    if (feed.scene) this.#meter.startFrame(this.time, feed.latestServerTime);
    if (isOffline(this.#room)) feed.receiveSilence();
    this.#player.sendFrames(now);
    const fresh = feed.takeReset((snapshot, state) => {
      const scene = new Scene(this.stage, this.#player.receiveSnapshot(snapshot), this.#live);
      scene.fields.receiveState(state.units?.values() ?? [], state.now, state.seq);
      return scene;
    });
    if (fresh) {
      timeline.restart(now, feed.deliveryTime, feed.latestServerTime);
      // The time being drawn goes backwards only when a new fight has begun.
      const time = this.#timeToDraw(this.time <= feed.latestServerTime + MAX_AHEAD_MS ? this.time : 0);
      this.reset(fresh, () => fresh.advance(time, now));
    } else if (feed.takeRemoval(timeline.time)) {
      const empty = new Scene(this.stage, { now: this.time, seq: 0, units: [], projectiles: [] });
      const { time } = this;
      this.reset(empty, () => empty.advance(time, now));
    } else if (feed.scene) {
      timeline.advance(now, feed.deliveryTime, feed.latestServerTime);
      feed.scene.advance(this.#timeToDraw(this.time), now);
    }

    this.#connection.afterFrame(now);
    if (this.#mustCheckState && this.#connection.isSubscribed) this.#checkState();
  }

  #timeToDraw(earliest: number): number {
    if (!this.#gameTime) return this.#timeline.time;
    const time = this.#gameTime();
    const ownTime = this.#timeline.time;
    if (!Number.isFinite(time)) return Math.max(ownTime, earliest);
    // The game's time stops at the last patch, which may be before the last events that were received.
    const lastTime = isOffline(this.#room) ? Math.min(ownTime, this.#feed.latestServerTime) : 0;
    return Math.max(time!, lastTime, earliest);
  }

  /** A `combat` field that is empty is no mistake: a room may have no fight yet. */
  #checkState(): void {
    this.#mustCheckState = false;
    if (declaresField(this.#room.state, "combat")) return;
    this.throwLater(
      new CombatError(
        "The room's state has no `combat` field, so there is no fight to draw. " +
          "Add `combat: CombatState` to it, or give the view the `state` option if the CombatState is elsewhere.",
      ),
    );
  }
}

/** A schema's class lists its fields in its metadata, including those that have no value. */
function declaresField(state: unknown, name: string): boolean {
  const object = Object(state) as { constructor: Record<symbol, object | undefined> };
  return name in object || name in (object.constructor[(Symbol as { metadata?: symbol }).metadata!] ?? {});
}

function isCommand(given: ViewOrder | ViewCommand): given is ViewCommand {
  return ["aim", "release", "reload", "stop"].includes((given as ViewCommand)?.command);
}
