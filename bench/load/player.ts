import type { Room } from "@colyseus/sdk";
import { CombatView, type Point, type UnitView } from "colyseus-combat/client";
import { everyFrame } from "./frames.ts";
import { Rotation, heading, nearestEnemy } from "./tactics.ts";

/** Plays the arena through the SDK: each frame, it updates a view, sends an input, and may give an order. */
export class Player {
  readonly room: Room;
  readonly view: CombatView;
  /** What it has done so far. `claims` are the hits that it confirmed itself. */
  readonly tally = { frames: 0, orders: 0, hits: 0, claims: 0, resets: 0 };
  readonly #rotation = new Rotation();
  readonly #stop: () => void;

  constructor(room: Room, afterFrame?: () => void) {
    this.room = room;
    this.view = new CombatView(room);
    this.view.on("reset", () => this.tally.resets++);
    this.view.on("damage", ({ source, attack }) => {
      if (source !== room.sessionId) return;
      this.tally.hits++;
      if (attack === "arrow") this.tally.claims++;
    });
    this.#stop = everyFrame(() => {
      this.#frame();
      afterFrame?.();
    });
    room.onLeave(this.#stop);
  }

  /** Its own unit, as drawn. */
  get unit(): UnitView | undefined {
    return this.view.units.get(this.room.sessionId);
  }

  leave(): void {
    this.#stop();
    giveUpSeat(this.room);
  }

  #frame(): void {
    this.view.update();
    const { unit, view } = this;
    if (!unit || !this.room.connection.isOpen) return;
    this.tally.frames++;
    const enemy = nearestEnemy(unit, view.units.values());
    sendInput(this.room, heading(unit, enemy));
    const order = this.#rotation.next(unit, enemy, view.time);
    if (!order) return;
    this.tally.orders++;
    void view.attack(order);
  }
}

export function sendInput(room: Room, heading: Point): void {
  const input = room.input<{ x: number; y: number }>();
  Object.assign(input.data, heading);
  input.send();
}

/** It does not wait for a server that may be gone. */
export function giveUpSeat(room: Room): void {
  room.reconnection.enabled = false;
  if (room.connection.isOpen) void room.leave();
}
