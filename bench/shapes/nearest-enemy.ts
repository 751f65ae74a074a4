import { CombatEngine, type Unit } from "colyseus-combat";
import { TICK_MS } from "../tick/workload.ts";
import { spawnCrowd, walk, type Layout, type Shape } from "./crowd.ts";

const PLAYERS = 4;

const horde: Layout = ({ i }) => ({ team: i < PLAYERS ? "players" : "horde" });
const armies: Layout = ({ i, x, side }) => (i % 2 ? { team: "red" } : { team: "blue", x: x + 3 * side });

/** A tick in which each unit looks for its nearest enemy and then moves, before the next one looks. */
function seeking(layout: Layout, range = Infinity, stride?: number): Shape {
  return (count) => {
    const combat = new CombatEngine({ attacks: {} });
    const units = spawnCrowd(combat, count, layout);
    let tick = 0;
    return () => {
      tick++;
      units.forEach((unit, i) => {
        combat.nearestEnemy(unit.id, range);
        walk(unit, i, tick, stride);
      });
      combat.step(TICK_MS);
    };
  };
}

/** Only the calls: nobody moves, and there is no step. */
function seekingAtRest(layout: Layout): Shape {
  return (count) => {
    const combat = new CombatEngine({ attacks: {} });
    const ids = spawnCrowd(combat, count, layout).map(({ id }) => id);
    return () => ids.forEach((id) => combat.nearestEnemy(id, Infinity));
  };
}

export const SEEKING: Record<string, Shape> = {
  "a horde against 4 players, at rest": seekingAtRest(horde),
  "no enemy alive, at rest": seekingAtRest(() => ({ team: "horde" })),
  "a horde against 4 players": seeking(horde),
  "the same, within 500": seeking(horde, 500),
  "no enemy alive": seeking(() => ({ team: "horde" })),
  "two armies far apart": seeking(armies),
  "a horde against a distant tenth": seeking(({ i, x, side }) =>
    i % 10 ? { team: "horde" } : { team: "players", x: x + 3 * side },
  ),
  "a free-for-all": seeking(() => ({})),
  "teams of five": seeking(({ i }) => ({ team: `team${Math.floor(i / 5)}` })),
  "two teams on one spot": seeking(({ i }) => ({ team: i % 2 ? "red" : "blue", x: 0, y: 0 }), Infinity, 0),
};

/** Every unit of a horde finds its nearest player: by our call, and by the loop that a game would write. */
export function hordeAgainstLoop(count: number): { ours: () => void; loop: () => void } {
  const combat = new CombatEngine({ attacks: {} });
  const zombies = spawnCrowd(combat, PLAYERS + count, horde);
  const players = zombies.splice(0, PLAYERS);
  const targets: (Unit | undefined)[] = [];

  const ours = () => {
    for (let i = 0; i < count; i++) targets[i] = combat.nearestEnemy(zombies[i]!.id, Infinity);
  };
  const loop = () => {
    for (let i = 0; i < count; i++) targets[i] = nearestPlayer(zombies[i]!, players);
  };
  ours();
  if (zombies.some((zombie, i) => targets[i] !== nearestPlayer(zombie, players))) {
    throw new Error("The call and the loop find different players.");
  }
  return { ours, loop };
}

function nearestPlayer({ x, y }: Unit, players: readonly Unit[]): Unit | undefined {
  let nearest: Unit | undefined;
  let least = Infinity;
  for (const player of players) {
    if (!player.alive) continue;
    const dx = player.x - x;
    const dy = player.y - y;
    if (dx * dx + dy * dy >= least) continue;
    least = dx * dx + dy * dy;
    nearest = player;
  }
  return nearest;
}
