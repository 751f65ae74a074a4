import { traitsOf, type StatusSnapshot, type Traits, type UnitSnapshot } from "../../protocol/snapshot.ts";
import { NO_FIELDS } from "../../shared/fields.ts";
import { clamp, type Point } from "../../shared/geometry.ts";
import type { PositionHistory } from "../../shared/position-history.ts";
import type { Writable } from "../../shared/writable.ts";
import type { PendingHits } from "./pending-hits.ts";
import type { CooldownView, StatusView, UnitView } from "./picture.ts";
import type { Entry } from "./presentation-queue.ts";
import type { Scene } from "./scene.ts";
import type { SceneSwing } from "./swing.ts";
import { UnitPath } from "./unit-path.ts";

export type DrawnStatus = Writable<StatusView>;

const NO_COOLDOWNS: ReadonlyMap<string, CooldownView> = new Map();

interface DrawnUnit extends Writable<UnitView> {
  statuses: Map<string, DrawnStatus>;
}

/** The status as last received. `shield` already excludes damage that is queued but not yet shown. */
interface ReceivedStatus extends Writable<StatusSnapshot> {
  /**
   * What is drawn for this application of the status. A hit drains the application that it met on the server, however
   * late the hit is shown.
   */
  readonly drawn: DrawnStatus;
  /** The entry that shows the status. Absent if the status came from the state. */
  entry?: Entry;
}

/** A unit as the server was last known to have it, which is ahead of what is drawn. */
interface ReceivedUnit {
  hp: number;
  maxHp: number;
  traits: Traits;
  readonly statuses: Map<string, ReceivedStatus>;
  /** The unit's positions since its latest spawn, revive or teleport, and the time and the `seq` of that event. */
  path: UnitPath;
  placedAt: number;
  pathSeq: number;
  hasLeft: boolean;
  /** The latest swing, which may be over. */
  swing: SceneSwing | undefined;
}

/** One unit, from when it enters a scene until it leaves. `receive…` runs on receipt, and `show…` in a frame. */
export class SceneUnit {
  /** The object in `view.units`. */
  readonly drawn: DrawnUnit;
  readonly received: ReceivedUnit;
  /** The path being drawn. It differs from `received.path` while a teleport or a revive waits to be shown. */
  path: PositionHistory;
  /** The swing being drawn. */
  swing: SceneSwing | undefined;
  /** Where the view's `movement` predicts the unit to be. */
  predictedAt: Point | undefined;
  /** Whether `predictedAt` or the game's `position` option places the unit, a lead ahead of its path. */
  isAhead = false;
  /** How far a predicted dash has moved the unit from where it would otherwise be drawn. */
  dashOffset: Point | undefined;
  /**
   * The direction of the unit's latest aim, which its guards face. For the player's own unit, `predictedFacing` is
   * drawn instead.
   */
  facing = 0;
  predictedFacing: number | undefined;

  /** Undefined until a hit on the unit has been pending, or has been stopped by its player. */
  hits: PendingHits | undefined;

  /** The unit's changes that wait to be shown. */
  readonly pending = new Set<Entry>();
  /**
   * The entry that every later change to the unit must wait for: that of its latest arrival, lethal hit, death, revive
   * or exit.
   */
  gate: Entry | undefined;
  /** The entry that shows the start of the latest swing. A cancel waits for it. */
  swingStart: Entry | undefined;

  /** The sum of the HP changes shown so far. Hits can be shown out of order, so drawn HP is this, clamped. */
  #unclampedHp = 0;
  /** The `seq` of the event that set `facing`. A backdated swing can be shown before an earlier `aim`. */
  #facingSeq = 0;
  /** By name, for each status that is predicted: what would be drawn without the prediction. */
  #unpredicted: Map<string, DrawnStatus | undefined> | undefined;

  constructor(unit: UnitSnapshot, at: number, seq: number) {
    // The fields are listed, because a copy made by a spread is many times slower to write to in V8.
    const { id, kind, team, owner, x, y, radius, hp, maxHp } = unit;
    this.drawn = {
      id,
      kind,
      team,
      owner,
      x,
      y,
      radius,
      hp: 0,
      pendingDamage: 0,
      maxHp: 0,
      alive: false,
      swing: undefined,
      statuses: new Map(),
      cooldowns: NO_COOLDOWNS,
      fields: NO_FIELDS,
    };
    const path = (this.path = new UnitPath(at, x, y));
    this.received = {
      hp,
      maxHp,
      traits: traitsOf(unit),
      statuses: new Map(),
      path,
      placedAt: at,
      pathSeq: seq,
      hasLeft: false,
      swing: undefined,
    };
    this.receiveVitals(unit, at)();
  }

  /** Takes HP and statuses from state. Returns the function that shows them. */
  receiveVitals({ hp, maxHp, statuses = [] }: UnitSnapshot, at: number): () => void {
    this.received.hp = hp;
    this.received.maxHp = maxHp;
    this.received.statuses.clear();
    const drawn = statuses.map(
      ([name, status]) => [name, this.receiveStatus(name, status, at).drawn] as const,
    );
    return () => {
      this.drawn.maxHp = maxHp;
      this.showLife(hp);
      for (const [name, status] of drawn) this.showStatus(name, status);
    };
  }

