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
