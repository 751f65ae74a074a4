import { Predict, type InputHandle, type Reconciler, type Room } from "@colyseus/sdk";
import type { Point } from "colyseus-combat/client";
import { ATTACK_NAMES, COMMANDS, headingOf, type Frame } from "../../../rooms/skirmish/input.ts";
import { MOVEMENT_FIELDS, move, startRoll, type Mover } from "../../../rooms/skirmish/movement.ts";
import type { SkirmishState } from "../../../rooms/skirmish/state.ts";
import type { Order } from "./orders.ts";

/** A correction longer than this is a respawn, which is not smoothed. */
const SNAP_DISTANCE = 5;

/** Sends the input frames, and predicts from them where the player's fighter is. */
export class Driver {
  /** The order that leaves with the next frame. A frame has room for one. */
  order: Order | undefined;
  readonly #room: Room<unknown, SkirmishState>;
  readonly #input: InputHandle<Frame>;
  readonly #predict: Predict;
  #body: Reconciler<Mover, Frame> | undefined;
  #unit: Mover | undefined;

  constructor(room: Room<unknown, SkirmishState>) {
    this.#room = room;
    this.#input = room.input<Frame>();
    this.#predict = Predict.get(room);
  }

  get position(): Point | undefined {
    return this.#body && { x: this.#body.value("x"), y: this.#body.value("y") };
  }

  /** Call it once a frame. It sends at the room's tick rate, whatever the frame rate. */
  update(now: number, heading: Point): void {
    // A reconnection brings a new instance of the unit. Under fog, `units` is undefined until the client is shown one.
    const unit = this.#room.state.combat?.units?.get(this.#room.sessionId) as Mover | undefined;
    if (this.#unit !== unit) {
      this.#unit = unit;
      this.#body?.dispose();
      this.#body = undefined;
    }
    this.#body ??= this.#reconcile();
    for (let steps = this.#predict.tick(now); steps > 0; steps--) {
      Object.assign(this.#input.data, { moveX: heading.x, moveY: heading.y }, fieldsOf(this.order));
      this.#input.send();
      this.order = undefined;
    }
  }

  dispose(): void {
    this.#predict.dispose();
  }

  #reconcile(): Reconciler<Mover, Frame> | undefined {
    const me = this.#unit;
    if (!me) return undefined;
    return this.#predict.reconciler(me, {
      input: this.#input,
      fields: MOVEMENT_FIELDS,
      snap: SNAP_DISTANCE,
      step({ dtMs }, mover, frame) {
        // If the server refuses the roll, the next correction takes it back.
        const isRoll = COMMANDS[frame.command] === "attack" && ATTACK_NAMES[frame.attack] === "roll";
        if (isRoll) startRoll(mover, frame.angle);
        move(mover, headingOf(frame), dtMs);
      },
    });
  }
}

function fieldsOf(order: Order | undefined): Partial<Frame> {
  if (!order) return { command: COMMANDS.indexOf("none") };
  const { command, attack, aim, key, at } = order;
  return { command: COMMANDS.indexOf(command), attack: ATTACK_NAMES.indexOf(attack), ...aim, key, at };
}
