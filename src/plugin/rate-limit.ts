/** A token bucket for each client, on wall time. It holds one second's worth. */
export class RateLimit {
  readonly #buckets = new Map<string, { spent: number; at: number }>();

  allows(sessionId: string, perSecond: number): boolean {
    const now = Date.now();
    const bucket = this.#buckets.get(sessionId) ?? { spent: 0, at: now };
    this.#buckets.set(sessionId, bucket);
    bucket.spent = Math.max(0, bucket.spent - (Math.max(0, now - bucket.at) * perSecond) / 1000);
    bucket.at = now;
    if (bucket.spent + 1 > perSecond) return false;
    bucket.spent++;
    return true;
  }

  forget(sessionId: string): void {
    this.#buckets.delete(sessionId);
  }
}
