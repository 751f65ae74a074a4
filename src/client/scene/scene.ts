import { REMEMBER_FLIGHT_MS } from "../../protocol/claims.ts";
import type { CombatEvent } from "../../protocol/events.ts";
import type { Sighting } from "../../protocol/sightings.ts";
import type { Snapshot, StateShape } from "../../protocol/snapshot.ts";
import type { Drawing } from "./drawing.ts";
import { GameFields } from "./fields.ts";
import type { Live } from "./live.ts";
import { receivePatch } from "./patches.ts";
import type { ProjectileView, StatusView, UnitView, ViewEvent, ZoneView } from "./picture.ts";
import { AT_ONCE, PresentationQueue, type Change, type Entry } from "./presentation-queue.ts";
import { Projectiles } from "./projectiles.ts";
import { receiveEvent, receiveSighting, receiveSnapshot } from "./receiver.ts";
import { Swings } from "./swings.ts";
import type { SceneUnit } from "./unit.ts";
import { Units } from "./units.ts";
import { Zones } from "./zones.ts";

/** In a replay, what has just ended is drawn for this long: one frame at 60 Hz. */
const LINGER_MS = 1000 / 60;
/** A view resets, and a replay seeks, rather than show more than this much of the fight in one frame. */
export const MAX_SKIP_MS = 1000;
/**
 * A live view may fall this far behind over several frames, as it does until it has measured a sudden rise in the rate.
 */
const MAX_BEHIND_MS = 2000;
const TIDY_EVERY_MS = 1000;

/** Where a scene draws: the view's own maps and handlers, which outlast the scene. */
export interface Stage {
  readonly units: Map<string, UnitView>;
  readonly projectiles: Map<number, ProjectileView>;
  readonly zones: Map<number, ZoneView>;
  readonly drawing: Drawing;
  readonly emit: (event: ViewEvent) => void;
}

/**
 * A fight as one view knows it, from one reset to the next. What it receives changes nothing that is drawn:
 * it goes into a queue, and `advance` shows each change in its time.
 */
export class Scene {
  readonly stage: Stage;
  readonly drawing: Drawing;
  /** Undefined in a replay. */
  readonly live: Live | undefined;
  readonly units = new Units(this);
  readonly swings = new Swings(this);
  readonly projectiles = new Projectiles(this);
  readonly zones = new Zones(this);
  readonly fields = new GameFields(this);

  /** The combat time being drawn, and that of the frame before. */
  time = 0;
  previousTime = 0;
  /** The local clock in this frame, in ms. */
  clock = 0;
  /** Counts the frames. */
  frame = 0;
  /** All that happened up to this combat time has been received. A replay knows everything. */
  latestServerTime: number;
  /** The combat time of the scene's snapshot. Until `time` gets there, units are drawn as the snapshot has them. */
  readonly snapshotAt: number;
  /** A replay is catching up from a keyframe. */
  isSkipping = false;

  readonly #queue = new PresentationQueue();
  /** By `seq`, the entries of the events that are not yet shown. */
  readonly #pendingBySeq = new Map<number, Entry>();
  /** `latestServerTime` as of the last frame. */
  #serverTimeAtFrame = -Infinity;
  #tidiedAt = -Infinity;

  /** Every reset is a new scene: its first `advance` shows the snapshot, and nothing from before it. */
  constructor(stage: Stage, snapshot: Snapshot, live?: Live) {
    this.stage = stage;
    this.drawing = stage.drawing;
    this.latestServerTime = live ? snapshot.now : Infinity;
    this.snapshotAt = snapshot.now;
    this.live = live;

    stage.units.clear();
    stage.projectiles.clear();
    stage.zones.clear();
    receiveSnapshot(this, snapshot, AT_ONCE);
  }

  /** The combat ms that pass on the server in each ms of the local clock. It is 1 in a replay, whatever its speed. */
  get rate(): number {
    return this.live?.timeline.rate ?? 1;
  }

