import type { Body } from "./body.ts";

/** Who dealt a hit, as they were when they attacked. */
export interface Source {
  readonly id: string;
  /** Absent when the game names a source that is not a unit. */
  readonly body: Body | undefined;
  readonly life: number;
  readonly owner: string;
  readonly team: string;
  /** What its statuses multiplied its damage by. */
  readonly damageDealt: number;
}

/** A source that is a unit. */
export type Attacker = Source & { readonly body: Body };
