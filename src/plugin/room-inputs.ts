import type { Room } from "@colyseus/core";
import type { FrameQueue, RoomFrames } from "../engine/model/driver.ts";
import type { InputInfo } from "../protocol/notices.ts";
import { fieldsOf } from "../schema/views.ts";
import { CombatError } from "../shared/combat-error.ts";
import { clamp } from "../shared/geometry.ts";
import { MAX_SAVED_MS, type InputFrame } from "../shared/movement/movement.ts";
import { internalsOf, type InputController } from "./internals.ts";
import type { Sessions } from "./sessions.ts";

/** Gives the engine the frames of the room's `defineInput`, whichever field the game keeps that in. */
export class RoomInputs implements RoomFrames {
  readonly info: InputInfo;
  readonly #room: Room;
  readonly #controller: InputController;
  readonly #sessions: Sessions;
  /** The room's clock at the latest step, and the frames by which the steps have fallen behind it. */
  #steppedAt: number | undefined;
  #owed = 0;

  constructor(room: Room, controller: InputController, sessions: Sessions) {
    this.#room = room;
    this.#controller = controller;
    this.#sessions = sessions;
    this.info = describeInput(controller.options.ctor);
  }

  /** NaN until the room has a fixed step. */
  get stepMs(): number {
    return this.#controller.api.stepMs ?? NaN;
  }

  clients(): string[] {
    return this.stepMs > 0 ? this.#sessions.ids() : [];
  }

  queueOf(sessionId: string): FrameQueue {
    return this.#controller.api.get(sessionId);
  }

  /** One for a whole step. Clients send by their clocks, so they also earn the steps that a slow or slowed room leaves out. */
  earn(dtMs: number): number {
    const { stepMs } = this;
    const now = this.#room.clock.currentTime;
    const elapsedMs = clamp(now - (this.#steppedAt ?? now), 0, MAX_SAVED_MS);
    this.#steppedAt = now;
    if (!(dtMs > 0 && stepMs > 0)) return 0;

    const share = Math.min(dtMs / stepMs, 1);
    this.#owed += elapsedMs / stepMs - share;
    const missed = Math.max(Math.floor(this.#owed), 0);
    this.#owed -= missed;
    return share + missed;
  }
}

/** The error for a room that is being stepped, if it cannot carry a `movement`. */
export function whyNoMovement(room: Room): CombatError | undefined {
  const options = internalsOf(room)._inputController?.options;
  const add = !options
    ? "the room has no input frames. Add `inputs = this.defineInput(Input)` to it"
    : !(options.bufferMaxSize > 0)
      ? "the room keeps no input frames. Remove `bufferMaxSize: 0` from `defineInput`"
      : !options.tickRate
        ? "the room has no fixed step. Call `combat.step` from `this.setFixedTimestep`, or give `defineInput` a `tickRate`"
        : undefined;
  return add === undefined ? undefined : new CombatError(`movement: ${add}.`);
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
