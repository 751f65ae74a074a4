import { isDevMode, type Client, type Room } from "@colyseus/core";
import { queueDroppedMessages } from "./backpressure.ts";
import type { SavedFight } from "./dev-reload.ts";
import { internalsOf } from "./internals.ts";
import { copyPatches, sendLastPatch } from "./sockets.ts";
import { wrap } from "./wrap.ts";

export interface RoomListener {
  /** Called before the room's own `onJoin`. */
  join(client: Client): void;
  /** Must call `run`, which starts the room's hooks for a client that comes or goes, and may return a promise. */
  duringHooks<Result>(client: Client, run: () => Result): Result;
  /** Called after the room's own `onBeforePatch`. */
  beforePatch(): void;
  /** Called after the room's own `onDispose`, even if that throws. */
  dispose(): Promise<void>;
  /** What devMode is to keep across a reload, beside what the room's own `onCacheRoom` returns. */
  save(): SavedFight | undefined;
  /** Called before the room's own `onRestoreRoom`. */
  restore(saved: SavedFight): void;
  report(error: unknown): void;
}

type HookName = "onJoin" | "onLeave" | "onBeforePatch" | "onDispose" | "onCacheRoom" | "onRestoreRoom";
type RunOwn = (otherArguments?: unknown[]) => unknown;
type Hook = (...args: unknown[]) => unknown;

interface Cache {
  readonly own: unknown;
  readonly colyseusCombat: SavedFight | null;
}

/**
 * Wraps the methods of one room instance. Colyseus's plugin hooks will not do: there is none for patches; the first
 * room of a class with `onUncaughtException` runs none; `onDispose` is skipped if the room's own throws; and they
 * make the class's own hooks asynchronous, which breaks a subclass that calls `super`.
 */
export class RoomHooks {
  readonly #room: Room;
  readonly #listener: RoomListener;
  readonly #wrappers = new Map<HookName, Hook>();
  #isInOwnBeforePatch = false;

  constructor(room: Room, listener: RoomListener) {
    this.#room = room;
    this.#listener = listener;
    this.#wrapConnections();
  }

  /** Wraps the hooks that a game defines. Call it again from time to time, in case it has assigned one since. */
  install(): void {
    const listener = this.#listener;
    this.#wrapHook("onJoin", (runOwn, client) => {
      listener.join(client as Client);
      return runOwn();
    });
    // When a reserved seat lapses, Colyseus calls this hook from outside `_onLeave`.
    if (this.#room.onLeave)
      this.#wrapHook("onLeave", (runOwn, client) => listener.duringHooks(client as Client, runOwn));
    this.#wrapHook("onBeforePatch", (runOwn) => {
      const result = this.#runOwnBeforePatch(runOwn);
      listener.beforePatch();
      return result;
    });
    this.#wrapHook("onDispose", async (runOwn) => {
      try {
        return await runOwn();
      } finally {
        await listener.dispose();
      }
    });
    if (!isDevMode) return;
    this.#wrapHook("onCacheRoom", (runOwn): Cache => ({
      own: runOwn(),
      colyseusCombat: listener.save() ?? null,
    }));
    this.#wrapHook("onRestoreRoom", (runOwn, cache) => {
      const { own, colyseusCombat } = (cache ?? {}) as Partial<Cache>;
      // The room was cached before it had this plugin.
      if (colyseusCombat === undefined) return runOwn();
      if (colyseusCombat) listener.restore(colyseusCombat);
      return runOwn([own]);
    });
  }

  /** If the game's hook closes a connection, the patch which that sends must not run the hook again. */
  #runOwnBeforePatch(runOwn: () => unknown): unknown {
    if (this.#isInOwnBeforePatch) return undefined;
    this.#isInOwnBeforePatch = true;
    try {
      return runOwn();
    } finally {
      this.#isInOwnBeforePatch = false;
    }
  }

  #wrapConnections(): void {
    const room = internalsOf(this.#room);
    wrap(room, "_onJoin", (onJoin, client, ...rest) => {
      copyPatches(client);
      queueDroppedMessages(client);
      wrap(client, "leave", (leave, ...args) => {
        this.#patchBeforeClosing(client);
        leave(...args);
      });
      return this.#listener.duringHooks(client, () => onJoin(client, ...rest));
    });
    wrap(room, "_onLeave", (onLeave, client, code) => {
      this.#patchBeforeClosing(client);
      return this.#listener.duringHooks(client, () => onLeave(client, code));
    });
  }

  #patchBeforeClosing(client: Client): void {
    try {
      sendLastPatch(this.#room, client);
    } catch (error) {
      this.#listener.report(error);
    }
  }

  #wrapHook(name: HookName, around: (runOwn: RunOwn, firstArgument: unknown) => unknown): void {
    const room = this.#room as unknown as Partial<Record<HookName, Hook>>;
    const own = room[name];
    if (own !== undefined && own === this.#wrappers.get(name)) return;
    const wrapper: Hook = (...args) => {
      const runOwn: RunOwn = (otherArguments = args) => own?.apply(room, otherArguments);
      // A wrapper that has been wrapped in turn leaves the work to the newer one.
      return this.#wrappers.get(name) === wrapper ? around(runOwn, args[0]) : runOwn();
    };
    this.#wrappers.set(name, wrapper);
    room[name] = wrapper;
  }
}
