import { CombatError } from "./combat-error.ts";

/**
 * The error for a game's hook that returned something unusable. If that is a promise, its rejection is swallowed,
 * because this error reports the mistake.
 */
export function badAnswer(hook: string, answer: unknown, expected: string): CombatError {
  catchRejection(answer, () => {});
  return new CombatError(`${hook}() returned ${describe(answer)}; it must return ${expected}`);
}

function describe(answer: unknown): string {
  if (isPromise(answer)) return "a promise";
  return typeof answer === "object" && answer !== null ? "an object" : String(answer);
}

export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new CombatError(textOf(thrown), { cause: thrown });
}

/** Describes whatever a game has thrown. `String` itself throws on an object that has no prototype. */
export function textOf(thrown: unknown): string {
  try {
    return String(thrown);
  } catch {
    return "an object";
  }
}

/** The reason that an answer of `canAttack` gives for refusing, if it refuses. Throws if it is unusable. */
export function reasonOf(answer: unknown): string | undefined {
  if (answer === true) return undefined;
  if (answer === false) return "refused";
  if (typeof answer === "string" && answer !== "") return answer;
  throw badAnswer("canAttack", answer, "`true` or a reason");
}

/** The fraction of a segment that an answer of `raycast` leaves clear. Throws if it is unusable. */
export function clearShare(answer: unknown): number {
  if ((answer ?? false) === false) return 1;
  if (typeof answer === "number" && answer >= 0) return Math.min(answer, 1);
  throw badAnswer("raycast", answer, "a fraction from 0 to 1, or `undefined` when nothing is in the way");
}

/**
 * Wraps a callback that the game gave as the option `name`, so that it cannot spoil a frame or the SDK's decoding.
 * If it throws or returns a promise, the error goes to `onError`, and the answer is `fallback()`.
 */
export function guarded<Args extends unknown[], Answer>(
  name: string,
  callback: (...args: Args) => Answer,
  onError: (error: unknown) => void,
  fallback?: () => Answer,
): (...args: Args) => Answer | undefined {
  return (...args) => {
    try {
      const answer = callback(...args);
      if (!isPromise(answer)) return answer;
      onError(badAnswer(name, answer, "its answer at once"));
    } catch (error) {
      onError(error);
    }
    return fallback?.();
  };
}

/**
 * Checks for a `then` method, because a promise from another realm or a library is not an instance of our `Promise`.
 */
export function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as Partial<PromiseLike<unknown>> | undefined)?.then === "function";
}

/** If a game's callback returned a promise, passes its rejection to `handle`. An unhandled one would end a Node process. */
export function catchRejection(result: unknown, handle: (error: unknown) => void): void {
  if (isPromise(result)) result.then(undefined, handle);
}
