import { median } from "../../shared/arrays.ts";
import type { Delivery } from "./rate-estimator.ts";

/** How many deliveries are remembered, and how many are needed to choose a delay from them. */
const WINDOW = 100;
const ENOUGH = 10;
/** The delay until there are enough deliveries: a default patch interval, a tick and some jitter. */
const FIRST_DELAY_MS = 90;
/**
 * At full speed, events arrive ahead of their patch. A server spaces its batches by combat time, so in slow
 * motion they arrive only with it, and the buffer grows by up to this to make up for that.
 */
const SLOW_MOTION_MARGIN_MS = 20;

/** Reused for every delivery. */
const ages = /* @__PURE__ */ new Float64Array(WINDOW);

/**
 * Chooses how far behind the patches a view draws. It uses only the age of each patch, so it needs no clock sync. An
 * age is the local clock minus the patch's combat time, converted to local ms by the rate.
 */
export class JitterBuffer {
  readonly #delayMs: number | "auto";
  readonly #maxDelayMs: number;
  /** For each recent delivery, the latest patch in the frame that got it, and in the frame before. */
  #samples: { readonly fresh: Delivery; readonly stale: Delivery }[] = [];
  #rate = 1;
  /** The age of the combat time that should be drawn. */
  #age = 0;

  constructor(delayMs: number | "auto", maxDelayMs: number) {
    this.#delayMs = delayMs;
    this.#maxDelayMs = maxDelayMs;
  }

  /** The combat time that should be drawn at the local `clock`. */
  timeAt(clock: number): number {
    return (clock - this.#age) * this.#rate;
  }

  clear(): void {
    this.#samples = [];
  }

  /** Deliveries from before the local time `steadySince` say nothing of those to come. */
  add(fresh: Delivery, stale: Delivery, rate: number, steadySince: number): void {
    const samples = this.#samples;
    while (samples[0] && (samples.length >= WINDOW || samples[0].fresh.clock < steadySince)) samples.shift();
    const staleAges = ages.subarray(0, samples.push({ fresh, stale }));
    let fastest = Infinity;
    for (let i = 0; i < samples.length; i++) {
      const { fresh, stale } = samples[i]!;
      fastest = Math.min(fastest, fresh.clock - fresh.time / rate);
      staleAges[i] = stale.clock - stale.time / rate;
    }
    // The median of the last few notices a drift long before the whole window does.
    const needed = Math.max(median(staleAges.subarray(-ENOUGH)), usualWorst(staleAges.sort())) - fastest;
    const slowness = Math.min(rate, 1);
    const wanted =
      Math.max(needed, samples.length < ENOUGH ? FIRST_DELAY_MS : 0) + SLOW_MOTION_MARGIN_MS * (1 - slowness);
    // Slow motion may come as fewer steps, which need a longer buffer on the local clock.
    const most = this.#maxDelayMs / slowness;
    this.#rate = rate;
    this.#age = fastest + (this.#delayMs === "auto" ? Math.min(wanted, most) : this.#delayMs);
  }
}

/**
 * The 90th percentile of the values that are no outliers. Buffering for a rare stall would cost every frame
 * its length, and a patch that is a few ms late only holds positions still for that long.
 */
function usualWorst(sorted: Float64Array): number {
  const low = sorted[sorted.length >> 2]!;
  const high = sorted[(3 * sorted.length) >> 2]!;
  let last = sorted.length - 1;
  while (sorted[last]! > high + Math.max(high - low, 20)) last--;
  return sorted[Math.round(last * 0.9)]!;
}
