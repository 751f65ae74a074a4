import type { Combat, Point } from "colyseus-combat";
import type { Fighter } from "./state.ts";

const RESPAWN_MS = 3000;

/** Brings the fallen back at their team's end, with a shield. Call the function that it returns after each step. */
export function respawner(
  combat: Combat<string, string, Fighter>,
  homeOf: (team: string) => Point,
): () => void {
  combat.on("death", ({ unit, at }) => (combat.unit(unit)!.backAt = at + RESPAWN_MS));
  return () => {
    for (const { id, team, alive, backAt } of combat.state.units.values() as Iterable<Fighter>) {
      if (alive || combat.now < backAt) continue;
      combat.revive(id, homeOf(team));
      combat.applyStatus({ target: id, status: "shielded" });
    }
  };
}
