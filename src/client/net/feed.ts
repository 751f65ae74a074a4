import type { CombatEvent } from "../../protocol/events.ts";
import type { EventBatch } from "../../protocol/messages.ts";
import type { Notice } from "../../protocol/notices.ts";
import { Unpacker } from "../../protocol/packing/unpack.ts";
import type { Sighting } from "../../protocol/sightings.ts";
import { snapshotOf, type Snapshot, type StateShape } from "../../protocol/snapshot.ts";
import type { Scene } from "../scene/scene.ts";

type Received = CombatEvent | Sighting;

export type SentBatch = EventBatch<Uint8Array>;

/** Receives the stream before the scene does, and also while there is no scene. */
export interface StreamListener {
  /** Returns the event with the view's ids. */
  receiveEvent(event: CombatEvent): CombatEvent;
  receiveNotice(notice: Notice): void;
  receiveState(state: StateShape): void;
  /** The stream begins afresh after a gap, and the server is about to tell all about the client's units again. */
  receiveFreshStart(): void;
  receiveReconnection(): void;
}

/** Past this many events since the last frame, a view resets. They can pile up while combat time stands still. */
const MAX_UNDRAWN_EVENTS = 100_000;

/** A lean room's snapshot is discarded once it is this old, in combat ms. That happens in a hidden tab. */
const MAX_SNAPSHOT_AGE_MS = 1000;

/** Patches that are further apart than this, in ms at full speed, are too rare for the timeline to follow. */
const RARE_PATCH_MS = 250;

/** Whether a snapshot holds anything that a lean room's state does not. */
function addsToState({ units, projectiles, zones = [] }: Snapshot, state: StateShape | undefined): boolean {
  return (
    projectiles.length + zones.length > 0 || units.some(({ id, swing }) => swing || !state?.units?.get(id))
  );
}

/**
 * Matches the stream with the state by `seq`, and feeds both to a scene. When it cannot, it drops the scene, and waits
 * for a state from which the stream carries on without a gap. A lean room's state does not hold the whole fight, so in
 * such a room the feed waits for a snapshot in the stream.
 */
export class Feed {
  /** The latest combat time received. */
  latestServerTime = 0;
  /** Undefined while a reset is due. */
  scene: Scene | undefined;
  readonly #unpacker = new Unpacker();

  readonly #listener: StreamListener;
  /** Called with the error when a batch cannot be read. */
  readonly #onError: (error: unknown) => void;
  #state: StateShape | undefined;
  /** The combat time of the latest patch. */
  #patchTime = 0;
  #arePatchesRare = false;
  #stateWasRemoved = false;
  /** Every event up to this `seq` has been received, or is in the state that the scene started from. */
  #seq = -1;
  /** A reset needs a state that has reached this `seq`, and then the events in `#backlog`. */
  #neededSeq = 0;
  #backlog: Received[] = [];
  #undrawn = 0;
  /** When the latest blow that has been received is due to be drawn. */
  #lastImpactAt = 0;
  /** True once the room has sent a snapshot. Until then, the room's state is assumed to hold the whole fight. */
  #isLean = false;
  /** The snapshot from which the next reset will start. */
  #snapshot: Snapshot | undefined;

  constructor(listener: StreamListener, onError: (error: unknown) => void) {
    this.#listener = listener;
    this.#onError = onError;
  }

  /**
   * The combat time that the timeline follows. It is that of the latest patch, so that positions are known for the time
   * being drawn. Where patches are rare, hits cannot wait for them, and the server sends batches regularly instead.
   */
  get deliveryTime(): number {
    return this.#arePatchesRare ? Math.max(this.#patchTime, this.latestServerTime) : this.#patchTime;
  }

  /** A reset is due, and should start from a snapshot: the state is not the whole fight, or is too old. */
  get wantsSnapshot(): boolean {
    const isStateOld = this.#arePatchesRare && (this.#state?.seq ?? Infinity) < this.#neededSeq;
    return (this.#isLean || isStateOld) && !this.scene && !this.#snapshot;
  }

  /** A reset is due, and cannot start without a snapshot. */
  get #lacksSnapshot(): boolean {
    return this.#isLean && !this.scene && !this.#snapshot;
  }

