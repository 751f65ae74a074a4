/** A change to the picture that has been received, with the conditions for showing it. */
export interface QueueEntry<Change> {
  /** Undefined once it has been shown or cancelled. */
  change: Change | undefined;
  /** The earliest combat time at which it may be shown. */
  readonly dueAt: number;
  /** Earlier entries that must be shown or cancelled first. */
  after: readonly (QueueEntry<Change> | undefined)[];
  /** A set that holds the entry for as long as it is pending, such as all that concerns one unit. */
  readonly group: Set<QueueEntry<Change>> | undefined;
}

/** Gives the changes their meaning. */
export interface Presenter<Change> {
  /** Whether it must wait although it is due and all that it comes after has been shown. */
  isHeld(change: Change): boolean;
  show(change: Change): void;
}

/** The `dueAt` of an entry with no time of its own: it is shown as soon as those that it comes after are. */
export const AT_ONCE = -Infinity;

/** The `after` of an entry that waits for every earlier one. */
export const AFTER_ALL = [] as const;

const NONE = [] as const;

/** Holds changes, as plain data, from when they are received until it is time to show them. */
export class PresentationQueue<Change> {
  readonly #entries: QueueEntry<Change>[] = [];

  add(
    change: Change,
    dueAt: number,
    after: QueueEntry<Change>["after"] = NONE,
    group?: Set<QueueEntry<Change>>,
  ): QueueEntry<Change> {
    const entry = { change, dueAt, after, group };
    this.#entries.push(entry);
    group?.add(entry);
    return entry;
  }

  /** It will never be shown, and the entries that come after it no longer wait for it. */
  cancel(entry: QueueEntry<Change>): void {
    settle(entry);
  }

  /** An entry waits only for earlier ones, so one pass shows whole chains, in the order of receipt. */
  release(time: number, presenter: Presenter<Change>): void {
    const entries = this.#entries;
    let kept = 0;
    for (const entry of entries) {
      const { change } = entry;
      if (change === undefined) continue;
      const waits =
        entry.dueAt > time || (entry.after === AFTER_ALL ? kept > 0 : entry.after.some(isPending));
      if (waits || presenter.isHeld(change)) {
        entries[kept++] = entry;
      } else {
        settle(entry);
        presenter.show(change);
      }
    }
    entries.length = kept;
  }
}

function isPending(entry: QueueEntry<unknown> | undefined): boolean {
  return entry?.change !== undefined;
}

/** Drops its references too, so that a unit's latest entry does not keep a chain of old ones alive. */
function settle<Change>(entry: QueueEntry<Change>): void {
  entry.change = undefined;
  entry.after = NONE;
  entry.group?.delete(entry);
}
