import type { HostedFight } from "../../engine/hosting.ts";
import type { CombatState, Unit } from "../../schema/index.ts";
import { hasOtherParent, isFogged } from "../../schema/views.ts";
import { CombatError } from "../../shared/combat-error.ts";

/** The error, if the state's class and the `vision` option do not go together. */
export function mismatchOf(state: CombatState, hasVision: boolean): Error | undefined {
  if (isFogged(state) === hasVision) return undefined;
  return new CombatError(
    hasVision
      ? "vision: a `CombatState` sends every unit to every client; declare `combat: FoggedCombatState` in its place"
      : "state: a `FoggedCombatState` shows clients no units without the `vision` option; add that, or use `CombatState`",
  );
}

export function heldElsewhere(id: string): Error {
  return new CombatError(
    `vision: the unit "${id}" is also in another part of the room's state, through which every client would get it; ` +
      "keep its id there instead, and find it with `combat.unit(id)`",
  );
}

/** Reports each unit that the game has also put somewhere else in the state, once. */
export class ParentCheck {
  readonly #reported = new WeakSet<Unit>();

  run(fight: HostedFight): void {
    const { units } = fight.state;
    for (const { id, unit } of fight.observer.bodies.values()) {
      if (!hasOtherParent(unit, units) || this.#reported.has(unit)) continue;
      this.#reported.add(unit);
      fight.report(heldElsewhere(id));
    }
  }
}