  /**
   * Returns false if the batch's events could not be read. They count as lost, and so do those of later batches until
   * the view subscribes again.
   */
  receiveBatch(batch: SentBatch): boolean {
    const { to, now, notices = [], sightings = [] } = batch;
    const read = this.#read(batch);
    const events = read ?? [];
    const from = read ? batch.from : to + 1;
    const isGap = from > this.#seq + 1;
    if (isGap || this.#isBehind(now)) this.#requestReset(Math.max(from - 1, this.#seq));
    if (isGap && notices[0]?.type === "rules") this.#listener.receiveFreshStart();

    let told = 0;
    const tellNoticesBefore = (seq: number) => {
      for (; told < notices.length; told++) {
        const notice = notices[told]!;
        if ("after" in notice && notice.after >= seq) return;
        this.#listener.receiveNotice(notice);
      }
    };
    let sighted = 0;
    const passSightingsBefore = (seq: number) => {
      while (sighted < sightings.length && sightings[sighted]!.seq < seq)
        this.#pass({ ...sightings[sighted++]!, seq: 0 });
    };
    for (const event of events) {
      tellNoticesBefore(event.seq);
      passSightingsBefore(event.seq);
      if (event.seq > this.#seq) this.#pass(event);
    }
    passSightingsBefore(Infinity);
    tellNoticesBefore(Infinity);
    this.#undrawn += events.length + sightings.length;
    if (batch.snapshot) this.#receiveSnapshot(batch.snapshot);
    this.#seq = Math.max(this.#seq, to);
    this.#receiveTime(now);
    this.#arePatchesRare ||= this.#state !== undefined && this.#isLongAfterPatch(now);
    return read !== undefined;
  }

  receiveState(state: StateShape | undefined): void {
    // The snapshot of a new state comes just before its patch.
    const isReplaced = state !== undefined && (this.#stateWasRemoved || (this.#state ?? state) !== state);
    if (isReplaced && !this.#snapshot && !this.#isNewMatch(state)) this.#requestReset(this.#seq);
    this.#stateWasRemoved = !state && (this.#stateWasRemoved || this.#state !== undefined);
    this.#state = state;
    if (!state) return;
    this.#listener.receiveState(state);

    // The server sends no batch when nothing has happened: a patch with no new events stands for an empty one.
    if (state.seq === this.#seq && state.now > this.latestServerTime) {
      if (this.#isBehind(state.now)) this.#requestReset(this.#seq);
      this.#receiveTime(state.now);
    }
    if (state.now !== this.#patchTime) this.#arePatchesRare &&= this.#isLongAfterPatch(state.now);
    // Only a fogged state lacks its units, while the client has seen none.
    if (!state.units) this.#isLean = true;
    else if (this.scene)
      this.scene.receivePatch(state, this.#movedSince(this.scene), state.seq === this.#seq);
    else if (!this.#isLean) this.#backlog = this.#backlog.filter(({ seq }) => seq > state.seq);
    this.#patchTime = state.now;
  }

  /** Until the next state arrives, the one that the room holds is from before the drop. */
  receiveReconnection(): void {
    this.#listener.receiveReconnection();
    this.#requestReset(0);
    this.#state = undefined;
    this.#seq = -1;
    this.latestServerTime = this.#lastImpactAt = 0;
  }

  /**
   * Call it in each frame without a connection. No snapshot or batch will come, so the state has to stand in for what
   * is missing, and the blows that have been received are played out.
   */
  receiveSilence(): void {
    const state = this.#state;
    if (state?.units && (this.scene ? state.seq > this.#seq : this.#lacksSnapshot)) {
      this.#isLean = false;
      this.#requestReset(0);
    }
    if (this.scene) this.#receiveTime(this.#lastImpactAt);
  }

  /**
   * Call this once a frame. If a reset is due and possible, it returns the scene from `makeScene`, which is fed from
   * then on.
   */
  takeReset(makeScene: (snapshot: Snapshot, state: StateShape) => Scene): Scene | undefined {
    const state = this.#state;
    this.#undrawn = 0;
    if (this.scene || !state || this.#lacksSnapshot) return undefined;
    const sent = this.#snapshot;
    if (state.seq < this.#neededSeq && !(sent && this.#arePatchesRare)) return undefined;
    const scene = (this.scene = makeScene(sent ?? snapshotOf(state), state));
    for (const event of this.#backlog) if (sent || event.seq > state.seq) scene.receive(event);
    if (sent && state.units && state.now >= sent.now) scene.receivePatch(state, sent.now, false);
    this.#backlog = [];
    this.#snapshot = undefined;
    this.#seq = Math.max(this.#seq, state.seq);
    scene.latestServerTime = this.latestServerTime = Math.max(this.latestServerTime, state.now);
    return scene;
  }

  /** True once after the room has taken its `CombatState` away, as between matches, and its last events have been drawn. */
  takeRemoval(drawnTime: number): boolean {
    if (!this.#stateWasRemoved || (this.scene && drawnTime < this.latestServerTime)) return false;
    this.#stateWasRemoved = false;
    this.#requestReset(this.#seq);
    return true;
  }

  /**
   * Whether a new state is a new match that the events have already described: each old unit was removed, and each new
   * one spawned.
   */
  #isNewMatch(state: StateShape): boolean {
    if (!this.scene || state.seq !== this.#seq || state.now < this.#patchTime) return false;
    const { received, patchSeq } = this.scene.units;
    const present = Array.from(received.values()).filter((unit) => !unit.received.hasLeft);
    return (
      present.length === (state.units?.size ?? 0) && present.every((unit) => unit.received.pathSeq > patchSeq)
    );
  }

  #isLongAfterPatch(now: number): boolean {
    return now - this.#patchTime > RARE_PATCH_MS * Math.max(this.scene?.rate ?? 1, 1);
  }

  /**
   * The time from which the next patch's movement is drawn. After a rare patch the view has drawn units standing still,
   * so they glide from the current time instead of jumping.
   */
  #movedSince(scene: Scene): number {
    return this.#arePatchesRare ? Math.max(this.#patchTime, scene.time) : this.#patchTime;
  }

  #isBehind(now: number): boolean {
    return this.scene !== undefined && (this.scene.isTooFarBehind(now) || this.#undrawn > MAX_UNDRAWN_EVENTS);
  }

  /** Every event up to this combat time has been received. */
  #receiveTime(now: number): void {
    if (this.#snapshot && this.#isStale(this.#snapshot, now)) this.#requestReset(0);
    this.latestServerTime = Math.max(this.latestServerTime, now);
    if (this.scene) this.scene.latestServerTime = this.latestServerTime;
  }

  #pass(sent: Received): void {
    const received =
      sent.type === "enter" || sent.type === "leave" ? sent : this.#listener.receiveEvent(sent);
    if (sent.type === "damage") this.#lastImpactAt = Math.max(this.#lastImpactAt, sent.impactAt);
    if (this.scene) this.scene.receive(received);
    else if (!this.#lacksSnapshot) this.#backlog.push(received);
  }

  /** The current scene is kept if it lacks nothing, because the snapshot may be meant for another view of the room. */
  #receiveSnapshot(snapshot: Snapshot): void {
    const isSceneWhole = this.scene && (this.#isLean || !addsToState(snapshot, this.#state));
    this.#isLean = true;
    if (isSceneWhole) return;
    this.#requestReset(snapshot.seq);
    this.#snapshot = snapshot;
  }

  #isStale(snapshot: Snapshot, now: number): boolean {
    return now - snapshot.now > MAX_SNAPSHOT_AGE_MS || this.#backlog.length > MAX_UNDRAWN_EVENTS;
  }

  #read(batch: SentBatch): CombatEvent[] | undefined {
    try {
      return this.#unpacker.read(batch);
    } catch (error) {
      this.#onError(error);
      return undefined;
    }
  }

  #requestReset(neededSeq: number): void {
    this.scene = undefined;
    this.#neededSeq = neededSeq;
    this.#snapshot = undefined;
    this.#backlog = [];
  }
}
