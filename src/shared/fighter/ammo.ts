// A magazine as a function of time, so that it needs no timer and a view can work it out too.

export interface AmmoRule {
  readonly size: number;
  readonly reloadMs: number;
  /** All rounds at once, and only on demand; or one at a time, whenever one is missing. */
  readonly reload: "all" | "each";
}

/** A magazine as it was at one time. Never changed, only replaced. */
export interface Magazine {
  readonly rounds: number;
  /** The time since which the magazine has been able to fire. It means nothing while the magazine cannot. */
  readonly usableAt: number;
  /** When the reload under way ends. */
  readonly reloadedAt?: number;
}

export function fullMagazine({ size }: AmmoRule): Magazine {
  return { rounds: size, usableAt: 0 };
}

/** The magazine at a later time, with the reloads that have ended by then. */
export function magazineAt(rule: AmmoRule, magazine: Magazine, time: number): Magazine {
  const { reloadedAt } = magazine;
  // `define` may have made the magazine smaller.
  if (magazine.rounds > rule.size) return fullMagazine(rule);
  if (reloadedAt === undefined || reloadedAt > time) return magazine;
  const usableAt = canFireAt(rule, magazine);
  const returned = rule.reload === "all" ? rule.size : 1 + Math.floor((time - reloadedAt) / rule.reloadMs);
  const rounds = magazine.rounds + returned;
  if (rounds >= rule.size) return { rounds: rule.size, usableAt };
  return { rounds, usableAt, reloadedAt: reloadedAt + returned * rule.reloadMs };
}

/**
 * The earliest time at which the attack can fire. A reload of "all" blocks it, but a reload of "each" does so only if
 * no charge is left.
 */
export function canFireAt(rule: AmmoRule, { rounds, usableAt, reloadedAt }: Magazine): number {
  return reloadedAt !== undefined && (rule.reload === "all" || rounds === 0) ? reloadedAt : usableAt;
}

/** The magazine after a swing that starts at `time`. */
export function spendRound(rule: AmmoRule, magazine: Magazine, time: number): Magazine {
  const { rounds, reloadedAt } = magazineAt(rule, magazine, time);
  const left = { rounds: rounds - 1, usableAt: time };
  if (rule.reload === "all" && left.rounds > 0) return left;
  return { ...left, reloadedAt: reloadedAt ?? time + rule.reloadMs };
}

/** The magazine with a reload that starts at `time`. Undefined if it is full, or already reloading. */
export function startReload(rule: AmmoRule, magazine: Magazine, time: number): Magazine | undefined {
  const before = magazineAt(rule, magazine, time);
  if (before.rounds === rule.size || before.reloadedAt !== undefined) return undefined;
  return { ...before, reloadedAt: time + rule.reloadMs };
}
