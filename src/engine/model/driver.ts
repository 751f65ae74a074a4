import type { InputInfo } from "../../protocol/notices.ts";
import type { Driving, FrameCounts } from "../../shared/fighter/state.ts";
import type { InputFrame } from "../../shared/movement/movement.ts";
import type { Stepper } from "../../shared/movement/stepper.ts";
import { Track } from "../structures/track.ts";
import type { Body } from "./body.ts";

/** The input frames of one connection. Colyseus's accessor fits. */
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
  /** What each driven unit's `Driving` should say.  */
  readonly pace: Pace;
  /** The session ids of the clients that are connected, or may still reconnect. */
  clients(): Iterable<string>;
  /** A reconnection gives a client a new queue. */
  queueOf(sessionId: string): FrameQueue;
  /** Call it once for each step, and with 0 in a pause. Returns how many frames each client has earned since the last. */
  earn(dtMs: number): number;
}

/** All that a fight with a `movement` keeps for it. */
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
  /** No frame has come since it connected, or since the server began to fill frames in. */
  isSilent = true;
  /** It counts the frames that were filled in, and not those that were dropped. */
  stepped = 0;
  lastInput: InputFrame | undefined;
  /** The queue's `consumedCount` after the latest step, and how often since its last frame something else has raised that. */
  consumed = 0;
  stepsTakenElsewhere = 0;

  /** From its latest command: the combat time that its player was drawing, how many frames of the unit's movement, and when it arrived. */
  seen: { readonly at: number; readonly frame: number; readonly arrivedAt: number } | undefined;
  /** Running sums of the unit's movement since it was placed: that of its frames, by frame, and that of other pushes, by time. */
  walked = new Track(0, 0, 0);
  pushed = new Track(0, 0, 0);

  constructor(owner: string, queue: FrameQueue, units: Body[]) {
    this.owner = owner;
    this.queue = queue;
    this.gained = units;
  }

  /** It leaves out the frames that the next step will drop. */
  get received(): number {
    return this.stepped + Math.min(this.queue.size, Math.floor(this.credit) + 1);
  }
}
