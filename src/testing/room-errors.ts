// Colyseus swallows or only logs many of a room's errors. Here they are noted on their way, and then go on as before.
import { ServerError, type Room, type RoomException } from "@colyseus/core";
import { wrap } from "../plugin/wrap.ts";
import { catchRejection } from "../shared/promises.ts";
import { replace } from "./replace.ts";

type Callback = (...args: unknown[]) => unknown;
type Note = (error: unknown) => void;

/** An error from one of these refuses a client or the room itself, so it reaches the test by another way. */
const REFUSING_HOOKS = ["onAuth", "onJoin"];

function noting(callback: Callback, note: Note): Callback {
  return function (this: unknown, ...args) {
    try {
      const result = callback.apply(this, args);
      catchRejection(result, note);
      return result;
    } catch (error) {
      note(error);
      throw error;
    }
  };
}

/** A `ServerError` is thrown on purpose. The others are how `allowReconnection` says that the client is not coming back. */
function isDeliberate(error: unknown): boolean {
  return (
    error instanceof ServerError || error === false || (error as Error | undefined)?.message === "disposing"
  );
}

/** Call it on a room that has just been constructed. */
export function noteErrorsOf(room: Room, note: Note): void {
  const methods = room as unknown as Record<string, Callback>;
  const noteAccident: Note = (error) => isDeliberate(error) || note(error);
  for (const hook of ["onCreate", "onDrop", "onReconnect", "onLeave", "onDispose"])
    wrap(methods, hook, (run, ...args) => noting(run, noteAccident)(...args));
  for (const register of ["onMessage", "onMessageBytes"])
    wrap(methods, register, (run, ...args) =>
      run(...args.slice(0, -1), noting(args.at(-1) as Callback, noteAccident)),
    );
}

/** A room binds its `onUncaughtException` as it is constructed, so this changes its class. Returns the function that undoes it. */
export function noteUncaughtExceptions(prototype: Room, note: Note): () => void {
  const own = Reflect.get(prototype, "onUncaughtException");
  if (!own) return () => {};
  return replace(prototype, "onUncaughtException", function (this: Room, ...args: Parameters<typeof own>) {
    const [{ cause }, method]: [RoomException, string] = args;
    if (!REFUSING_HOOKS.includes(method) && !isDeliberate(cause)) note(cause);
    own.apply(this, args);
  });
}
