/** It goes by shape, because a promise from another realm or a library is no instance of our `Promise`. */
export function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as Partial<PromiseLike<unknown>> | undefined)?.then === "function";
}

/** If a game's callback returned a promise, passes its rejection to `handle`. An unhandled one would end a Node process. */
export function catchRejection(result: unknown, handle: (error: unknown) => void): void {
  if (isPromise(result)) result.then(undefined, handle);
}
