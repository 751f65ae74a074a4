import { clamp } from "../../shared/geometry.ts";

/** The furthest that the view runs past the latest news. */
const MAX_AHEAD_MS = 250;
/** The most by which it runs fast or slow to keep its place. Just under the 10% that an eye would notice. */
const MAX_SLEW = 0.095;
/** It makes up an error over about this long. */
const SETTLE_MS = 150;
/** Past the latest news all is guesswork, so it runs slowly: fewer blows then come before their outcome. */
const STARVED_SPEED = 0.4;
/** It is not starved until it is this far past the news, or one slow frame, so that jitter causes no stutter. */
const GRACE_MS = 25;
/** How many deliveries it remembers, and how few are enough to go by. */
const WINDOW = 100;
const ENOUGH = 10;
/** The buffer until then: a default patch interval, a tick and some jitter. */
const FIRST_DELAY_MS = 90;

/**
 * Chooses the combat time to draw. It goes only by the age of patches: the local clock less their
 * combat time. So it needs no clock sync, and follows a server that drifts or falls behind.
 */
export class Timeline {
  time = -Infinity;
  /** The combat ms that pass in each ms of the local clock. */
  readonly rate = 1;
  readonly #delayMs: number | "auto";
  readonly #maxDelayMs: number;
  /** For each recent delivery, the age of the latest patch in the frame that got it, and in the frame before. */
  #freshest: number[] = [];
  #stalest: number[] = [];
  /** It aims to draw the local clock less this. */
  #lag = 0;
  #clock = 0;
  #patchAt = 0;

  constructor(delayMs: number | "auto", maxDelayMs: number) {
    this.#delayMs = delayMs;
    this.#maxDelayMs = maxDelayMs;
  }

  /** Jumps to its place behind the patch of combat time `patchAt`, but never back. */
  restart(clock: number, patchAt: number, latestServerTime: number): void {
    this.#clock = clock;
    this.#patchAt = patchAt;
    this.#freshest = [];
    this.#stalest = [];
    this.#measure(clock - patchAt, clock - patchAt);
    this.time = clamp(this.time, Math.max(clock - this.#lag, 0), latestServerTime + MAX_AHEAD_MS);
  }

  /** `news` is the latest combat time heard, from a patch or from the stream. */
  advance(clock: number, patchAt: number, latestServerTime: number): void {
    if (patchAt > this.#patchAt) this.#measure(clock - patchAt, this.#clock - this.#patchAt);
    const elapsed = Math.max(0, clock - this.#clock);
    this.#clock = clock;
    this.#patchAt = patchAt;

    const error = clock - this.#lag - (this.time + elapsed);
    const speed = 1 + clamp(error / Math.max(SETTLE_MS, elapsed), -MAX_SLEW, MAX_SLEW);
    const starvedAt = latestServerTime + clamp(elapsed, GRACE_MS, 2 * GRACE_MS);
    const fed = clamp((starvedAt - this.time) / speed, 0, elapsed);
    const time = this.time + fed * speed + (elapsed - fed) * STARVED_SPEED;
    this.time = Math.max(this.time, Math.min(time, latestServerTime + MAX_AHEAD_MS));
  }

  #measure(freshest: number, stalest: number): void {
    this.#freshest.push(freshest);
    this.#stalest.push(stalest);
    // When even the fastest of the last few comes too late, the server or the route has changed for good.
    const keep = Math.min(...this.#freshest.slice(-ENOUGH)) > this.#lag ? ENOUGH : WINDOW;
    this.#freshest = this.#freshest.slice(-keep);
    this.#stalest = this.#stalest.slice(-keep);

    const fastest = Math.min(...this.#freshest);
    const wanted = Math.max(
      usualWorst(this.#stalest) - fastest,
      this.#stalest.length < ENOUGH ? FIRST_DELAY_MS : 0,
    );
    this.#lag = fastest + (this.#delayMs === "auto" ? Math.min(wanted, this.#maxDelayMs) : this.#delayMs);
  }
}

/**
 * The 90th percentile of the values that are no outliers. Buffering for a rare stall would cost every frame
 * its length, and a patch that is a few ms late only holds positions still for that long.
 */
function usualWorst(values: readonly number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  const low = sorted[sorted.length >> 2]!;
  const high = sorted[(3 * sorted.length) >> 2]!;
  const usual = sorted.findLastIndex((value) => value <= high + Math.max(high - low, 20));
  return sorted[Math.round(usual * 0.9)]!;
}
