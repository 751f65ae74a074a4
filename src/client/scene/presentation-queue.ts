import type { CombatEvent, CombatEvents } from "../../protocol/events.ts";
import type { Point } from "../../shared/geometry.ts";
import type { SightEvent } from "./picture.ts";

/** An event that changes a unit's HP. */
export type HpEvent = CombatEvents["damage" | "heal"];
/** A hit that has reached its unit: any outcome but a miss, or one that is pending. */
export type LandedHit = HpEvent | CombatEvents["hit" | "pending"];

type ShownEvent = CombatEvent | SightEvent<"enter"> | SightEvent<"leave">;

/** Something that waits in a scene's queue. Handlers get its `event` right after it is shown. */
export interface Change {
  /** Absent if the change comes from a snapshot or a patch. */
  readonly event?: ShownEvent;
  /** Changes the picture. Absent if nothing that is drawn changes. */
  readonly show?: () => void;
  /** Whether the change must wait for the game's cue, although it is due. */
  readonly awaitsCue?: () => boolean;
  /** For a launch: where it was seen to start, if that is not the event's point. */
  readonly muzzle?: () => Point | undefined;
}

/** A change that has been received, with the conditions for showing it. */
export interface Entry {
  /** Undefined once the change has been shown. */
  change: Change | undefined;
  /** The earliest combat time at which the change may be shown. */
  readonly dueAt: number;
  /** Earlier entries that must be shown first. */
  after: readonly (Entry | undefined)[];
  /** A set that holds the entry for as long as it is pending, such as all that concerns one unit. */
  readonly group: Set<Entry> | undefined;
}

/** The `dueAt` of an entry with no time of its own: it is shown as soon as those that it comes after are. */
export const AT_ONCE = -Infinity;

/** The `after` of an entry that waits for every earlier one. */
export const AFTER_ALL = [] as const;

const NONE = [] as const;

/** Holds changes from when they are received until it is time to show them. */
export class PresentationQueue {
  readonly #entries: Entry[] = [];

  add(change: Change, dueAt: number, after: Entry["after"] = NONE, group?: Set<Entry>): Entry {
    const entry = { change, dueAt, after, group };
    this.#entries.push(entry);
    group?.add(entry);
    return entry;
  }

  /** An entry waits only for earlier ones, so one pass shows whole chains, in the order of receipt. */
  release(time: number, show: (change: Change) => void): void {
    const entries = this.#entries;
    let kept = 0;
    for (const entry of entries) {
      const { change, dueAt, after, group } = entry;
      if (dueAt > time || (after === AFTER_ALL ? kept > 0 : after.some(isPending)) || change!.awaitsCue?.()) {
        entries[kept++] = entry;
        continue;
      }
      // The entry's references are dropped too, so that a unit's latest entry does not keep a chain of old ones alive.
      entry.change = undefined;
      entry.after = NONE;
      group?.delete(entry);
      show(change!);
    }
    entries.length = kept;
  }
}

function isPending(entry: Entry | undefined): boolean {
  return entry?.change !== undefined;
}
