import type { Room } from "@colyseus/sdk";
import type { CombatState } from "colyseus-combat/schema";
import { everyFrame } from "../load/frames.ts";
import { giveUpSeat, sendInput } from "../load/player.ts";
import { heading, nearestEnemy } from "../load/tactics.ts";

/** A `Player` for the room with no combat. It walks in the same way, by the state, and has no view and no orders. */
export class Walker {
  readonly room: Room;
  readonly tally = { frames: 0, orders: 0, hits: 0 };
  readonly #stop = everyFrame(() => this.#frame());

  constructor(room: Room) {
    this.room = room;
  }

  leave(): void {
    this.#stop();
    giveUpSeat(this.room);
  }

  #frame(): void {
    const units = (this.room.state.combat as CombatState | undefined)?.units;
    const unit = units?.get(this.room.sessionId);
    if (!units || !unit || !this.room.connection.isOpen) return;
    this.tally.frames++;
    sendInput(this.room, heading(unit, nearestEnemy(unit, units.values())));
  }
}
