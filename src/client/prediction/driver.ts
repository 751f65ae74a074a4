import type { InputInfo, PushNotice, RulesNotice } from "../../protocol/notices.ts";
import type { StateShape } from "../../protocol/snapshot.ts";
import { lastWhere } from "../../shared/arrays.ts";
import { CombatError } from "../../shared/combat-error.ts";
import type { Driving } from "../../shared/fighter/state.ts";
import { FOREVER } from "../../shared/limits.ts";
import { MAX_SAVED_MS, type AnyMovement } from "../../shared/movement/movement.ts";
import type { Push } from "../../shared/movement/push.ts";
import { Stepper } from "../../shared/movement/stepper.ts";
import type { InputFrames } from "../net/input-frames.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneUnit } from "../scene/unit.ts";
import { DrivenUnit } from "./driven-unit.ts";
import { replayCommands } from "./forecast.ts";
import type { OwnFighter } from "./own-fighter.ts";
import type { Rules } from "./rules.ts";
import type { Subject } from "./surroundings.ts";
import type { Belief, PatchedUnit } from "./walk.ts";

/** In a hidden tab patches go on arriving, and no more than this many are kept. */
const MAX_PATCHES = 64;

/** The `movement` of a live view: it sends the player's input frames, and predicts the unit that they move. */
export class Driver {
  readonly inputs: InputFrames;
  readonly #movement: Required<AnyMovement>;
  readonly #onError: (error: unknown) => void;
  /** Undefined until the server has described its input frames. */
  #stepper: Stepper | undefined;
  #info: InputInfo | undefined;

  /**
   * For the driven unit: the patches that have not been used yet, oldest first, and the recent pushes that act by time.
   */
  #patches: PatchedUnit[] = [];
  #pushes: readonly Push[] = [];
  #unitId: string | undefined;
  #epoch = 0;

  /** The driven unit, and any that was driven and is still easing back to its path. */
  readonly #units = new Map<SceneUnit, DrivenUnit>();

  constructor(movement: Required<AnyMovement>, inputs: InputFrames, onError: (error: unknown) => void) {
    this.inputs = inputs;
    this.#movement = movement;
    this.#onError = onError;
  }

  receiveRules({ input }: RulesNotice): void {
    this.#info = input;
    this.#stepper = input && new Stepper(this.#movement, input.blank, this.#onError);
    if (!input)
      this.#onError(
        new CombatError(
          "movement: the view has one, but the room does not. Give its CombatPlugin the same `movement`, and add `inputs = this.defineInput(Input)` to it.",
        ),
      );
  }

  receivePush({ unit, push, at }: PushNotice): void {
    this.#follow(unit);
    this.#pushes = [...this.#pushes.filter(({ toAt }) => toAt > at - MAX_SAVED_MS), push];
  }

  /** `own` is the driven unit. The stream has already brought its fighter up to date with this state. */
  receiveState({ now, seq, units }: StateShape, own: OwnFighter, rules: Rules): void {
    const unit = units?.get(own.id);
    if (!unit || !this.#stepper) return;
    this.#follow(own.id);
    const { isAlive, placedAt, baseMoveSpeed, statuses } = own.sent!;
    const withRules = statuses.map((status) => ({ ...status, rule: rules.statuses.get(status.name)! }));
    const fighter = { isAlive, placedAt, baseMoveSpeed, statuses: withRules };
    const patch = {
      now,
      seq,
      frames: this.inputs.acknowledged,
      state: this.#stepper.stateOf(unit),
      fighter,
    };
    if (this.#patches.push(patch) > MAX_PATCHES) this.#patches.shift();
  }

  /** Call it in each frame, also while a reset is due. */
  sendFrames(clock: number, { stepMs, isPaused }: Driving): void {
    if (this.#info && !isPaused) this.inputs.send(clock, stepMs, this.#info);
  }

  /** Call it before the units are drawn. `subject` is the driven unit, if there is one. */
  draw(scene: Scene, subject: Subject | undefined): void {
    if (subject && this.#stepper && !this.#units.has(subject.unit))
      this.#units.set(subject.unit, new DrivenUnit(subject.unit, this.#stepper, this.inputs));

    for (const [unit, driven] of this.#units) {
      const isDriven = unit === subject?.unit;
      driven.dropOldBelief(scene);
      driven.draw(scene, isDriven ? this.#beliefOf(subject, driven) : undefined);
      if (!isDriven && (driven.isSettled || !scene.units.shown.has(unit))) this.#units.delete(unit);
    }
  }

  drawFields(): void {
    for (const driven of this.#units.values()) driven.drawFields();
  }

  #beliefOf(subject: Subject, driven: DrivenUnit): Belief | undefined {
    this.#follow(subject.own.id);
    const patch = this.#takePatch(subject, driven) ?? driven.belief?.patch;
    return patch && { patch, driving: expectedDriving(subject), pushes: this.#pushes };
  }

  /**
   * Returns the latest patch that the picture is ready for, if it is a new one. None is ready while a teleport or a
   * revive waits to be shown.
   */
  #takePatch({ unit, scene }: Subject, driven: DrivenUnit): PatchedUnit | undefined {
    const { path, pathSeq } = unit.received;
    if (unit.path !== path) return undefined;
    const patch = lastWhere(
      this.#patches,
      (each) => each.seq >= pathSeq && driven.isReadyFor(each, this.#pushes, scene.time),
    );
    if (!patch) return undefined;
    // The chosen patch stays in the list, because a new scene needs it after a reset.
    this.#patches = this.#patches.slice(this.#patches.indexOf(patch));
    const used = driven.belief?.patch;
    if (patch.now === used?.now && patch.seq === used.seq && patch.frames === used.frames) return undefined;
    return driven.unrounded(patch);
  }

  /** Forgets what was kept for another unit, or for an earlier connection. */
  #follow(unitId: string): void {
    if (unitId === this.#unitId && this.inputs.epoch === this.#epoch) return;
    this.#unitId = unitId;
    this.#epoch = this.inputs.epoch;
    this.#patches = [];
    this.#pushes = [];
  }
}

/** Input frames go on through a stall, while the view's time stands still, so the fighter is run well past that time. */
function expectedDriving(subject: Subject): Driving {
  const { own, scene } = subject;
  const { busyUntil, retryAt, driving } = own.sent!;
  const isIdle = own.unanswered.length === 0 && busyUntil <= scene.latestServerTime && retryAt === FOREVER;
  return isIdle
    ? driving!
    : replayCommands(subject, "usual", Math.floor(scene.time) + MAX_SAVED_MS).fighter.driving!;
}
