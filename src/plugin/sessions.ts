import type { Room } from "@colyseus/core";

/**
 * Finds the clients that have left for good. A plugin's `onLeave` cannot tell: depending on how the room
 * allows reconnection, it runs at the drop, after the return, or never.
 */
export class Sessions {
  /** By session id, the holder of its latest reconnection token. */
  readonly #known = new Map<string, { readonly reconnectionToken?: string }>();

  add(sessionId: string, client: { readonly reconnectionToken?: string } = {}): void {
    this.#known.set(sessionId, client);
  }

  /** Each is returned once. */
  takeDeparted(room: Room): string[] {
    const departed = [];
    for (const [sessionId, { reconnectionToken }] of this.#known) {
      const client = room.clients.get(sessionId);
      if (client) this.#known.set(sessionId, client);
      else if (!room.hasReservedSeat(sessionId, reconnectionToken)) departed.push(sessionId);
    }
    for (const sessionId of departed) this.#known.delete(sessionId);
    return departed;
  }
}
