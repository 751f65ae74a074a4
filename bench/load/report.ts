import { percent, printHardware, printTable } from "../support/report.ts";
import { BOT_PROCESSES, PLAYERS_PER_ROOM, SETTLE_MS, WINDOW_MS, type Sample } from "./rig.ts";
import { MAX_LATE_MS, MIN_INPUT_HZ, MIN_PACE, bounds, outcomeOf } from "./search.ts";

export function printMethod(): void {
  printHardware();
  console.log(`
One server process on loopback. Each arena has its own bots and ${PLAYERS_PER_ROOM} SDK clients, run by ${BOT_PROCESSES} other process(es).
Each client sends an input at 30 Hz, gives orders, updates a CombatView and confirms its own arrows' hits.
A step settles for ${SETTLE_MS / 1000} s and is measured for ${WINDOW_MS / 1000} s. It holds if:
- the slowest room's combat time runs at ${percent(MIN_PACE)} of real time or more;
- the server's event loop is at most one tick (${MAX_LATE_MS.toFixed(0)} ms) late, at the 99th percentile;
- every client is still there, and they average ${MIN_INPUT_HZ} inputs a second or more.
CPU is a share of one core, user and system, over all of a process's threads.
`);
}

export function printResults(samples: readonly Sample[]): void {
  const rows = samples
    .toSorted((a, b) => a.rooms - b.rooms)
    .map((sample) => ({
      Rooms: sample.rooms,
      Pace: percent(sample.pace),
      "Late p99": `${sample.lateMs.toFixed(1)} ms`,
      "Server CPU": percent(sample.cpu),
      "Per room": percent(sample.cpu / sample.rooms),
      RSS: `${Math.round(sample.rssBytes / 2 ** 20)} MiB`,
      "Bot CPU": percent(sample.botCpu),
      "Input Hz": sample.inputHz.toFixed(1),
      "Hits/s": sample.hitsPerSecond.toFixed(0),
      "Claims/s": sample.claimsPerSecond.toFixed(0),
      Outcome: outcomeOf(sample),
    }));
  if (rows.length > 0) printTable("Arena rooms on one process", rows);
  console.log(`\n${conclude(samples)}`);
}

function conclude(samples: readonly Sample[]): string {
  const { held, failed } = bounds(samples);
  if (!held) return "No step held. Is the machine busy with something else?";
  const figure = `${held.rooms} rooms (${held.rooms * PLAYERS_PER_ROOM} players) at 30 Hz, at ${percent(held.cpu / held.rooms)} of a core each`;
  if (failed && outcomeOf(failed) === "server behind") {
    const caveat =
      failed.cpu < 0.8
        ? ` It had only ${percent(failed.cpu)} of a core then, so a quieter machine may hold more.`
        : "";
    return `One process holds ${figure}. It fell behind at ${failed.rooms}.${caveat}`;
  }
  const reason = failed
    ? `The bots fell behind first, at ${failed.rooms} rooms`
    : "The run reached its own limit first";
  return `One process holds at least ${figure}.
${reason}, so the server's limit was not found. At that cost, a whole core would run about ${Math.floor(held.rooms / held.cpu)} rooms: an estimate, not a measurement.`;
}
