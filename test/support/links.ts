export interface Link {
  readonly oneWayMs: number;
  /** Each packet takes up to this much more or less, evenly spread. */
  readonly jitterMs: number;
  readonly stallMs?: number;
  readonly stallChance?: number;
}

export const LINKS = {
  lan: { oneWayMs: 5, jitterMs: 2 },
  broadband: { oneWayMs: 30, jitterMs: 10 },
  mobile: { oneWayMs: 75, jitterMs: 30, stallMs: 200, stallChance: 0.005 },
  bad: { oneWayMs: 150, jitterMs: 80, stallMs: 400, stallChance: 0.02 },
} satisfies Record<string, Link>;

/** One direction of a link. Gives the time at which a packet sent `now` arrives; none overtakes another. */
export function inOrder(link: Link, random: () => number) {
  let last = -Infinity;
  return (now: number) => {
    const stall = random() < (link.stallChance ?? 0) ? link.stallMs! : 0;
    return (last = Math.max(last + 1e-6, now + link.oneWayMs + link.jitterMs * (2 * random() - 1) + stall));
  };
}
