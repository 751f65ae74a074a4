/** A token bucket for each client. It holds one second's worth. */
export class RateLimit {
  readonly #buckets = new Map<string, { spent: number; at: number }>();

  /** `now` is the room's clock, in ms. A clock that goes back, or gives no number, refills nothing. */
  allows(sessionId: string, perSecond: number, now: number): boolean {
    const bucket = this.#buckets.get(sessionId) ?? { spent: 0, at: now };
    this.#buckets.set(sessionId, bucket);
    if (now > bucket.at) bucket.spent = Math.max(0, bucket.spent - ((now - bucket.at) * perSecond) / 1000);
    bucket.at = now;
    if (bucket.spent + 1 > perSecond) return false;
    bucket.spent++;
    return true;
  }

  /** Adds to the cost of a message that has just been allowed. */
  charge(sessionId: string, messages: number): void {
    this.#buckets.get(sessionId)!.spent += messages;
  }

  forget(sessionId: string): void {
    this.#buckets.delete(sessionId);
  }
}
