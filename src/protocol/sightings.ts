import type { CombatEvents } from "./events.ts";
import type { UnitSnapshot } from "./snapshot.ts";

// Under fog of war, what comes into a client's sight or goes out of it. A sighting is no event of the fight: it has no
// `seq` of its own, and is not recorded.

/** The `reason` of a `land` or a `zoneEnd` that the client could not see. */
export const OUT_OF_SIGHT = "out-of-sight";

/** A place in the stream. */
export interface Moment {
  /** The `seq` of the latest event before this moment. */
  readonly seq: number;
  readonly at: number;
}

export interface EnterSighting extends Moment {
  readonly type: "enter";
  readonly unit: UnitSnapshot;
}

export interface LeaveSighting extends Moment {
  readonly type: "leave";
  readonly unit: string;
}

/** A projectile or a zone comes and goes in the form of its usual events. */
export type Sighting = EnterSighting | LeaveSighting | CombatEvents["launch" | "land" | "zone" | "zoneEnd"];
