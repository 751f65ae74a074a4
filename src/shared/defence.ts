// Which statuses can stop which hits. The server decides by this, and a view predicts its own player's defence by it.

/** How a hit reaches a unit: a projectile or a beam touches it, a zone or a status ticks, or anything else strikes it. */
export type Reach = "contact" | "tick" | "strike";

export interface GuardRules {
  readonly arcDegrees: number;
  readonly parryMs: number;
  readonly reduction: number;
}

/** The parts of a status that defend. */
export interface Protection {
  readonly invulnerable: boolean;
  readonly intangible: boolean;
  readonly guard?: GuardRules;
}

/** Whether a status can stop or reduce such a hit. A guard must also face it. */
export function protectsAgainst({ invulnerable, intangible, guard }: Protection, reach: Reach): boolean {
  return invulnerable || (intangible && reach === "contact") || (guard !== undefined && reach !== "tick");
}

export function isProtection(status: Protection): boolean {
  return protectsAgainst(status, "contact");
}

/** How a hit reaches its unit. A beam's hit has no projectile, but is the only hit on a unit that has a `point`. */
export function reachOfHit(hit: {
  zone?: number;
  status?: string;
  projectile?: number;
  splash?: boolean;
  point?: unknown;
}): Reach {
  if (hit.zone !== undefined || hit.status !== undefined) return "tick";
  return (hit.projectile !== undefined || hit.point !== undefined) && !hit.splash ? "contact" : "strike";
}
