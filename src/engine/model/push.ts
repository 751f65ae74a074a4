import { ORIGIN, type Point } from "../../shared/geometry.ts";
import type { Push } from "../../shared/movement/push.ts";
import type { Body } from "./body.ts";
import type { ActiveSwing } from "./swing.ts";
import { timer, type Timer } from "./tasks.ts";

/** The pushes on one body. */
export class Pushes {
  active: Push[] = [];
  /**
   * `own` is the velocity of the game's own movement in the latest step. `added` is the velocity of the pushes on the
   * current leg.
   */
  own: Point = ORIGIN;
  added: Point = ORIGIN;
  readonly legEnd: Timer<"pushEnd">;
  /** How many pushes have struck it in the `BUSY_MS` that end at `countedUntil`. */
  count = 0;
  countedUntil = 0;

  constructor(body: Body) {
    this.legEnd = timer("pushEnd", body, body.serial);
  }
}

/** A swing's dash, and when it ends. */
export interface Dash {
  readonly swing: ActiveSwing;
  readonly until: number;
  /**
   * The real push, and the push as it would be if it had begun with the backdated swing. Absent if the game does the
   * pushing.
   */
  readonly pushes?: { readonly real: Push; readonly onTime: Push };
}
