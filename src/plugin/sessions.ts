import type { Room } from "@colyseus/core";

/**
 * Finds the clients that have left for good. A plugin's `onLeave` cannot tell: depending on how the room
 * allows reconnection, it runs at the drop, after the return, or never.
 */
export class Sessions {
  /** By session id, the holder of its latest reconnection token. */
  readonly #known = new Map<string, { readonly reconnectionToken?: string }>();
  /** By session id, how many of the room's hooks for that client have yet to settle. */
  readonly #runningHooks = new Map<string, number>();

  add(sessionId: string, client: { readonly reconnectionToken?: string } = {}): void {
    this.#known.set(sessionId, client);
  }

  ids(): string[] {
    return [...this.#known.keys()];
  }

  /** A client has not left while a hook runs for it: the hook may yet allow a reconnection, or read or spawn its units. */
  duringHooks<Result>(sessionId: string, run: () => Result): Result {
    const count = (change: number) => {
      const running = (this.#runningHooks.get(sessionId) ?? 0) + change;
      if (running > 0) this.#runningHooks.set(sessionId, running);
      else this.#runningHooks.delete(sessionId);
    };
    const settled = () => count(-1);
    let result: Result | undefined;
    count(1);
    try {
      return (result = run());
    } finally {
      Promise.resolve(result).then(settled, settled);
    }
  }

  hasRunningHooks(sessionId: string): boolean {
    return this.#runningHooks.has(sessionId);
  }

  has(sessionId: string): boolean {
    return this.#known.has(sessionId);
  }

  /** Returns the session ids of the clients that have left for good since the last call. */
  takeDeparted(room: Room): string[] {
    const departed = [];
    for (const [sessionId, { reconnectionToken }] of this.#known) {
      const client = room.clients.get(sessionId);
      if (client) this.#known.set(sessionId, client);
      else if (!this.hasRunningHooks(sessionId) && !room.hasReservedSeat(sessionId, reconnectionToken))
        departed.push(sessionId);
    }
    for (const sessionId of departed) this.#known.delete(sessionId);
    return departed;
  }
}
