import { z } from "zod";
import { CombatError } from "../../shared/combat-error.ts";
import { MAX_SIZE } from "../../shared/limits.ts";

/** Fits a signed 32-bit integer, which every Colyseus SDK has. */
export const MAX_HP = 2 ** 31 - 1;

export const coordinate = z.number().min(-MAX_SIZE).max(MAX_SIZE);
export const size = z.number().min(0).max(MAX_SIZE);
export const positive = z.number().positive().max(MAX_SIZE);
export const amount = z.number().min(0).max(Number.MAX_SAFE_INTEGER);
export const fraction = z.number().min(0).max(1);
export const resistance = z.number().max(1);
export const degrees = z.number().min(0).max(360);
export const wholeMs = z.number().min(1).max(MAX_SIZE).transform(Math.round);
export const name = z.string().min(1);
export const point = z.object({ x: coordinate, y: coordinate });
export const callback = z.custom<unknown>((value) => typeof value === "function", "expected a function");

/** Any object, with its keys untouched: `z.record` would drop one named "__proto__". */
export const dictionary = z.custom<Record<string, unknown>>(
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  "expected an object of names",
);

/** Throws a `CombatError` that gives the path of each bad field, starting with `path`. */
export function parse<Format extends z.ZodType>(
  format: Format,
  value: unknown,
  path: string,
): z.output<Format> {
  const result = format.safeParse(value);
  if (result.success) return result.data;
  throw errorOf(result.error, path);
}

export function errorOf({ issues }: z.ZodError, path: string): CombatError {
  return new CombatError(issues.flatMap((issue) => describe(issue, path)).join("\n"));
}

function describe(issue: z.core.$ZodIssue, root: string): string[] {
  const pathTo = (...keys: PropertyKey[]) =>
    [root, ...issue.path, ...keys].filter((key) => key !== "").join(".");
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => `${pathTo(key)}: unknown key; remove it or check its spelling`);
  }
  return [`${pathTo() || "options"}: ${issue.message.replace(/^Invalid (input|option): /, "")}`];
}

/** Returns the attack or the status with this name. Throws a `CombatError` for the field `path` if there is none. */
export function lookUp<T>(
  defined: ReadonlyMap<string, T>,
  what: "attacks" | "statuses",
  name: string,
  path: string,
): T {
  const found = defined.get(name);
  if (found) return found;
  const names = [...defined.keys()].map((other) => `"${other}"`).join(", ");
  throw new CombatError(
    `${path}: "${name}" is not in \`${what}\`; define it${names && `, or use one of ${names}`}`,
  );
}
