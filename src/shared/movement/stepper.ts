import { guarded } from "../callbacks.ts";
import { CombatError } from "../combat-error.ts";
import type { FrameForces } from "../fighter/frame-effects.ts";
import { length, type Point } from "../geometry.ts";
import { MAX_SIZE } from "../limits.ts";
import type { AnyMovement, InputFrame, MovingUnit, StepContext } from "./movement.ts";

/** The most pieces that one step's push is cut into, however small the unit's radius is. */
const MAX_PIECES = 256;

/** A unit as `step` sees it, with the movement's `fields`. Never changed, only replaced. */
export type MovingState = Readonly<MovingUnit & Record<string, unknown>>;

/** Calls the game's `step`, in the same way on the server and in a view. It never throws. */
export class Stepper {
  readonly fields: readonly string[];
  /** The input of a player who presses nothing. */
  readonly blank: InputFrame;
  readonly #inputNames: readonly string[];
  /** Returns undefined if `step` has failed. */
  readonly #step: (unit: MovingUnit, input: InputFrame, context: StepContext) => unknown;
  readonly #onError: (error: unknown) => void;

  constructor({ step, fields }: Required<AnyMovement>, blank: InputFrame, onError: (error: unknown) => void) {
    this.fields = fields;
    this.blank = blank;
    this.#inputNames = Object.keys(blank);
    this.#step = guarded(
      "movement.step",
      (unit, input, context) => (step(unit as never, input as never, context) as unknown) ?? true,
      onError,
    );
    this.#onError = onError;
  }

  stateOf(unit: MovingUnit): MovingState {
    const { id, kind, team, radius, x, y } = unit;
    const state: MovingUnit & Record<string, unknown> = { id, kind, team, radius, x, y };
    for (const name of this.fields) state[name] = (unit as MovingState)[name];
    return state;
  }

  /** The unit after one input frame. The frame's own call carries the first piece of its push. */
  afterFrame(
    state: MovingState,
    input: InputFrame,
    stepMs: number,
    { moveSpeed, push }: FrameForces,
  ): MovingState {
    const { piece, count } = piecesOf(push, state.radius);
    const moved = this.#call(state, input, { dt: stepMs / 1000, moveSpeed, push: piece });
    return this.#afterPieces(moved, piece, count - 1, moveSpeed);
  }

  /** The unit after a push that comes between frames. */
  afterPush(state: MovingState, { moveSpeed, push }: FrameForces): MovingState {
    const { piece, count } = piecesOf(push, state.radius);
    return this.#afterPieces(state, piece, count, moveSpeed);
  }

  #afterPieces(state: MovingState, piece: Point, count: number, moveSpeed: number): MovingState {
    for (let i = 0; i < count; i++) {
      const { x, y } = this.#call(state, this.blank, { dt: 0, moveSpeed, push: { x: piece.x, y: piece.y } });
      state = { ...state, x, y };
    }
    return state;
  }

  /** `step` gets copies, so that it may change them, and so that a bad result can be undone. */
  #call(state: MovingState, frame: InputFrame, context: StepContext): MovingState {
    const unit = this.stateOf(state);
    const input: Record<string, unknown> = {};
    for (const name of this.#inputNames) input[name] = frame[name] ?? this.blank[name];
    if (this.#step(unit, input, context) === undefined) return state;

    const bad =
      ["x", "y"].find((name) => !(typeof unit[name] === "number" && Math.abs(unit[name]) <= MAX_SIZE)) ??
      (context.dt > 0 ? this.fields.find((name) => !isStorable(unit[name], state[name])) : undefined);
    if (bad === undefined) return unit;
    // Any client can send NaN, and that is no mistake of the game's.
    if (
      this.#inputNames.every((name) => typeof frame[name] !== "number" || Math.abs(frame[name]) <= MAX_SIZE)
    )
      this.#onError(badResult(unit, bad, context));
    return state;
  }
}

function piecesOf({ x, y }: Point, radius: number): { piece: Point; count: number } {
  const count = Math.min(Math.ceil(length(x, y) / radius) || 0, MAX_PIECES);
  return { piece: { x: x / (count || 1), y: y / (count || 1) }, count };
}

/** Whether a field that held `old` can take `value`. */
function isStorable(value: unknown, old: unknown): boolean {
  if (Object.is(value, old)) return true;
  return (
    (old === undefined || typeof value === typeof old) &&
    (typeof value !== "number" || Number.isFinite(value))
  );
}

function badResult(unit: MovingState, field: string, { dt }: StepContext): CombatError {
  return new CombatError(
    `movement.step() set ${field} of "${unit.id}" to ${String(unit[field])} with a dt of ${dt}, which was undone. ` +
      "Check that it handles an input of zeros and a dt of 0, and that `movement.fields` names each field of the unit that it uses.",
  );
}
