import { median } from "../../shared/arrays.ts";
import { clamp } from "../../shared/geometry.ts";
import { JitterBuffer } from "./jitter-buffer.ts";
import { RateEstimator, type Delivery } from "./rate-estimator.ts";

// How the timeline follows its target time. Times are on the local clock, and speeds are shares of the rate.

/** An error is made up over about this long. */
const SETTLE_MS = 150;
/**
 * The most by which the timeline runs fast or slow for a small error. It is just under the 10% that a player would
 * notice.
 */
const MAX_SLEW = 0.095;
/**
 * The part of an error beyond this comes from a stall or a change of rate. It is made up quickly, even though that
 * shows.
 */
const SMALL_ERROR_MS = 60;
const CATCH_UP_MS = 200;
/** A patch is stalled when it is this much later than the buffer allows for. */
const STALL_MS = 200;
/**
 * On a link that has had this many stalls in this long, another stall is likely soon. Being behind then serves as a
 * buffer, and hurrying would only make the picture lurch, so a larger error counts as small.
 */
const UNSTEADY = { stalls: 5, withinMs: 15_000, smallErrorMs: 400 };

// How the timeline runs past the latest server time. In slow motion, the distance and the speed shrink with the rate.

/** The furthest that the timeline runs past the latest server time. */
export const MAX_AHEAD_MS = 250;
/**
 * Past the latest server time everything is a guess, so the timeline slows down. Fewer blows are then drawn before
 * their outcome is known.
 */
const STARVED_SPEED = 0.4;
/** The timeline slows down only once it is this far past, or one slow frame, so that jitter causes no stutter. */
const GRACE_MS = 25;
/**
 * If a patch arrives that the timeline has already passed, the server has slowed. For this long, the timeline then
 * stops at the latest server time.
 */
const CAUTION_MS = 1000;

/** Chooses the combat time to draw in each frame. It follows both the rate and the offset of the server's time. */
export class Timeline {
  time = -Infinity;
  readonly #estimator = new RateEstimator();
  readonly #buffer: JitterBuffer;
  /** The latest patch, as of the last frame. */
  #lastFrame: Delivery = { time: 0, clock: 0 };
  /** On the local clock: when the latest patch came, and until when the timeline stops at the latest server time. */
  #patchClock = 0;
  #cautiousUntil = -Infinity;
  /** The lengths of the last few frames that brought a patch. */
  readonly #frameLengths = [0, 0, 0, 0, 0];
  /** When the last few stalls ended, on the local clock. */
  readonly #stalls: number[] = Array<number>(UNSTEADY.stalls).fill(-Infinity);

  constructor(delayMs: number | "auto", maxDelayMs: number) {
    this.#buffer = new JitterBuffer(delayMs, maxDelayMs);
  }

  /** The combat ms that pass on the server in each ms of the local clock. A pause does not change it. */
  get rate(): number {
    return this.#estimator.rate;
  }

  /** Jumps to the target time behind the patch of combat time `patchTime`, but never backwards within one fight. */
  restart(clock: number, patchTime: number, latestServerTime: number): void {
    this.#lastFrame = { time: patchTime, clock };
    this.#buffer.clear();
    this.#receive(this.#lastFrame);
    this.time = clamp(this.time, Math.max(this.#buffer.timeAt(clock), 0), latestServerTime + MAX_AHEAD_MS);
  }

  /** `latestServerTime` is the latest combat time received, from a patch or from the stream. */
  advance(clock: number, patchTime: number, latestServerTime: number): void {
    const frame = { time: patchTime, clock };
    const elapsed = Math.max(0, clock - this.#lastFrame.clock);
    const isNewPatch = patchTime > this.#lastFrame.time;
    if (isNewPatch) {
      this.#frameLengths.shift();
      this.#frameLengths.push(elapsed);
      this.#noteStall();
      this.#receive(frame);
    }
    this.#lastFrame = frame;

    const slowness = Math.min(this.rate, 1);
    const starvedAt = latestServerTime + clamp(elapsed, GRACE_MS, 2 * GRACE_MS) * this.rate;
    if (isNewPatch && this.time > starvedAt) this.#cautiousUntil = clock + CAUTION_MS;
    const limit = latestServerTime + (clock < this.#cautiousUntil ? 0 : MAX_AHEAD_MS * slowness);
    const speed = this.#speed(clock, elapsed);
    if (speed <= 0) return;

    const fedMs = clamp((starvedAt - this.time) / speed, 0, elapsed);
    const time = this.time + fedMs * speed + (elapsed - fedMs) * Math.min(speed, STARVED_SPEED * slowness);
    this.time = Math.max(this.time, Math.min(time, limit));
  }

  #receive(delivery: Delivery): void {
    const { rate } = this;
    this.#patchClock = delivery.clock;
    this.#estimator.add(delivery, median(this.#frameLengths));
    // If the rate has changed this much, the patches that seemed late were no stalls.
    if (this.rate < rate / 2 || this.rate > rate * 2) this.#stalls.fill(-Infinity);
    this.#buffer.add(delivery, this.#lastFrame, this.rate, this.#estimator.steadySince);
  }

  /** Call it as a patch arrives, before the buffer has taken that in. */
  #noteStall(): void {
    const { time, clock } = this.#lastFrame;
    const overdueMs = (this.#buffer.timeAt(clock) - time) / this.rate;
    // The late patches of a server that is catching up are all one stall.
    if (overdueMs < STALL_MS || clock - this.#patchClock < STALL_MS) return;
    this.#stalls.shift();
    this.#stalls.push(clock);
  }

  /** The speed, in combat ms for each local ms, that brings the timeline towards its target time. */
  #speed(clock: number, elapsed: number): number {
    const { rate } = this;
    const behindMs = (this.#buffer.timeAt(clock) - this.time) / rate - elapsed;
    const isUnsteady = clock - this.#stalls[0]! < UNSTEADY.withinMs;
    const small = clamp(behindMs, -SMALL_ERROR_MS, isUnsteady ? UNSTEADY.smallErrorMs : SMALL_ERROR_MS);
    const slew = clamp(small / Math.max(SETTLE_MS, elapsed), -MAX_SLEW, MAX_SLEW);
    const catchUp = (behindMs - small) / Math.max(CATCH_UP_MS, elapsed);
    return rate * (1 + slew + catchUp);
  }
}
