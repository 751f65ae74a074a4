import { median } from "../../shared/median.ts";

/** How many orders it remembers. */
const WINDOW = 9;
/** Until an order has been answered, the round trip is taken to be this long. */
const FIRST_ROUND_TRIP_MS = 80;

/** The part of a scene that a lead depends on. */
interface Moment {
  readonly time: number;
  readonly latestServerTime: number;
  readonly rate: number;
}

/**
 * Estimates the lead: how much combat time lies between the picture that the player acts on and the server's receipt
 * of the order. It is the round trip plus the view's buffer.
 */
export class Lead {
  /** The latest leads, in ms of the local clock, so that they outlast a change of rate. */
  readonly #samples: number[] = [];
  #sorted: readonly number[] = [];

  add(leadMs: number, rate: number): void {
    if (this.#samples.push(Math.max(leadMs, 0) / rate) > WINDOW) this.#samples.shift();
    this.#sorted = [...this.#samples].sort((a, b) => a - b);
  }

  /** The median, in combat ms. */
  usual(moment: Moment): number {
    return this.#quantile(moment, 0.5);
  }

  /** The median, or undefined until an order has been answered. */
  measured(rate: number): number | undefined {
    return this.#samples.length > 0 ? median(this.#samples) * rate : undefined;
  }

  /** One that jitter seldom exceeds. A stall does not count. */
  long(moment: Moment): number {
    return this.#quantile(moment, 0.8);
  }

  #quantile({ time, latestServerTime, rate }: Moment, share: number): number {
    const sample = this.#sorted[Math.floor((this.#sorted.length - 1) * share)];
    if (sample !== undefined) return sample * rate;
    return Math.max(latestServerTime - time, 0) + FIRST_ROUND_TRIP_MS * rate;
  }
}
