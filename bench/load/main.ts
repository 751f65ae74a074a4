// Finds how many full arenas one process holds. Usage: npm run load -- [--max-rooms 400] [--seconds 170]
import { parseArgs } from "node:util";
import { printMethod, printResults } from "./report.ts";
import { PLAYERS_PER_ROOM, Rig, SETTLE_MS, WINDOW_MS, type Sample } from "./rig.ts";
import { bounds, nextRooms, outcomeOf } from "./search.ts";

const { values } = parseArgs({
  options: { "max-rooms": { type: "string", default: "400" }, seconds: { type: "string", default: "170" } },
});
const maxRooms = Number(values["max-rooms"]);
const budgetMs = Number(values.seconds) * 1000;
if (!Number.isInteger(maxRooms) || maxRooms < 1 || !(budgetMs >= 45_000 && budgetMs <= 3_600_000)) {
  console.error("--max-rooms must be a whole number above 0, and --seconds from 45 to 3600.");
  process.exit(1);
}

const samples: Sample[] = [];

/** A terminal gets one line that is rewritten; a log gets a line for each step. */
function progress(text: string, isFinal = false): void {
  const line = `[${(performance.now() / 1000).toFixed(0).padStart(3)} s] ${text}`;
  if (process.stdout.isTTY) process.stdout.write(`\r\x1b[K${line}${isFinal ? "\n" : ""}`);
  else if (isFinal) console.log(line);
}

/** The workers end with this process. */
function finish(problem?: string): never {
  printResults(samples);
  if (problem) console.error(problem);
  process.exit(problem || !bounds(samples).held ? 1 : 0);
}

printMethod();
const rig = new Rig(() => finish("A worker process ended, so the run was cut short."));
setTimeout(finish, budgetMs - performance.now());

// The compiler is busy for the first seconds, in both processes.
for (let round = 0; round < 2; round++)
  await rig.measure(Math.min(3, maxRooms), () => progress("warming up"));

for (let rooms = nextRooms(samples, maxRooms); rooms; rooms = nextRooms(samples, maxRooms)) {
  if (performance.now() + SETTLE_MS + WINDOW_MS > budgetMs) break;
  const step = `${rooms} rooms, ${rooms * PLAYERS_PER_ROOM} players`;
  const sample = await rig.measure(rooms, (phase) => progress(`${step}: ${phase}`));
  samples.push(sample);
  progress(`${step}: ${outcomeOf(sample)}`, true);
}
finish();
