/** A programmer's mistake, a failed hook or bad data. The message names the field and the fix. */
export class CombatError extends Error {
  override readonly name = "CombatError";
}
