// Ways to declare or fill a state that would show clients what the game means to hide. Each is an error that says what to do.
import type { HostedFight } from "../engine/hosting.ts";
import type { CombatState, Unit } from "../schema/index.ts";
import { hasOtherViewFields, isFogged, otherHolders, untaggedViewField } from "../schema/views.ts";
import { CombatError } from "../shared/combat-error.ts";

/** The error, if the state's class and the `vision` option do not go together. */
export function mismatchOf(state: CombatState, hasVision: boolean): Error | undefined {
  if (isFogged(state) === hasVision) return undefined;
  return new CombatError(
    hasVision
      ? "vision: a `CombatState` sends every unit to every client; declare `combat: FoggedCombatState` in its place"
      : "state: a `FoggedCombatState` shows clients no units without the `vision` option; add that, or use `CombatState`",
  );
}

/** Under fog a unit is in the view of all who see it, so Colyseus would send them its untagged `.view()` fields. */
export function checkUnitClass(type: object, path: string): void {
  const field = untaggedViewField(type);
  if (field === undefined) return;
  throw new CombatError(
    `${path}: under \`vision\`, the \`.view()\` field "${field}" would go to every client that sees its unit; tag the ` +
      "field, as in `.view(1)`, and grant it with `client.view.add(unit, 1)`",
  );
}

/** Finds units that the game also keeps in another part of its state, where only one of the two places is filtered. */
export class ExposedUnitCheck {
  readonly #fight: HostedFight;
  readonly #hasVision: boolean;
  readonly #reported = new WeakSet<Unit>();

  constructor(fight: HostedFight, hasVision: boolean) {
    this.#fight = fight;
    this.#hasVision = hasVision;
  }

  errorFor(id: string, unit: Unit): Error | undefined {
    const holders = otherHolders(unit, this.#fight.state.units);
    if (holders === "none" || (holders === "public" && !this.#hasVision)) return undefined;
    return new CombatError(
      `state: the unit "${id}" is also in another part of the room's state, so every client would get all of it; ` +
        "keep its id there instead, and find it with `combat.unit(id)`",
    );
  }

  /** Reports each exposed unit once. */
  run(): void {
    const fight = this.#fight;
    if (!this.#hasVision && !hasOtherViewFields(fight.state)) return;
    for (const { id, unit } of fight.observer.bodies.values()) {
      const error = this.errorFor(id, unit);
      if (!error || this.#reported.has(unit)) continue;
      this.#reported.add(unit);
      fight.report(error);
    }
  }
}
