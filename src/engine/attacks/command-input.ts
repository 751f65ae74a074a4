import type { z } from "zod";
import { errorOf } from "../config/validate.ts";
import type { World } from "../world/world.ts";

export const INVALID_MESSAGE = "invalid-message";

/**
 * Checks the argument of `attack`, `aim`, `release`, `reload` or `stop`, and returns undefined if it is bad. It never
 * throws, because a room may pass on what its clients send. A number that is NaN or out of bounds is only refused. A
 * wrong type or an unknown key may be the game's own mistake, so it is also reported, but only once, because a client
 * could repeat it.
 */
export function checkCommand<Format extends z.ZodType>(
  world: World,
  method: string,
  unit: unknown,
  format: Format,
  given: unknown,
): z.output<Format> | undefined {
  const { data, error } = format.safeParse(given);
  if (!error) return data;

  const isMisuse = !error.issues.every((issue) => isBadNumber(issue, valueAt(given, issue.path)));
  if (isMisuse) world.reportOnce(method, errorOf(error, method));

  const body = world.bodies.get(unit as string);
  const key = valueAt(given, ["key"]);
  if (body && Number.isFinite(key)) world.fighterNotices.tellRefusal(body, key as number, INVALID_MESSAGE);
  return undefined;
}

function isBadNumber(issue: z.core.$ZodIssue, value: unknown): boolean {
  return typeof value === "number" && (issue.code !== "invalid_type" || issue.expected === "number");
}

function valueAt(value: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce((parent, key) => (parent as Record<PropertyKey, unknown> | undefined)?.[key], value);
}
