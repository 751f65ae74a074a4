import { clamp, type Point } from "../../shared/geometry.ts";
import { traitsOf, type Traits, type UnitSnapshot } from "../../protocol/snapshot.ts";
import { PositionHistory } from "../../shared/position-history.ts";
import type { Writable } from "../../shared/writable.ts";
import type { Entry } from "./presentation-queue.ts";
import type { StatusView, SwingView, UnitView } from "../picture.ts";

interface Drawn extends Writable<UnitView> {
  swing: Writable<SwingView> | undefined;
  statuses: Map<string, Writable<StatusView>>;
}

/** The latest word of a status, less what its shield has since been heard to absorb. */
interface HeardStatus extends Writable<StatusView> {
  /** Drawn from when `entry` is shown until the next word is. A hit drains this one, whenever it is shown. */
  readonly drawn: Writable<StatusView>;
  entry?: Entry;
}

/** One unit, from its spawn to its removal: as it is drawn, and as the server was last heard to have it. */
export class SceneUnit {
  readonly drawn: Drawn;
  /** The track being drawn. It differs from `heardTrack` while a teleport or a revive waits to be shown. */
  track: PositionHistory;
  swingAt = 0;
  /** The frame in which its swing ended. */
  swingEndFrame: number | undefined;
  /** The server's HP with the changes not yet shown taken back out. Unlike drawn HP, it is not clamped. */
  #balance = 0;

  receivedTrack: PositionHistory;
  /** The `seq` of the event that started `heardTrack`. */
  placedSeq = 0;
  receivedHp = 0;
  receivedMaxHp = 0;
  receivedTraits: Traits;
  readonly receivedStatuses = new Map<string, HeardStatus>();
  /** Its removal has been heard. */
  gone = false;

  /** Its latest spawn, lethal blow, revive or removal. All that is heard of it later waits for this. */
  gate: Entry | undefined;
  /** Its latest death or removal, which flushed hits wait for. */
  fall: Entry | undefined;
  /** The start of its latest swing, which a cancel waits for. */
  swingStart: Entry | undefined;
  /** What waits to be shown about it, and whether each changes its HP. */
  readonly waiting = new Map<Entry, boolean>();

  constructor(unit: UnitSnapshot, at: number) {
    // Not a spread, whose copies are many times slower to write to in V8.
    const { id, kind, team, owner, x, y, radius } = unit;
    this.drawn = {
      id,
      kind,
      team,
      owner,
      x,
      y,
      radius,
      hp: 0,
      maxHp: 0,
      alive: false,
      swing: undefined,
      statuses: new Map(),
    };
    this.track = this.receivedTrack = new PositionHistory(at, x, y);
    this.receivedTraits = traitsOf(unit);
    this.receiveTruth(unit)();
  }

  /** Takes HP and statuses from state. Returns the function that shows them. */
  receiveTruth({ hp, maxHp, statuses = [] }: UnitSnapshot): () => void {
    this.receivedHp = hp;
    this.receivedMaxHp = maxHp;
    this.receivedStatuses.clear();
    const heard = statuses.map(([name, status]) => [name, this.receiveStatus(name, status)] as const);
    return () => {
      this.drawn.maxHp = maxHp;
      this.showLife(hp);
      for (const [name, { drawn }] of heard) this.drawn.statuses.set(name, drawn);
    };
  }

  receiveStatus(name: string, status: StatusView): HeardStatus {
    const heard = { ...status, drawn: { ...status } };
    this.receivedStatuses.set(name, heard);
    return heard;
  }

  /** Starts a life with `hp`, or ends it with 0. */
  showLife(hp: number): void {
    this.drawn.alive = hp > 0;
    this.drawn.statuses.clear();
    if (hp <= 0) this.drawn.swing = undefined;
    this.showHpChange(hp - this.#balance);
  }

  showHpChange(by: number): void {
    this.#balance += by;
    this.drawn.hp = this.drawn.alive ? clamp(this.#balance, 1, this.drawn.maxHp) : 0;
  }

  /** Starts a new track, so that it is never drawn sliding to `point`. */
  receivePlacement({ x, y }: Point, at: number, seq: number): PositionHistory {
    this.placedSeq = seq;
    return (this.receivedTrack = new PositionHistory(at, x, y));
  }

  showTrack(track: PositionHistory, time: number): void {
    this.track = track;
    track.positionAt(time, this.drawn);
  }
}
