/** Whom an attack can strike. "allies" and "all" include the attacker. */
export type Targets = "enemies" | "allies" | "all";

/** The default rule for two different units. */
export function teamsHostile(a: string, b: string): boolean {
  return a !== b || a === "";
}

export function isAmong(targets: Targets, hostile: boolean): boolean {
  return targets === "all" || hostile === (targets === "enemies");
}
