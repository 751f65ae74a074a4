import type { Combat } from "colyseus-combat";
import type { Fighter, Kill, Team } from "./state.ts";

/** Longer than any grenade, fire or burn outlasts the fighter that it came from. */
const REMEMBER_MS = 30_000;

/** Counts each kill for its team, and announces it. Views show that in the frame of the death. */
export function keepScore(combat: Combat<string, string, Fighter>, score: Record<Team, number>): void {
  /** By id. A player who has left can still score, so a name outlasts its unit. */
  const names = new Map<string, { readonly name: string; forgetAt: number }>();

  combat.on("spawn", ({ unit }) => names.set(unit, { name: combat.unit(unit)!.name, forgetAt: Infinity }));
  combat.on("remove", ({ unit, at }) => {
    names.get(unit)!.forgetAt = at + REMEMBER_MS;
    for (const [id, { forgetAt }] of names) if (forgetAt < at) names.delete(id);
  });

  combat.on("death", ({ unit, killer: killerId = "", killerTeam }) => {
    const { name, team } = combat.unit(unit)!;
    const killer = killerTeam ? { name: names.get(killerId)!.name, team: killerTeam } : undefined;
    if (killer) score[killer.team as Team]++;
    const scorer = combat.unit(killerId);
    if (scorer) scorer.kills++;

    const data: Kill = { victim: { name, team }, killer, score: { blue: score.blue, red: score.red } };
    combat.announce({ name: "kill", data });
  });
}
