import { CombatError } from "./combat-error.ts";
import { catchRejection, isPromise } from "./promises.ts";

/** The error for a game's hook that answered with something unusable. It also covers the failure of an async hook. */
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
