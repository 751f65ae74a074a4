import type { Point } from "../../shared/geometry.ts";
import type { Body } from "./body.ts";
import type { ActiveSwing } from "./swing.ts";
import { timer, type Timer } from "./tasks.ts";

/** A push that has begun, or is about to. It moves its body evenly, by (x, y) in all. */
export interface Push extends Point {
  readonly fromAt: number;
  readonly toAt: number;
}

/** The pushes on one body. */
export class Pushes {
  active: Push[] = [];
  /** The velocity of the game's own movement in the latest step, and that of the pushes on the current leg. */
  own: Point = STILL;
  added: Point = STILL;
  readonly legEnd: Timer<"pushEnd">;
  /** How many pushes have struck it in the `BUSY_MS` that end at `countedUntil`. */
  count = 0;
  countedUntil = 0;

  constructor(body: Body) {
    this.legEnd = timer("pushEnd", body, body.serial);
  }
}

export const STILL: Point = { x: 0, y: 0 };

/** A swing's dash, and when it ends. */
export interface Dash {
  readonly swing: ActiveSwing;
  readonly until: number;
  /** The push as it is, and as it would be had it begun with the swing. Absent if the game does the pushing. */
  readonly pushes?: { readonly real: Push; readonly onTime: Push };
}
