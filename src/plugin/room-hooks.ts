import type { Client, Room } from "@colyseus/core";

export interface RoomListener {
  /** Before the room's own `onJoin`. */
  join(client: Client): void;
  /** After the room's own `onBeforePatch`. */
  beforePatch(): void;
  /** After the room's own `onDispose`, even if that throws. */
  dispose(): Promise<void>;
}

type HookName = "onJoin" | "onBeforePatch" | "onDispose";
type Hook = (...args: unknown[]) => unknown;

/**
 * Wraps the hooks of one room instance. Colyseus's plugin hooks will not do: there is none for patches; the first
 * room of a class with `onUncaughtException` runs none; `onDispose` is skipped if the room's own throws; and they
 * make the class's own hooks asynchronous, which breaks a subclass that calls `super`.
 */
export class RoomHooks {
  readonly #room: Partial<Record<HookName, Hook>>;
  readonly #listener: RoomListener;
  readonly #wrappers = new Map<HookName, Hook>();

  constructor(room: Room, listener: RoomListener) {
    this.#room = room as unknown as Partial<Record<HookName, Hook>>;
    this.#listener = listener;
  }

  /** Call it again from time to time, in case the game has assigned a hook since. */
  install(): void {
    const listener = this.#listener;
    this.#wrap("onJoin", (runOwn, client) => {
      listener.join(client as Client);
      return runOwn();
    });
    this.#wrap("onBeforePatch", (runOwn) => {
      const result = runOwn();
      listener.beforePatch();
      return result;
    });
    this.#wrap("onDispose", async (runOwn) => {
      try {
        return await runOwn();
      } finally {
        await listener.dispose();
      }
    });
  }

  #wrap(name: HookName, around: (runOwn: () => unknown, firstArgument: unknown) => unknown): void {
    const room = this.#room;
    const own = room[name];
    if (own !== undefined && own === this.#wrappers.get(name)) return;
    const wrapper: Hook = (...args) => {
      const runOwn = () => own?.apply(room, args);
      // A wrapper that has been wrapped in turn leaves the work to the newer one.
      return this.#wrappers.get(name) === wrapper ? around(runOwn, args[0]) : runOwn();
    };
    this.#wrappers.set(name, wrapper);
    room[name] = wrapper;
  }
}
