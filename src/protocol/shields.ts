interface Shielding {
  shield: number;
  readonly until: number;
}

/** Takes up to `amount` out of a unit's shields, from the one that ends soonest. Returns what they absorbed. */
export function drainShields(statuses: Iterable<[string, Shielding]>, amount: number): number {
  const shields = [...statuses].filter(([, status]) => status.shield > 0);
  shields.sort(([aName, a], [bName, b]) => a.until - b.until || (aName < bName ? -1 : 1));
  let absorbed = 0;
  for (const [, status] of shields) {
    const share = Math.min(status.shield, amount - absorbed);
    status.shield -= share;
    absorbed += share;
  }
  return absorbed;
}
