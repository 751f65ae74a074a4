import type { ChargeTimes, HitTimes } from "../../shared/fighter/timing.ts";
import { clamp } from "../../shared/geometry.ts";
import type { Writable } from "../../shared/writable.ts";
import type { SwingView } from "./picture.ts";

/** A combat time, and how far into its animation a swing is then. */
interface Pose {
  readonly time: number;
  readonly elapsedMs: number;
}

/** A frame's number and its combat time. Two frames have the same time while the view's clock waits for the server. */
interface Frame {
  readonly frame: number;
  readonly time: number;
}

export type Times = HitTimes & { readonly charge?: ChargeTimes };

/** Keeps a swing's `elapsedMs` running forwards, so that it meets each hit frame, and the end, at that one's time. */
export class Animation {
  /**
   * The combat times that the animation aims for. They differ from the swing's own while a release waits to be shown.
   */
  times: Times;
  readonly #drawn: Writable<SwingView>;
  readonly #startAt: number;
  /** The end of the windup: where a charge begins to grow, or else the first hit frame. */
  #windup: Pose;
  /**
   * The pose from which the animation runs to its next hit frame. Undefined while it runs at normal speed from its
   * start.
   */
  #from: Pose | undefined;
  /** As drawn in the latest frame, and in the one before. */
  #time = -Infinity;
  #previousTime = -Infinity;
  #previousMs = 0;
  #frame: number | undefined;

  constructor(drawn: Writable<SwingView>, startAt: number, times: Times) {
    this.#drawn = drawn;
    this.#startAt = startAt;
    this.times = times;
    const time = windupEnd(times) ?? startAt;
    this.#windup = { time, elapsedMs: time - startAt };
  }

  get hasBegun(): boolean {
    return this.#time > -Infinity;
  }

  /** Starts the animation from its beginning at `time`. It then runs faster, to meet its hit frame. */
  beginAt(time: number): void {
    this.#from = { time, elapsedMs: 0 };
  }

  /** Goes on from the current pose, at the pace that meets the new times. */
  retime(times: Times): void {
    const time = Math.max(this.#time, this.#from?.time ?? this.#startAt);
    this.#from = { time, elapsedMs: this.#drawn.elapsedMs };
    this.times = times;
    this.#windup = { time: windupEnd(times) ?? this.#windup.time, elapsedMs: this.#windup.elapsedMs };
  }

  /**
   * Moves the hit frames and the end within the animation. With `keepsPose`, no hit frame that is still to be drawn
   * moves to before the last frame's pose, even if the change arrives late.
   */
  resize({ hitAt, endAt }: HitTimes, frame: Frame, keepsPose: boolean): void {
    this.#enterFrame(frame);
    const drawn = this.#drawn;
    const { charge } = this.times;
    const toMs = this.#windup.elapsedMs - this.#windup.time;
    const hasStruck = charge && this.#previousMs >= drawn.hitMs[0]!;
    const lateMs = keepsPose && charge ? Math.max(0, this.#previousMs - (hitAt[0]! + toMs)) : 0;
    const shift = hasStruck ? drawn.hitMs[0]! - hitAt[0]! : toMs + lateMs;
    drawn.hitMs = hitAt.map((at) => at + shift);
    drawn.durationMs = Math.max(endAt + shift, keepsPose ? this.#previousMs : 0);
    this.times = { hitAt, endAt, charge };
    if (keepsPose && this.#previousTime > -Infinity && (this.#from || shift !== toMs))
      this.#from = { time: this.#previousTime, elapsedMs: this.#previousMs };
  }

  draw(frame: Frame): void {
    this.#enterFrame(frame);
    this.#drawn.elapsedMs = this.#elapsedAt(frame.time);
  }

  #enterFrame({ frame, time }: Frame): void {
    if (frame === this.#frame && time === this.#time) return;
    this.#frame = frame;
    this.#previousTime = this.#time;
    this.#previousMs = this.#drawn.elapsedMs;
    this.#time = time;
  }

  #elapsedAt(time: number): number {
    const { hitMs, durationMs } = this.#drawn;
    const { hitAt, endAt, charge } = this.times;
    let from = this.#from;
    if (!from) return clamp(time - this.#startAt, 0, durationMs);
    for (let i = charge ? -1 : 0; i <= hitMs.length; i++) {
      const to = i < 0 ? this.#windup : { time: hitAt[i] ?? endAt, elapsedMs: hitMs[i] ?? durationMs };
      if (to.elapsedMs < from.elapsedMs) continue;
      if (time < to.time) {
        const share = time > from.time ? (time - from.time) / (to.time - from.time) : 0;
        return from.elapsedMs + (to.elapsedMs - from.elapsedMs) * share;
      }
      from = to;
    }
    return from.elapsedMs;
  }
}

/** Undefined for a channel that was released in its windup. */
function windupEnd({ charge, hitAt }: Times): number | undefined {
  return charge?.fromAt ?? hitAt[0];
}
