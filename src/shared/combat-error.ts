/** A programmer's mistake, a failed hook or bad data. The message names the field and the fix. */
export class CombatError extends Error {
  override readonly name = "CombatError";
}

export function expect(holds: boolean, path: string, expected: string): void {
  if (!holds) throw new CombatError(`${path}: expected ${expected}`);
}

export function expectNumber(value: unknown, path: string, max?: number): void {
  const holds = Number.isFinite(value) && (value as number) >= 0 && (value as number) <= (max ?? Infinity);
  expect(holds, path, `a number from 0 ${max ? `to ${max}` : "up"}`);
}
