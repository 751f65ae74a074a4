// Colyseus swallows or only logs many of a room's errors. Here they are noted on their way, and then go on as before.
import { ServerError, type Room, type RoomException } from "@colyseus/core";
import { wrap } from "../plugin/wrap.ts";
import { noting, type Callback } from "./failures.ts";
import { replace } from "./globals.ts";

type Note = (error: unknown) => void;

/** An error from one of these refuses a client, so it reaches the test by another way. */
const REFUSING_HOOKS = ["onAuth", "onJoin"];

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
  // Nobody waits for these callbacks, so an async one that fails would not reach the simulation.
  const notingFirst = (run: Callback, callback?: unknown, ...rest: unknown[]) =>
    run(callback && noting(callback as Callback, note), ...rest);
  for (const name of ["setTimestep", "setFixedTimestep"]) wrap(methods, name, notingFirst);
  for (const name of ["setTimeout", "setInterval"])
    wrap(room.clock as unknown as typeof methods, name, notingFirst);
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