  /** Whether projectiles pass through a unit at `time`, as far as a live view knows. */
  isIntangible({ drawn, received }: SceneUnit, time: number): boolean {
    const statuses = this.live?.predictor.statuses;
    const appliesThen = (name: string, { since, until }: StatusView) =>
      since <= time && time < until && statuses?.get(name)?.intangible === true;
    for (const [name, status] of drawn.statuses) if (appliesThen(name, status)) return true;
    for (const [name, status] of received.statuses) if (appliesThen(name, status.drawn)) return true;
    return false;
  }

  /** An event about an unknown unit is only passed on to handlers. */
  receive(event: CombatEvent | Sighting): void {
    if (event.type === "enter" || event.type === "leave") return receiveSighting(this, event);
    receiveEvent(this, event);
    this.fields.noteEvent(event);
  }

  /** `since` is the time of the patch before. `isInSync` says that the stream has reached the same `seq`. */
  receivePatch(state: StateShape, since: number, isInSync: boolean): void {
    receivePatch(this.units, state, since, isInSync);
    if (isInSync) this.fields.receiveState(state.units.values(), state.now, state.seq);
  }

  /** Whether a live view should reset rather than catch up with a batch sent at `serverTime`. */
  isTooFarBehind(serverTime: number): boolean {
    const scale = Math.max(this.rate, 1);
    const sinceLastFrame = serverTime - Math.max(this.time, this.#serverTimeAtFrame);
    return sinceLastFrame > MAX_SKIP_MS * scale || serverTime - this.time > MAX_BEHIND_MS * scale;
  }

  /** Draws one frame. */
  advance(time: number, clock: number): void {
    this.previousTime = this.frame === 0 ? time : this.time;
    this.time = time;
    this.clock = clock;
    this.frame++;
    this.#serverTimeAtFrame = this.latestServerTime;
    this.live?.predictor.beforeUnits(this);
    const swings = this.units.draw();
    this.#queue.release(time, (change) => this.show(change));
    // Those changes may have teleported or removed the target that a beam points at.
    for (const swing of swings) if (swing.drawn.beam !== undefined) swing.redraw(this);
    this.live?.predictor.afterChanges(this);
    this.projectiles.draw();
    this.zones.draw();
    if (time >= this.#tidiedAt + TIDY_EVERY_MS) this.#tidy();
  }

  enqueue(change: Change, dueAt: number, after?: Entry["after"], group?: Set<Entry>): Entry {
    const entry = this.#queue.add(change, dueAt, after, group);
    if (change.event) this.#pendingBySeq.set(change.event.seq, entry);
    return entry;
  }

  /** The entry of the event `seq`, unless that has been shown or was never received. */
  pendingEntry(seq: number | undefined): Entry | undefined {
    return seq === undefined ? undefined : this.#pendingBySeq.get(seq);
  }

  show(change: Change): void {
    change.show?.();
    if (!change.event) return;
    this.#pendingBySeq.delete(change.event.seq);
    const muzzle = change.muzzle?.();
    this.emit(muzzle ? { ...change.event, ...muzzle } : change.event);
  }

  /** An event that handlers have had as a prediction does not fire again when the server tells of it. */
  emit(event: ViewEvent): void {
    if (this.live?.predictor.isFirst(event) ?? true) this.stage.emit(event);
  }

  /**
   * Whether something that ended at `endAt`, and was shown ending in `endFrame`, is still drawn. A live view draws it
   * for just that frame. A replay goes by time, so that its picture is the same after a seek as after playing.
   */
  lingers(endAt: number, endFrame: number, replayMs = LINGER_MS): boolean {
    return this.live ? endFrame === this.frame : this.time - endAt < replayMs;
  }

  /** Forgets old positions, and the swings and projectiles of which no more can be received or cued. */
  #tidy(): void {
    this.#tidiedAt = this.time;
    const longestHold = this.drawing.maxHoldMs * Math.max(this.rate, 1);
    const settledAt = Math.min(this.time, this.latestServerTime) - longestHold;
    this.units.forgetOldPaths();
    this.swings.forgetBefore(settledAt - TIDY_EVERY_MS);
    this.projectiles.forgetBefore(settledAt - REMEMBER_FLIGHT_MS);
  }
}
