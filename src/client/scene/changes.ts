import type { CombatEvent, CombatEvents } from "../../protocol/events.ts";
import type { Point } from "../../shared/geometry.ts";
import type { SightEvent } from "./picture.ts";
import type { QueueEntry } from "./presentation-queue.ts";

/** An event that changes a unit's HP. */
export type HpEvent = CombatEvents["damage" | "heal"];
/** Any outcome but a miss. */
export type LandedHit = HpEvent | CombatEvents["hit"];

type ShownEvent = CombatEvent | SightEvent<"enter"> | SightEvent<"leave">;

/** Something that waits in a scene's queue. Handlers get its `event` right after it is shown. */
export interface Change {
  /** Absent if it comes from a snapshot or a patch. */
  readonly event?: ShownEvent;
  /** Changes the picture. Absent if nothing that is drawn changes. */
  readonly show?: () => void;
  /** Whether it must wait for the game's cue, although it is due. */
  readonly awaitsCue?: () => boolean;
  /** For a launch: where it was seen to start, if that is not the event's point. */
  readonly muzzle?: () => Point | undefined;
}

export type Entry = QueueEntry<Change>;
