/** Takes up to `amount` out of a unit's shields, from the one that ends soonest. Returns each one's share. */
export function drainShields<S extends { shield: number }>(
  statuses: Iterable<[string, S]>,
  amount: number,
  endOf: (status: S) => number,
): [S, number][] {
  return Array.from(statuses)
    .sort(([aName, a], [bName, b]) => endOf(a) - endOf(b) || (aName < bName ? -1 : 1))
    .map(([, status]) => {
      const share = Math.min(status.shield, amount);
      status.shield -= share;
      amount -= share;
      return [status, share];
    });
}
