import { CombatError } from "./combat-error.ts";

/** The error for a game's hook that answered with something unusable. */
export function badAnswer(hook: string, answer: unknown, expected: string): CombatError {
  return new CombatError(`${hook}() returned ${describe(answer)}; it must return ${expected}`);
}

function describe(answer: unknown): string {
  if (answer instanceof Promise) return "a promise";
  return typeof answer === "object" && answer !== null ? "an object" : String(answer);
}
