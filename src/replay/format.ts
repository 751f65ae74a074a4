import type { CombatEvent } from "../protocol/events.ts";
import type { Snapshot, Traits } from "../protocol/snapshot.ts";
import type { Fields } from "../shared/fields.ts";

// The lines of a replay. Every later release must read what this one wrote.

export const FORMAT = "colyseus-combat-replay";
export const VERSION = 1;
/** Moves are whole steps of 1 / MOVE_SCALE world units. */
export const MOVE_SCALE = 1000;

type FieldsByUnit = readonly (readonly [unit: string, fields: Fields])[];

export interface KeyframeLine {
  readonly at: number;
  readonly keyframe: Snapshot;
  /** The state was replaced, so this keyframe does not follow from the lines before it. */
  readonly reset?: boolean;
  readonly fields?: FieldsByUnit;
}

interface MovesLine {
  readonly at: number;
  /** When positions were last sampled. */
  readonly since: number;
  /** Triples: how many members of the roster to pass over, and the change in the next one's steps along x and y. */
  readonly moves: readonly number[];
}

interface TraitsLine {
  readonly at: number;
  readonly unit: string;
  readonly traits: Traits;
}

/** All the recorded fields of each unit for which one has changed. */
interface FieldsLine {
  readonly at: number;
  /** When fields were last sampled, and the `seq` of the latest event by then. */
  readonly since: number;
  readonly sinceSeq: number;
  readonly fields: FieldsByUnit;
}

interface EndLine {
  readonly at: number;
  readonly end: true;
}

export type Line = CombatEvent | KeyframeLine | MovesLine | TraitsLine | FieldsLine | EndLine;
