// Finds how many full arenas one process holds. Usage: npm run load -- [--max-rooms 400] [--seconds 100]
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import type { BotKind } from "./party.ts";
import { printMethod, printResults } from "./report.ts";
import { PLAYERS_PER_ROOM, Rig, SETTLE_MS, WINDOW_MS } from "./rig.ts";
import { FIRST_ROOMS, bounds, nextRooms, outcomeOf, type Step } from "./search.ts";

const WARM_UP_MS = 6000;
const SPARE_CPU = 0.7;

const { values } = parseArgs({
  options: { "max-rooms": { type: "string", default: "400" }, seconds: { type: "string", default: "100" } },
});
const maxRooms = Number(values["max-rooms"]);
const budgetMs = Number(values.seconds) * 1000;
if (!Number.isInteger(maxRooms) || maxRooms < 1 || !(budgetMs >= 45_000 && budgetMs <= 3_600_000)) {
  console.error("--max-rooms must be a whole number above 0, and --seconds from 45 to 3600.");
  process.exit(1);
}

/** The step with real bots alone, which those with cheap bots are compared with. */
let real: Step | undefined = undefined;
const steps: Step[] = [];
const fewRooms = Math.min(FIRST_ROOMS, maxRooms);

/** A terminal gets one line that is rewritten; a log gets a line for each step. */
function progress(text: string, isFinal = false): void {
  const line = `[${(performance.now() / 1000).toFixed(0).padStart(3)} s] ${text}`;
  if (process.stdout.isTTY) process.stdout.write(`\r\x1b[K${line}${isFinal ? "\n" : ""}`);
  else if (isFinal) console.log(line);
}

/** The workers end with this process. */
function finish(problem?: string): never {
  printResults(real, steps);
  if (problem) console.error(problem);
  process.exit(problem || !bounds(steps).held ? 1 : 0);
}

printMethod();
const rig = new Rig(() => finish("A worker process ended, so the run was cut short."));
setTimeout(finish, budgetMs - performance.now());

async function measure(rooms: number, kind: BotKind): Promise<Step> {
  const name = `${rooms} rooms, ${rooms * PLAYERS_PER_ROOM} players, ${kind} bots`;
  const sample = await rig.measure(rooms, kind, (phase) => progress(`${name}: ${phase}`));
  const outcome = outcomeOf(sample, real ?? sample);
  progress(`${name}: ${outcome}`, true);
  return { ...sample, outcome };
}

/** A room's first clash has more hits than the fight that follows, and the compiler is busy then. */
async function warmUp(kind: BotKind): Promise<void> {
  progress(`warming up with ${kind} bots`);
  await rig.fill(fewRooms, kind);
  await sleep(WARM_UP_MS);
}

await warmUp("real");
real = await measure(fewRooms, "real");
await rig.fill(0, "real");
await warmUp("cheap");

for (let rooms = nextRooms(steps, maxRooms); rooms; rooms = nextRooms(steps, maxRooms)) {
  if (performance.now() + SETTLE_MS + WINDOW_MS > budgetMs) break;
  const step = await measure(rooms, "cheap");
  // With so much CPU to spare the cause may be a hiccup, and one false failure would cap the whole search.
  const isDoubtful = step.outcome !== "held" && Math.max(step.cpu, step.botCpu) < SPARE_CPU;
  steps.push(isDoubtful ? await measure(rooms, "cheap") : step);
}
finish();
