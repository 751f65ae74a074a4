import { changedFields } from "../../shared/fields.ts";
import { MAX_SAVED_MS } from "../../shared/movement/movement.ts";
import type { Push } from "../../shared/movement/push.ts";
import type { MovingState, Stepper } from "../../shared/movement/stepper.ts";
import type { PositionHistory } from "../../shared/position-history.ts";
import type { InputFrames } from "../net/input-frames.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneUnit } from "../scene/unit.ts";
import { Corrections } from "./corrections.ts";
import { predictState, type Belief, type PatchedUnit } from "./walk.ts";

/** Draws one unit of a scene by what the view believes of its movement, and eases in each change of that belief. */
export class DrivenUnit {
  /** Undefined while the unit is drawn on its path, as every other unit is. */
  belief: Belief | undefined;
  readonly #unit: SceneUnit;
  readonly #stepper: Stepper;
  readonly #inputs: InputFrames;
  #corrections = new Corrections();
  #state: MovingState | undefined;
  /** As of the latest frame: the unit's path, and the client's input frames. */
  #path: PositionHistory;
  #epoch: number;
  #drawn: number;

  constructor(unit: SceneUnit, stepper: Stepper, inputs: InputFrames) {
    this.#unit = unit;
    this.#stepper = stepper;
    this.#inputs = inputs;
    this.#path = unit.path;
    this.#epoch = inputs.epoch;
    this.#drawn = inputs.drawn;
  }

  /** Whether the unit is back on its path, with no correction left to ease in. */
  get isSettled(): boolean {
    return !this.belief && this.#corrections.isEmpty;
  }

  /**
   * Call this first in each frame. A belief ends when the connection drops, and with a teleport or a revive, which is
   * drawn at once.
   */
  dropOldBelief({ time, clock }: Scene): void {
    const { path, predictedAt } = this.#unit;
    if (path === this.#path && this.#inputs.epoch === this.#epoch) return;
    this.#corrections = new Corrections();
    if (predictedAt)
      this.#corrections.add(predictedAt, path.positionAt(time), clock, this.#unknownMs(this.belief));
    this.belief = undefined;
    this.#path = path;
    this.#epoch = this.#inputs.epoch;
    this.#drawn = this.#inputs.drawn;
  }

  /** Whether the picture has got far enough to be worked out from `patch`. */
  isReadyFor(patch: PatchedUnit, pushes: readonly Push[], time: number): boolean {
    const hasUnshownPush =
      time < patch.now && pushes.some(({ fromAt, toAt }) => fromAt < patch.now && toAt > time);
    return !hasUnshownPush && patch.frames <= this.#drawn;
  }

  /**
   * The wire rounds numbers to 32 bits, and next to a wall that can decide a whole step. So where the view's own
   * prediction rounds to what a patch says, it is kept.
   */
  unrounded(patch: PatchedUnit): PatchedUnit {
    if (!this.belief) return patch;
    const own = predictState(this.belief, this.#stepper, this.#inputs, patch.frames, patch.now);
    const state: Record<string, unknown> = { ...patch.state };
    for (const name of Object.keys(state))
      if (Math.fround(own[name] as number) === state[name]) state[name] = own[name];
    return { ...patch, state: state as MovingState };
  }

  /** Sets the unit's `predictedAt`. Call it once a frame, after the frame's input has been sent. */
  draw({ time, clock, frame }: Scene, belief: Belief | undefined): void {
    const stateBy = (by: Belief | undefined, drawn: number) =>
      by && predictState(by, this.#stepper, this.#inputs, drawn, time);
    const onPath = this.#unit.path.positionAt(time);
    const old = this.belief;
    // A reset shows the true state at once.
    if (!isSameBelief(old, belief) && frame > 1) {
      const [was, is] = [stateBy(old, this.#drawn) ?? onPath, stateBy(belief, this.#drawn) ?? onPath];
      this.#corrections.add(was, is, clock, this.#unknownMs(old ?? belief));
    }
    this.belief = belief;
    this.#drawn = this.#inputs.drawn;
    const state = stateBy(belief, this.#drawn);
    this.#state = state ?? old?.patch.state;
    const point = this.#corrections.apply(state ?? onPath, clock);
    this.#unit.predictedAt = this.isSettled ? undefined : point;
  }

  /** Puts the predicted values of the movement's `fields` in `unit.fields`. Call it after the server's changes have been shown. */
  drawFields(): void {
    const { drawn } = this.#unit;
    const fields = this.#state && changedFields(this.#state, this.#stepper.fields, drawn.fields);
    if (fields) drawn.fields = { ...drawn.fields, ...fields };
  }

  #unknownMs(belief: Belief | undefined): number {
    return belief ? Math.min((this.#drawn - belief.patch.frames) * belief.driving.stepMs, MAX_SAVED_MS) : 0;
  }
}

function isSameBelief(a: Belief | undefined, b: Belief | undefined): boolean {
  return a?.patch === b?.patch && a?.driving === b?.driving && a?.pushes === b?.pushes;
}
