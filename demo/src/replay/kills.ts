import type { ReplayView, UnitView } from "colyseus-combat/client";
import type { Kill } from "../../../rooms/skirmish/state.ts";
import type { Scoreboard } from "../ui/scoreboard.ts";
import type { Death } from "./survey.ts";

/** After a seek, the feed has the kills of this many ms before. */
const RECENT_MS = 7000;

/** Keeps a scoreboard in step with a replay. It counts deaths, so it works for the file of any game. */
export function showKills(
  replay: ReplayView,
  deaths: readonly Death[],
  nameOf: (unit: UnitView) => string,
  board: Scoreboard,
): void {
  const score = { blue: 0, red: 0 };
  const named = (unit: UnitView) => ({ name: nameOf(unit), team: unit.team });
  const kills = new Map<number, Kill & { readonly at: number }>();
  for (const { seq, at, victim, killer } of deaths) {
    if (killer?.team === "blue" || killer?.team === "red") score[killer.team]++;
    kills.set(seq, { at, victim: named(victim), killer: killer && named(killer), score: { ...score } });
  }
  // A game with other teams, or none, gets the feed alone.
  board.score.hidden = score.blue + score.red === 0;

  replay.on("death", ({ seq }) => kills.has(seq) && board.report(kills.get(seq)!));
  replay.on("reset", ({ at: time }) => {
    const past = [...kills.values()].filter(({ at }) => at < time);
    board.feed.replaceChildren();
    board.setScore(past.at(-1)?.score ?? { blue: 0, red: 0 });
    for (const kill of past.slice(-10)) if (kill.at > time - RECENT_MS) board.report(kill);
  });
}
