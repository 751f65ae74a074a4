/** Something that has been heard but not yet shown. */
export interface Entry {
  readonly dueAt: number;
  /** Earlier entries that must be shown first. */
  after: Waits;
  /** Asked only once the rest holds. */
  readonly isReleased: (() => boolean) | undefined;
  /** Cleared once it is shown. */
  show: (() => void) | undefined;
}

export type Waits = readonly (Entry | undefined)[];

export const NOTHING: Waits = [];
/** The `dueAt` of an entry that is shown along with those that it waits for. */
export const ALONG = -Infinity;

/** Holds what has been heard until its time has come and all that it waits for has been shown. */
export class PresentationQueue {
  readonly #entries: Entry[] = [];

  add(dueAt: number, after: Waits, show: () => void, isReleased?: () => boolean): Entry {
    const entry = { dueAt, after, isReleased, show };
    this.#entries.push(entry);
    return entry;
  }

  /** An entry waits only for earlier ones, so one pass shows whole chains, in the server's order. */
  release(time: number): void {
    const entries = this.#entries;
    let kept = 0;
    for (const entry of entries) {
      if (entry.dueAt > time || entry.after.some(isWaiting) || entry.isReleased?.() === false) {
        entries[kept++] = entry;
        continue;
      }
      const show = entry.show!;
      entry.show = undefined;
      entry.after = NOTHING;
      show();
    }
    entries.length = kept;
  }
}

function isWaiting(entry: Entry | undefined): boolean {
  return entry?.show !== undefined;
}
