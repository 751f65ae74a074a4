import { lastOf, median } from "../../shared/arrays.ts";
import { LineFit } from "./line-fit.ts";

/** How many deliveries are remembered. */
const WINDOW = 300;
/** A new line needs this many deliveries, over this much of the local clock. */
const MIN_DELIVERIES = 4;
const MIN_SPAN_MS = 250;
/** Ticks, patches and frames beat against each other by about this much, even on a perfect link. */
const MIN_NOISE_MS = 12;
/** A delivery is first seen in the next frame, so frames that are longer than this widen the beat in proportion. */
const USUAL_FRAME_MS = 1000 / 60;
/** Until there are enough deliveries to measure their noise, the link is assumed to be a poor one. */
const FIRST_NOISE_MS = 30;
const NOISE_DELIVERIES = 8;
/** The noise is measured over this many deliveries. */
const NOISE_WINDOW = 60;
/** Two lines replace one if they reduce the squared error by this many times the noise's variance. */
const BREAK_GAIN = 40;
/**
 * A pause is assumed, instead of a new rate, if it reduces the squared error by this many times the noise's variance.
 */
const PAUSE_GAIN = 4;
/** A difference counts when it is this many standard deviations. */
const SIGNIFICANT = 3.5;
/**
 * The beat of ticks against patches can slowly shift deliveries by a whole tick. A drift of up to this much does not
 * count as a change of rate.
 */
const MIN_DRIFT_MS = 45;
/** Once this many deliveries lie on one line, the line is trusted over the earlier rate. */
const SETTLED = 25;

/** The patch of combat time `time` was first seen at the local `clock`. */
export interface Delivery {
  readonly time: number;
  readonly clock: number;
}

/**
 * Measures how fast combat time runs against the local clock. While nothing changes, deliveries lie along a
 * line, scattered by jitter. A change of rate bends that line, and a pause or a new route shifts it. So it fits
 * a line to the deliveries since the last such break.
 */
export class RateEstimator {
  /** Combat ms for each ms of the local clock. A pause does not change it. */
  rate = 1;
  /** The local clock at the first delivery since the last break. */
  steadySince = -Infinity;
  /** The rate before the last break. A pause leaves it true, so it stands until the deliveries refute it. */
  #earlierRate = 1;
  readonly #deliveries: Delivery[] = [];
  /** The last three deliveries, including any that were dropped as late. */
  #latest: Delivery[] = [];
  /** How far each recent delivery was from where its two neighbours put it, in ms. */
  readonly #scatter: number[] = [];
  #coarseness = 1;

  /** `frameMs` is the usual length of a frame. */
  add(delivery: Delivery, frameMs: number): void {
    this.#coarseness = Math.max(1, frameMs / USUAL_FRAME_MS);
    const deliveries = this.#deliveries;
    const last = lastOf(deliveries);
    if (last && delivery.time === last.time) return;
    // The room has a new fight, with a time of its own.
    if (last && delivery.time < last.time) {
      deliveries.length = 0;
      this.#latest = [];
    }
    this.#latest = [...this.#latest.slice(-2), delivery];
    deliveries.push(delivery);
    if (deliveries.length > WINDOW) deliveries.shift();

    const noise = this.#noise();
    this.#judgeLastButOne(noise);
    const first = this.#findBreak(noise);
    // Just after a break, it is too soon to tell a new rate from a stall.
    if (!this.#isEnoughFrom(first)) return;
    if (first > 0) {
      this.#forgetBefore(first);
      this.#earlierRate = this.rate;
    }
    this.#estimate(noise);
  }

  #forgetBefore(first: number): void {
    this.#deliveries.splice(0, first);
    this.steadySince = this.#deliveries[0]!.clock;
  }

  /** The standard deviation of a delivery's clock. It goes by a median, which stalls and breaks do not move. */
  #noise(): number {
    if (this.#scatter.length < NOISE_DELIVERIES) return FIRST_NOISE_MS;
    // Jitter is partly shared by neighbours, so their scatter understates it.
    return Math.max(MIN_NOISE_MS * this.#coarseness, 1.8 * median(this.#scatter));
  }

  /**
   * Notes the scatter of the last delivery but one. If that delivery was held up on its way, it says nothing of the
   * rate, and is dropped.
   */
  #judgeLastButOne(noise: number): void {
    const [before, middle, after] = this.#latest;
    if (!before || !middle || !after) return;
    const share = (middle.time - before.time) / (after.time - before.time);
    const lateMs = middle.clock - (before.clock + share * (after.clock - before.clock));
    this.#scatter.push(Math.abs(lateMs));
    if (this.#scatter.length > NOISE_WINDOW) this.#scatter.shift();
    if (lateMs > SIGNIFICANT * noise) this.#deliveries.splice(-2, 1);
  }

  /** The index at which the second of two lines starts, if two fit much better than one. Else 0. */
  #findBreak(noise: number): number {
    const deliveries = this.#deliveries;
    const head = new LineFit();
    const headErrors = deliveries.map(({ time, clock }) => {
      head.add(time, clock);
      return head.squaredError;
    });
    const tail = new LineFit();
    let bestError = head.squaredError - BREAK_GAIN * noise ** 2;
    let best = 0;
    for (let first = deliveries.length - 1; first > 0; first--) {
      tail.add(deliveries[first]!.time, deliveries[first]!.clock);
      const error = headErrors[first - 1]! + tail.squaredError;
      if (error >= bestError) continue;
      bestError = error;
      best = first;
    }
    return best;
  }

  #estimate(noise: number): void {
    const line = new LineFit();
    for (const { time, clock } of this.#deliveries) line.add(time, clock);
    const miss = (rate: number) => Math.abs(1 / rate - line.slope);
    const keepsEarlier = line.count < SETTLED && miss(this.#earlierRate) < miss(1);
    const expected = keepsEarlier ? this.#earlierRate : 1;
    const span = lastOf(this.#deliveries)!.time - this.#deliveries[0]!.time;
    const tolerance = Math.max(
      SIGNIFICANT * line.slopeError(noise),
      (MIN_DRIFT_MS * this.#coarseness) / span,
    );
    const isExpected = miss(expected) <= tolerance;
    const afterPause = isExpected
      ? 0
      : this.#findPause(expected, line.squaredError - PAUSE_GAIN * noise ** 2);
    if (afterPause > 0) this.#forgetBefore(afterPause);
    this.rate = isExpected || afterPause > 0 ? expected : 1 / line.slope;
  }

  /**
   * A short pause among a few deliveries tilts their line as a slower rate would. Returns the index of the first
   * delivery after the pause, if two parallel lines of `rate` leave less than `mostError`, and otherwise 0.
   */
  #findPause(rate: number, mostError: number): number {
    const ages = this.#deliveries.map(({ time, clock }) => clock - time / rate);
    const mean = ages.reduce((sum, age) => sum + age) / ages.length;
    const errorOfOne = ages.reduce((sum, age) => sum + (age - mean) ** 2, 0);
    let best = 0;
    for (let first = 1, earlyBy = 0; first < ages.length; first++) {
      earlyBy += mean - ages[first - 1]!;
      const error = errorOfOne - earlyBy ** 2 * (1 / first + 1 / (ages.length - first));
      if (earlyBy <= 0 || error >= mostError) continue;
      mostError = error;
      best = first;
    }
    return best;
  }

  #isEnoughFrom(first: number): boolean {
    const deliveries = this.#deliveries;
    return (
      deliveries.length - first >= MIN_DELIVERIES &&
      lastOf(deliveries)!.clock - deliveries[first]!.clock >= MIN_SPAN_MS
    );
  }
}
