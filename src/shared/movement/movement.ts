import { CombatError } from "../combat-error.ts";
import { checkedFieldNames } from "../fields.ts";
import type { Point } from "../geometry.ts";

/** How much of a stall a client can make up for: it may save up this many ms of input frames. */
export const MAX_SAVED_MS = 700;

/** What `step` is given of a unit, besides the `fields` that the movement names. It is a plain copy. */
export interface MovingUnit {
  x: number;
  y: number;
  readonly id: string;
  readonly kind: string;
  readonly team: string;
  readonly radius: number;
}

/** What acts on a unit in one call of `step`. */
export interface StepContext {
  /** The room's fixed step, in seconds. It is 0 in a call that only carries a push. */
  readonly dt: number;
  /** What to multiply the walking speed by: the unit's `moveSpeed`, with its statuses. */
  readonly moveSpeed: number;
  /**
   * How far dashes and knockbacks move the unit in this call. A long push is split over several calls, so that none
   * moves it further than its radius.
   */
  readonly push: Point;
}

/** The game's rule for moving a unit. Give the same one to the plugin and to the view. */
export interface Movement<Input = never, Fields = object> {
  /** Moves `unit` by one input frame. A view replays frames, so it must change nothing else. */
  step(unit: MovingUnit & Fields, input: Input, context: StepContext): void;
  /** Further fields of the unit that `step` reads or writes, such as a velocity. Each is a number, a string or a boolean. */
  readonly fields?: readonly (keyof Fields & string)[];
}

/** The fields of an input frame, by name. */
export type InputFrame = Readonly<Record<string, unknown>>;

/** A `Movement` of any input and any fields. */
export type AnyMovement = Movement<never, never>;

/** Throws `CombatError` unless it is a `Movement`. */
export function checkedMovement(given: unknown): Required<AnyMovement> {
  const movement = given as Partial<AnyMovement> | null;
  if (typeof movement?.step !== "function")
    throw new CombatError("movement.step: expected a function that moves a unit by one input frame");
  return {
    step: movement.step.bind(movement),
    fields: checkedFieldNames(movement.fields ?? [], "movement.fields"),
  };
}
