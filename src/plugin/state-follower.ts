import type { HostedFight } from "../engine/hosting.ts";
import type { CombatState } from "../schema/index.ts";
import { encoderOf } from "../schema/views.ts";
import { badAnswer, isPromise } from "../shared/callbacks.ts";
import { CombatError } from "../shared/combat-error.ts";
import { mismatchOf } from "./leak-checks.ts";

interface StateListener {
  /** The fight is about to take its units from a copy of its state. */
  beforeCopy(): void;
  /**
   * The fight has moved to a state that clients have yet to be sent. If that is a copy, no events describe what was
   * dropped.
   */
  changed(isCopy: boolean): void;
}

/** Keeps a fight in the `CombatState` that its room has now. The game may assign or unset that at any time. */
export class StateFollower {
  readonly #fight: HostedFight;
  readonly #lookUp: () => CombatState | undefined;
  readonly #hasVision: boolean;
  readonly #listener: StateListener;
  /** The encoder that synced the state when it was last found, or undefined if the room has been without it since. */
  #encoder: object | undefined;
  /** What the `state` option threw when it was last called. */
  #lookUpError: unknown;
  /** Why the state that the room has cannot be used, until it has one that can. */
  #mismatch: Error | undefined;
  #hasReportedMismatch = false;
  #hasHadState = false;

  constructor(
    fight: HostedFight,
    lookUp: () => CombatState | undefined,
    hasVision: boolean,
    listener: StateListener,
  ) {
    this.#fight = fight;
    this.#lookUp = lookUp;
    this.#hasVision = hasVision;
    this.#listener = listener;
  }

  /**
   * Moves the fight to the room's current state, unless it is there already. Returns false if the room has no state, as
   * in a lobby.
   */
  follow(): boolean {
    const fight = this.#fight;
    if (fight.isInHook) return true;
    const state = this.find();
    if (!state) {
      this.#encoder = undefined;
      return fight.busy;
    }
    const encoder = encoderOf(state);
    if (state === fight.state) {
      const hasMoved = encoder !== this.#encoder;
      this.#encoder = encoder;
      if (hasMoved) this.#listener.changed(false);
      return true;
    }
    const isEmpty = state.now === 0 && state.seq === 0 && state.units.size === 0;
    // A handler may start a new match and spawn its units at once. A copy has to wait for the end of the call.
    if (fight.busy && !isEmpty) return true;
    this.#mismatch = mismatchOf(state, this.#hasVision);
    if (this.#mismatch) return fight.busy;
    this.#encoder = encoder;
    this.#hasHadState = true;
    if (isEmpty) {
      fight.startNewMatch(state, () => this.#listener.changed(false));
    } else {
      this.#listener.beforeCopy();
      fight.adopt(state);
      this.#listener.changed(true);
    }
    return true;
  }

  /**
   * The same as `follow`, but throws if the room has never had a state. It guards the game's own calls. In a pause those
   * act on the paused fight, because a timer of the game's may still fire, and an error there would end the process.
   */
  require(): void {
    if (this.follow()) return;
    if (this.#mismatch) throw this.#mismatch;
    if (this.#hasHadState) return;
    throw new CombatError(
      "state: found no CombatState; declare `combat: CombatState` in the room's state and assign that before " +
        "using the plugin (in `onCreate` at the earliest), or point to it with the `state` option",
      { cause: this.#lookUpError },
    );
  }

  reportMismatch(): void {
    if (!this.#mismatch || this.#hasReportedMismatch) return;
    this.#hasReportedMismatch = true;
    this.#fight.report(this.#mismatch);
  }

  /**
   * Recognises the state by its fields, because a restored state, or one from another copy of this package, is not of
   * our class.
   */
  find(): CombatState | undefined {
    this.#lookUpError = undefined;
    try {
      const state = this.#lookUp();
      if (isPromise(state)) throw badAnswer("state", state, "the `CombatState`");
      return state === this.#fight.state || (state?.units && state.projectiles) ? state : undefined;
    } catch (error) {
      // `() => this.state.battle` throws until the room has a state.
      this.#lookUpError = error;
      return undefined;
    }
  }
}
