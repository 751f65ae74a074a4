/** A share covers this many of the latest results. */
const LATEST = 40;

/** A result that the server has not contradicted after this long stands. */
export const VERDICT_MS = 1500;

export function shareText(part: number, whole: number): string {
  return whole === 0 ? "–" : `${Math.round((part / whole) * 100)}% of ${whole}`;
}

/** The share of the latest trials that succeeded. */
export class Tally {
  #results: boolean[] = [];

  get text(): string {
    return shareText(this.#results.filter(Boolean).length, this.#results.length);
  }

  add(hasSucceeded: boolean): void {
    this.#results = [...this.#results, hasSucceeded].slice(-LATEST);
  }
}
