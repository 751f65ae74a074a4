import { percent, printHardware, printTable } from "../support/report.ts";
import { BOT_PROCESSES, PLAYERS_PER_ROOM, SETTLE_MS, WINDOW_MS } from "./rig.ts";
import { MAX_LATE_MS, MIN_HIT_SHARE, MIN_INPUT_HZ, MIN_PACE, bounds, type Step } from "./search.ts";

export function printMethod(): void {
  printHardware();
  console.log(`
One server process on loopback. Each arena has its own bots and ${PLAYERS_PER_ROOM} clients, run by ${BOT_PROCESSES} other process(es).
Each client sends an input at 30 Hz, gives orders and confirms its own arrows' hits. A real one has the SDK and a CombatView.
In a room of cheap bots one is real, and the others are raw sockets that play by its view.
A step settles for ${SETTLE_MS / 1000} s and is measured for ${WINDOW_MS / 1000} s. It holds if:
- the slowest room's combat time runs at ${percent(MIN_PACE)} of real time or more;
- the server's event loop is at most one tick (${MAX_LATE_MS.toFixed(0)} ms) late, at the 99th percentile;
- every client is still there, and they average ${MIN_INPUT_HZ} inputs a second or more;
- no view resets, arrows are confirmed, and a room has ${percent(MIN_HIT_SHARE)} or more of the hits that it has with real bots.
Hits and claims are for one room. CPU is a share of one core, user and system, over all of a process's threads.
`);
}

export function printResults(real: Step | undefined, steps: readonly Step[]): void {
  const rows = [...(real ? [real] : []), ...steps.toSorted((a, b) => a.rooms - b.rooms)].map((sample) => ({
    Bots: sample.kind,
    Rooms: sample.rooms,
    Pace: percent(sample.pace),
    "Late p99": `${sample.lateMs.toFixed(1)} ms`,
    "Server CPU": percent(sample.cpu),
    "Per room": percent(sample.cpu / sample.rooms),
    RSS: `${Math.round(sample.rssBytes / 2 ** 20)} MiB`,
    "Bot CPU": percent(sample.botCpu),
    "Input Hz": sample.inputHz.toFixed(1),
    "Hits/s": sample.hits.toFixed(1),
    "Claims/s": sample.claims.toFixed(1),
    Outcome: sample.outcome,
  }));
  if (rows.length > 0) printTable("Arena rooms on one process", rows);
  console.log(`\n${conclude(steps)}`);
}

function conclude(steps: readonly Step[]): string {
  const { held, failed } = bounds(steps);
  if (!held) return "No step held. Is the machine busy with something else?";
  const figure = `${held.rooms} rooms (${held.rooms * PLAYERS_PER_ROOM} players) at 30 Hz, on ${percent(held.cpu)} of a core and ${Math.round(held.rssBytes / 2 ** 20)} MiB`;
  if (failed?.outcome === "server behind") {
    const caveat =
      failed.cpu < 0.8
        ? ` It had only ${percent(failed.cpu)} of a core then, so a quieter machine may hold more.`
        : "";
    const processes = Math.ceil(100_000 / (held.rooms * PLAYERS_PER_ROOM));
    return `One process holds ${figure}. It fell behind at ${failed.rooms}.${caveat}
At that rate, 100,000 players need ${processes} processes.`;
  }
  const reason = failed
    ? `The step of ${failed.rooms} rooms ended as "${failed.outcome}"`
    : "The run reached its own limit first";
  return `One process holds at least ${figure}.
${reason}, so the server's limit was not found. At that cost, a whole core would run about ${Math.floor(held.rooms / held.cpu)} rooms: an estimate, not a measurement.`;
}
