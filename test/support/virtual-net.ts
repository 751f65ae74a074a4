import type { Room } from "@colyseus/core";
import { inOrder, type Link } from "./links.ts";
import { sdkRoom, seat } from "./offline-room.ts";
import { seededRandom } from "./random.ts";
import { VirtualClock } from "./virtual-clock.ts";

/** A room and its clients on virtual time, with the real bytes going over seeded links. */
export class VirtualNet {
  readonly clock = new VirtualClock();
  /** Combat ms for each ms of the clock. At 0 the server has stopped stepping. */
  serverSpeed = 1;
  /** Multiplies the `dtMs` of each step: slow motion that keeps the number of steps. */
  timeScale = 1;
  #frozenUntil = 0;
  readonly #room: Room;
  readonly #random: () => number;

  /** As in a real room, each timer runs a little late, so ticks and patches drift against each other. */
  constructor(room: Room, tick: (dtMs: number) => void, { seed = 1, tickRate = 30, patchMs = 50 } = {}) {
    this.#room = room;
    const random = (this.#random = seededRandom(seed));
    room.clock.now = () => this.clock.now;
    room.clock.start();
    const dtMs = 1000 / tickRate;
    let owed = 0;
    let last = 0;
    this.clock.every(
      () => dtMs + random() * 0.5,
      () => {
        if (this.clock.now < this.#frozenUntil) return;
        room.clock.tick();
        owed += (this.clock.now - last) * this.serverSpeed;
        last = this.clock.now;
        for (; owed >= dtMs; owed -= dtMs) tick(dtMs * this.timeScale);
      },
    );
    this.clock.every(
      () => patchMs + random() * 0.5,
      () => this.clock.now < this.#frozenUntil || room.broadcastPatch(),
    );
  }

  /** The server neither steps nor patches for a while, and then makes up the steps. */
  freeze(ms: number) {
    this.#frozenUntil = this.clock.now + ms;
  }

  /** Resolves once the client has its handshake, which is before its first state, as with a real join. `tap` sees all that it is sent, as it is sent. */
  async join(sessionId: string, link: Link, tap: (bytes: Uint8Array) => void = () => {}) {
    const { clock } = this;
    const arrivals = { down: inOrder(link, this.#random), up: inOrder(link, this.#random) };
    let heldUntil = 0;
    const carry = (direction: "down" | "up", deliver: (bytes: Uint8Array) => void) => (bytes: Uint8Array) => {
      const copy = Uint8Array.from(bytes);
      clock.at(arrivals[direction](Math.max(clock.now, direction === "down" ? heldUntil : 0)), () =>
        deliver(copy),
      );
    };
    const client = sdkRoom(
      sessionId,
      carry("up", (bytes) => server.receive(bytes)),
    );
    const down = carry("down", client.receive);
    const server = await seat(this.#room, sessionId, (bytes) => (tap(bytes), down(bytes)));
    while (!client.room.serializer) await clock.run(1);
    return {
      room: client.room,
      leave: server.leave,
      /** Holds back all that the server sends for a while. */
      stall: (ms: number) => void (heldUntil = clock.now + ms),
    };
  }
}
