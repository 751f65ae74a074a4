import { median } from "../../shared/arrays.ts";
import type { Scene } from "../scene/scene.ts";

/** How many of the latest commands the lead is measured on. */
const WINDOW = 9;
/** The server's time moves in ticks and the view's in frames, so even on a steady link a lead varies by about this much. */
const BEAT_MS = 40;

/** The usual lead, and the bounds within which most leads fall, in combat ms. Stalls are left out. */
export interface LeadRange {
  readonly short: number;
  readonly usual: number;
  readonly long: number;
  /** How much jitter often adds to the usual lead. */
  readonly jitter: number;
}

/**
 * Estimates the lead: how much combat time lies between the picture that the player acts on and the server's receipt
 * of the command. It is the round trip plus the view's buffer.
 */
export class Lead {
  /** The latest leads, in ms of the local clock, so that they outlast a change of rate. */
  readonly #samples: number[] = [];
  #sorted: readonly number[] = [];

  add(leadMs: number, rate: number): void {
    if (this.#samples.push(Math.max(leadMs, 0) / rate) > WINDOW) this.#samples.shift();
    this.#sorted = [...this.#samples].sort((a, b) => a - b);
  }

  /** The median, or undefined until a command has been answered. */
  measured(rate: number): number | undefined {
    return this.#samples.length > 0 ? median(this.#samples) * rate : undefined;
  }

  /** Until a command has been answered, the range is estimated from the round trip of the view's other messages. */
  range({ time, latestServerTime, rate }: Scene, roundTripMs: number): LeadRange {
    const sorted = this.#sorted;
    const guess = Math.max(latestServerTime - time, 0) / rate + roundTripMs;
    const quantile = (share: number) => (sorted[Math.floor((sorted.length - 1) * share)] ?? guess) * rate;
    const [low, usual, high] = [quantile(0.2), quantile(0.5), quantile(0.8)];
    // The latest server time may be a whole patch old, so the guess tends to be too short.
    const over = sorted.length > 0 ? BEAT_MS : 2 * BEAT_MS;
    return { short: low - BEAT_MS * rate, usual, long: high + over * rate, jitter: high - usual };
  }
}
