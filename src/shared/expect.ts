import { CombatError } from "./combat-error.ts";

export function expect(holds: boolean, path: string, expected: string): void {
  if (!holds) throw new CombatError(`${path}: expected ${expected}`);
}

export function expectNumber(value: unknown, path: string, max?: number): void {
  const holds = Number.isFinite(value) && (value as number) >= 0 && (value as number) <= (max ?? Infinity);
  expect(holds, path, `a number from 0 ${max ? `to ${max}` : "up"}`);
}
