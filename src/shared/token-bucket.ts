/** Counts what has been spent, and forgets it at a steady rate. The plugin's rate limit and a view's pacing both use it. */
export class TokenBucket {
  spent = 0;
  #time = Infinity;

  /** `time` is in ms. A clock that goes back, or gives no number, refills nothing. */
  refill(time: number, perSecond: number): void {
    if (time > this.#time) this.spent = Math.max(0, this.spent - ((time - this.#time) * perSecond) / 1000);
    this.#time = time;
  }
}