  /** A status with no `since` is drawn as if applied at `at`, until `dateStatuses` works out the true time. */
  receiveStatus(name: string, status: StatusSnapshot, at: number): ReceivedStatus {
    const received = { ...status, drawn: { ...status, since: status.since ?? at } };
    this.received.statuses.set(name, received);
    return received;
  }

  /** State leaves out `since` when it follows from the status's usual duration. */
  dateStatuses(durationOf: (status: string) => number | undefined): void {
    for (const [name, { since, until, drawn }] of this.received.statuses)
      if (since === undefined) drawn.since = until - (durationOf(name) ?? until - drawn.since);
  }

  /** Starts a new path, so that the unit is never drawn sliding to its new place. */
  receivePlacement({ x, y }: Point, at: number, seq: number): PositionHistory {
    this.received.placedAt = at;
    this.received.pathSeq = seq;
    this.received.path = new UnitPath(at, x, y);
    return this.received.path;
  }

  /** Starts a life with `hp`, or ends it with 0. */
  showLife(hp: number): void {
    this.drawn.alive = hp > 0;
    this.drawn.statuses.clear();
    this.#unpredicted = undefined;
    if (hp <= 0) this.showSwing(undefined);
    this.showHpChange(hp - this.#unclampedHp);
  }

  showHpChange(by: number): void {
    this.#unclampedHp += by;
    this.drawn.hp = this.drawn.alive ? clamp(this.#unclampedHp, 1, this.drawn.maxHp) : 0;
  }

  showMaxHp(maxHp: number): void {
    this.drawn.maxHp = maxHp;
    this.showHpChange(0);
  }

  showStatus(name: string, status: DrawnStatus, seq = this.#facingSeq): void {
    const shown = status.stacks > 0 && this.drawn.alive ? status : undefined;
    if (this.#unpredicted?.has(name)) this.#unpredicted.set(name, shown);
    else this.#setStatus(name, shown);
    if (status.angle !== undefined) this.showFacing(status.angle, seq);
  }

  /**
   * Draws the predicted statuses in place of the server's statuses of the same names. They replace the previous
   * prediction.
   */
  showPredictedStatuses(predicted: ReadonlyMap<string, DrawnStatus | undefined>): void {
    for (const [name, status] of this.#unpredicted ?? []) {
      if (predicted.has(name)) continue;
      this.#setStatus(name, status);
      this.#unpredicted!.delete(name);
    }
    for (const [name, status] of this.drawn.alive ? predicted : []) {
      const unpredicted = (this.#unpredicted ??= new Map<string, DrawnStatus | undefined>());
      if (!unpredicted.has(name)) unpredicted.set(name, this.drawn.statuses.get(name));
      this.#setStatus(name, status);
    }
  }

  /** How many statuses the unit would be drawn with, if nothing were predicted. */
  get unpredictedStatusCount(): number {
    const { statuses } = this.drawn;
    let count = statuses.size;
    for (const [name, status] of this.#unpredicted ?? [])
      count += Number(status !== undefined) - Number(statuses.has(name));
    return count;
  }

  #setStatus(name: string, status: DrawnStatus | undefined): void {
    if (status) this.drawn.statuses.set(name, status);
    else this.drawn.statuses.delete(name);
  }

  showFacing(angle: number, seq = this.#facingSeq): void {
    if (seq >= this.#facingSeq) {
      this.facing = angle;
      this.#facingSeq = seq;
    }
    for (const status of this.drawn.statuses.values())
      if (status.angle !== undefined) status.angle = this.predictedFacing ?? this.facing;
  }

  showTraits(traits: Traits): void {
    if (traits.owner !== this.drawn.owner) {
      this.drawn.cooldowns = NO_COOLDOWNS;
      this.predictedFacing = undefined;
    }
    Object.assign(this.drawn, traits);
  }

  /** The map in `drawn.cooldowns`, to write to. Only a unit that this client owns has one of its own. */
  ownCooldowns(): Map<string, CooldownView> {
    if (this.drawn.cooldowns === NO_COOLDOWNS) this.drawn.cooldowns = new Map();
    return this.drawn.cooldowns as Map<string, CooldownView>;
  }

  /** Puts the unit where its path is at the scene's time, or where it is predicted to be. */
  showPath(path: PositionHistory, { time, live }: Scene): void {
    const { drawn } = this;
    if (path !== this.path) this.predictedAt = undefined;
    this.path = path;
    path.positionAt(time, drawn);
    const predicted =
      this.predictedAt ??
      (live?.position && drawn.owner === live.sessionId ? live.position(drawn) : undefined);
    this.isAhead = predicted !== undefined;
    if (!predicted && !this.dashOffset) return;
    const { x, y } = predicted ?? drawn;
    drawn.x = x + (this.dashOffset?.x ?? 0);
    drawn.y = y + (this.dashOffset?.y ?? 0);
  }

  /** Where the player sees the unit at `time`, which must be no later than the frame's time. */
  seenAt(time: number): Point {
    return this.isAhead || this.dashOffset ? this.drawn : this.path.positionAt(time);
  }

  showSwing(swing: SceneSwing | undefined): void {
    this.swing = swing;
    this.drawn.swing = swing?.drawn;
  }

  /** A later swing may already have taken the place of the one that was cancelled. */
  showCancel(swingId: number): void {
    if (this.swing?.drawn.id === swingId) this.showSwing(undefined);
  }
}
