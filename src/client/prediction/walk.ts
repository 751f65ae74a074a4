// Reconciliation of movement: the view replays its later input frames on the unit as a patch last had it.
import { forcesOn } from "../../shared/fighter/frame-effects.ts";
import type { Driving, Fighter } from "../../shared/fighter/state.ts";
import { between, clamp } from "../../shared/geometry.ts";
import { pushedBy, type Push } from "../../shared/movement/push.ts";
import type { MovingState, Stepper } from "../../shared/movement/stepper.ts";
import type { InputFrames } from "../net/input-frames.ts";

/** The unit is drawn at most this far ahead of the latest frame that the server is known to have. */
const MAX_PREDICTED_MS = 2000;

/** The driven unit as one patch had it. */
export interface PatchedUnit {
  readonly now: number;
  readonly seq: number;
  /** How many of the client's input frames the patch includes. */
  readonly frames: number;
  readonly state: MovingState;
  readonly fighter: Pick<Fighter, "isAlive" | "placedAt" | "baseMoveSpeed" | "statuses">;
}

/** All that the view believes of a driven unit's movement. Never changed, only replaced. */
export interface Belief {
  readonly patch: PatchedUnit;
  /** Includes the effects of the commands that the server has yet to answer. */
  readonly driving: Driving;
  readonly pushes: readonly Push[];
}

/**
 * The unit's state after its client's first `drawn` input frames. That count may end in a fraction. The pushes of
 * others are on the view's timeline, so they count up to the combat time `time`: a knockback starts in the frame of its
 * blow, and keeps its pace.
 */
export function predictState(
  { patch, driving, pushes }: Belief,
  stepper: Stepper,
  inputs: Pick<InputFrames, "at">,
  drawn: number,
  time: number,
): MovingState {
  const { stepMs, frameMs, isPaused, skew, effects } = driving;
  const { fighter, frames, now } = patch;
  if (!fighter.isAlive) return patch.state;

  const end = isPaused ? frames : clamp(drawn, frames, frames + MAX_PREDICTED_MS / stepMs);
  const forcesIn = (frame: number) =>
    forcesOn(fighter, effects, frame + skew, now + (frame - frames) * frameMs);
  let { state } = patch;
  let before = state;
  for (let frame = frames; frame < end; frame++)
    state = stepper.afterFrame((before = state), inputs.at(frame) ?? stepper.blank, stepMs, forcesIn(frame));

  const push = { x: 0, y: 0 };
  for (const each of pushes) {
    if (each.fromAt < fighter.placedAt) continue;
    const [from, to] = [pushedBy(each, now), pushedBy(each, Math.max(time, now))];
    push.x += to.x - from.x;
    push.y += to.y - from.y;
  }
  const walked = { ...state, ...between(before, state, end + 1 - Math.ceil(end)) };
  return stepper.afterPush(walked, { moveSpeed: forcesIn(frames).moveSpeed, push });
}
