import type { Room } from "@colyseus/core";
import type { FrameQueue, Pace, RoomFrames } from "../engine/model/driver.ts";
import type { InputInfo } from "../protocol/notices.ts";
import { fieldsOf } from "../schema/views.ts";
import { median } from "../shared/arrays.ts";
import { CombatError } from "../shared/combat-error.ts";
import { clamp } from "../shared/geometry.ts";
import { MAX_SAVED_MS, type InputFrame } from "../shared/movement/movement.ts";
import { internalsOf, type InputController } from "./internals.ts";
import type { Sessions } from "./sessions.ts";

/** The rate of combat time is the median over this many steps, and counts as changed once it differs by this share. */
const RATE_SAMPLES = 9;
const RATE_TOLERANCE = 0.12;

/** Gives the engine the frames of the room's `defineInput`, whichever field the game keeps that in. */
export class RoomInputs implements RoomFrames {
  readonly info: InputInfo;
  /** `stepMs` and `frameMs` are NaN until the room has a fixed step. */
  pace: Pace = { stepMs: NaN, frameMs: NaN, isPaused: false };
  readonly #room: Room;
  readonly #controller: InputController;
  readonly #sessions: Sessions;
  /** The room's clock at the latest step, and the frames by which the steps have fallen behind it. */
  #steppedAt: number | undefined;
  #owed = 0;
  readonly #rates: number[] = [];
  #rate = 1;

  constructor(room: Room, controller: InputController, sessions: Sessions) {
    this.#room = room;
    this.#controller = controller;
    this.#sessions = sessions;
    this.info = describeInput(controller.options.ctor);
    this.#notePace(false);
  }

  /** Whether the room was being stepped, and is now paused or has had no step for longer than a stall may last. */
  get isOverdue(): boolean {
    return (
      this.#steppedAt !== undefined &&
      (this.pace.isPaused || this.#room.clock.currentTime - this.#steppedAt > MAX_SAVED_MS)
    );
  }

  clients(): string[] {
    return this.pace.stepMs > 0 ? this.#sessions.ids() : [];
  }

  queueOf(sessionId: string): FrameQueue {
    return this.#controller.api.get(sessionId);
  }

  /**
   * How many input frames each client may use in a step of `dtMs`: one for a whole step. Clients send by their own
   * clocks, so they also earn frames for the steps that a slow or slowed room leaves out.
   */
  earn(dtMs: number): number {
    const now = this.#room.clock.currentTime;
    const elapsedMs = clamp(now - (this.#steppedAt ?? now), 0, MAX_SAVED_MS);
    this.#steppedAt = now;
    if (dtMs > 0 && elapsedMs > 0 && !this.pace.isPaused) this.#noteRate(dtMs / elapsedMs);
    this.#notePace(dtMs === 0);
    const { stepMs } = this.pace;
    if (!(dtMs > 0 && stepMs > 0)) return 0;

    const share = Math.min(dtMs / stepMs, 1);
    this.#owed += elapsedMs / stepMs - share;
    const missed = Math.max(Math.floor(this.#owed), 0);
    this.#owed -= missed;
    return share + missed;
  }

  /** The rate is rounded coarsely, because each change of it makes every view correct its prediction. */
  #noteRate(rate: number): void {
    if (this.#rates.push(rate) > RATE_SAMPLES) this.#rates.shift();
    const usual = this.#rates.length < RATE_SAMPLES ? 1 : median(this.#rates);
    if (Math.abs(usual / this.#rate - 1) > RATE_TOLERANCE)
      this.#rate = 2 ** (Math.round(4 * Math.log2(usual)) / 4);
  }

  #notePace(isPaused: boolean): void {
    const stepMs = this.#controller.api.stepMs ?? NaN;
    this.pace = { stepMs, frameMs: stepMs * this.#rate, isPaused };
  }
}

/** The error for a room that is being stepped, if it cannot carry a `movement`. */
export function whyNoMovement(room: Room): CombatError | undefined {
  const options = internalsOf(room)._inputController?.options;
  const error = (advice: string) => new CombatError(`movement: ${advice}.`);
  if (!options) return error("the room has no input frames. Add `inputs = this.defineInput(Input)` to it");
  if (!(options.bufferMaxSize > 0))
    return error("the room keeps no input frames. Remove `bufferMaxSize: 0` from `defineInput`");
  if (options.tickRate) return undefined;
  return error(
    "the room has no fixed step. Call `combat.step` from `this.setFixedTimestep`, or give `defineInput` a `tickRate`",
  );
}

/** Colyseus gives a field that has no default the zero of its type. */
function describeInput(Input: new () => object): InputInfo {
  const defaults = new Input() as InputFrame;
  const blank: Record<string, unknown> = {};
  const types: Record<string, string> = {};
  for (const { name, type } of fieldsOf(Input)) {
    types[name] = typeof type === "string" ? type : "number";
    blank[name] = defaults[name] ?? (type === "string" ? "" : type === "boolean" ? false : 0);
  }
  return { blank, types };
}
