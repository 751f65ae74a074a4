import type { Swing } from "../../shared/fighter/state.ts";
import type { Point } from "../../shared/geometry.ts";
import type { Scheduled } from "../structures/agenda.ts";
import type { Attacker, AttackUse, Struck, Target } from "./hit.ts";

/** The engine's side of a swing. It is on the agenda for its next hit frame. */
export interface ActiveSwing extends Scheduled, AttackUse {
  readonly type: "hitFrame";
  /** Its times and its aim, as the fighter keeps them. */
  readonly state: Swing;
  /** The `seq` of its `swing` event. */
  readonly seq: number;
  readonly source: Attacker;
  readonly struck: Struck | undefined;
  target: Target | undefined;
  /** Where the attacker died or was removed. */
  fellAt: Point | undefined;
}
