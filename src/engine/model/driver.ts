import type { InputInfo } from "../../protocol/notices.ts";
import type { Driving, FrameCounts } from "../../shared/fighter/state.ts";
import type { InputFrame } from "../../shared/movement/movement.ts";
import type { Stepper } from "../../shared/movement/stepper.ts";
import { Track } from "../structures/track.ts";
import type { Body } from "./body.ts";

/** The input frames of one connection. Colyseus's own input accessor satisfies this interface. */
export interface FrameQueue {
  /** How many have been taken, cleared or lost to an overflow. */
  readonly consumedCount: number;
  readonly size: number;
  next(): unknown;
  peek(): unknown[];
  clear(): void;
}

export type Pace = Pick<Driving, "stepMs" | "frameMs" | "isPaused">;

/** The input frames of a room. */
export interface RoomFrames {
  readonly info: InputInfo;
  /** The values that each driven unit's `Driving` should have. */
  readonly pace: Pace;
  /** The session ids of the clients that are connected, or may still reconnect. */
  clients(): Iterable<string>;
  /** A reconnection gives a client a new queue. */
  queueOf(sessionId: string): FrameQueue;
  /**
   * Returns how many frames each client has earned since the last call. Call it once for each step, and with 0 during a
   * pause.
   */
  earn(dtMs: number): number;
}

/** The extra state of a fight whose plugin has a `movement`. */
export interface Mover {
  readonly stepper: Stepper;
  readonly room: RoomFrames;
  /** By session id. */
  readonly drivers: Map<string, Driver>;
}

/** One client's input frames, and the unit that they move. */
export class Driver implements FrameCounts {
  readonly owner: string;
  body: Body | undefined;
  /** The id of the unit that it drove last. */
  lastId: string | undefined;
  /** The units that have become the client's since the last step. */
  gained: Body[];

  queue: FrameQueue;
  /** The frames that it has earned and not used. */
  credit = 0;
  /** No frame has arrived since the client connected, or since the server began to fill in missing frames. */
  isSilent = true;
  /**
   * How many frames the server has stepped. That includes frames that were filled in, but not frames that were dropped.
   */
  stepped = 0;
  lastInput: InputFrame | undefined;
  /** The queue's `consumedCount` after the latest step. */
  consumed = 0;
  /** In how many steps since its last frame something other than the engine has consumed from the queue. */
  stepsTakenElsewhere = 0;

  /**
   * From the client's latest command: the combat time that the player was drawing, how many frames of the unit's
   * movement they had drawn, and when the command arrived.
   */
  seen: { readonly at: number; readonly frame: number; readonly arrivedAt: number } | undefined;
  /**
   * Running totals of the unit's movement since it was placed. `walked` sums its input frames, indexed by frame.
   * `pushed` sums other pushes, indexed by time.
   */
  walked = new Track(0, 0, 0);
  pushed = new Track(0, 0, 0);

  constructor(owner: string, queue: FrameQueue, units: Body[]) {
    this.owner = owner;
    this.queue = queue;
    this.gained = units;
  }

  /** How many frames have been stepped or are waiting, apart from those that the next step will drop. */
  get received(): number {
    return this.stepped + Math.min(this.queue.size, Math.floor(this.credit) + 1);
  }
}
