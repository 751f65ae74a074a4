import type { Room } from "@colyseus/core";

/** A room's timestep, which a test or a benchmark can slow down, pause and freeze. */
export class Pace {
  /** Combat ms for each real ms. At 0 the server has stopped stepping. */
  serverSpeed = 1;
  /** Multiplies the `dtMs` of each step: slow motion that keeps the number of steps. */
  timeScale = 1;
  #frozenUntil = 0;

  constructor(room: Room, tick: (dtMs: number) => void, tickRate = 30) {
    const dtMs = 1000 / tickRate;
    const isFrozen = () => Date.now() < this.#frozenUntil;
    let owedMs = 0;
    room.setTimestep((elapsedMs) => {
      owedMs += elapsedMs * this.serverSpeed;
      for (; owedMs >= dtMs && !isFrozen(); owedMs -= dtMs) tick(dtMs * this.timeScale);
    }, dtMs);
    const patch = room.broadcastPatch.bind(room);
    room.broadcastPatch = () => !isFrozen() && patch();
  }

  /** The server neither steps nor patches for a while, and then makes up the steps. */
  freeze(ms: number) {
    this.#frozenUntil = Date.now() + ms;
  }
}
