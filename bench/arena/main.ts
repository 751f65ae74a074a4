// Compares the server's CPU for an arena on real sockets with that for the same room with no combat.
// Usage: npm run bench:arena -- [--rounds 2] [--seconds 5] [--rooms 3] [--warm-up 15] [--profile]
import { mkdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { PLAYERS_PER_ROOM, SETTLE_MS } from "../load/rig.ts";
import { Worker, abortOnTrouble } from "../load/worker.ts";
import { printHardware } from "../support/report.ts";
import type { ClientMethods } from "./clients-worker.ts";
import { CONTENDERS } from "./contenders.ts";
import { printProfile } from "./profile.ts";
import { printResults, type Turn } from "./report.ts";
import type { ServerMethods } from "./server-worker.ts";

const PROFILE_FOLDER = "build/profiles";

const { values } = parseArgs({
  options: {
    rounds: { type: "string", default: "2" },
    seconds: { type: "string", default: "5" },
    rooms: { type: "string", default: "3" },
    "warm-up": { type: "string", default: "15" },
    profile: { type: "boolean", default: false },
  },
});
const rounds = Number(values.rounds);
const windowMs = Number(values.seconds) * 1000;
const warmUpMs = Number(values["warm-up"]) * 1000;
const rooms = Number(values.rooms);
if (
  ![rounds, windowMs / 1000, rooms, warmUpMs / 1000].every(
    (value) => Number.isInteger(value) && value >= 1 && value <= 100,
  )
) {
  console.error("--rounds, --seconds, --rooms and --warm-up must be whole numbers from 1 to 100.");
  process.exit(1);
}

printHardware();
console.log(`
Each contender has a server process of its own, on loopback. In a turn it runs ${rooms} new arena(s), each with its bots and ${PLAYERS_PER_ROOM} SDK clients.
A turn settles for ${SETTLE_MS / 1000} s and is measured for ${windowMs / 1000} s. There are ${rounds} round(s), after ${warmUpMs / 1000} s to warm up.
CPU is a share of one core, user and system, over all of a process's threads.`);

// With a server each, no contender pays for another's garbage, or runs code that was optimised for another.
const sides = CONTENDERS.map((contender) => {
  const server = new Worker<ServerMethods>(new URL("server-worker.ts", import.meta.url));
  return { contender, server, url: server.call("listen", contender) };
});
type Side = (typeof sides)[number];
const clients = new Worker<ClientMethods>(new URL("clients-worker.ts", import.meta.url));
const plannedMs = warmUpMs + (rounds + Number(values.profile)) * sides.length * (SETTLE_MS + windowMs);
abortOnTrouble([clients, ...sides.map(({ server }) => server)], 1.5 * plannedMs + 60_000);

async function join({ contender, url }: Side, count: number): Promise<void> {
  await clients.call("join", await url, contender, count, PLAYERS_PER_ROOM);
}

async function takeTurn<Result>(side: Side, measure: () => Promise<Result>): Promise<Result> {
  await join(side, rooms);
  await sleep(SETTLE_MS);
  const result = await measure();
  await clients.call("leave");
  return result;
}

// All at once, to save time.
for (const side of sides) await join(side, Math.min(2, rooms));
await sleep(warmUpMs);
await clients.call("leave");

const turns: Turn[] = [];
for (let round = 0; round < rounds; round++) {
  // Every other round runs backwards, so that a drift in the machine's speed favours nobody.
  for (const side of round % 2 === 0 ? sides : sides.toReversed()) {
    const [{ cpu, writes }, seen] = await takeTurn(side, () =>
      Promise.all([side.server.call("measure", windowMs), clients.call("measure", windowMs)]),
    );
    turns.push({
      ...seen,
      contender: side.contender,
      cpu: cpu / rooms,
      writes: writes / rooms / PLAYERS_PER_ROOM,
    });
  }
}
printResults(turns);

// In a round of its own, because sampling costs CPU.
if (values.profile) {
  mkdirSync(PROFILE_FOLDER, { recursive: true });
  for (const side of sides) {
    const file = `${PROFILE_FOLDER}/arena-${side.contender.replace(" ", "-")}.cpuprofile`;
    await takeTurn(side, () => side.server.call("profile", windowMs, file));
    printProfile(`Profile of "${side.contender}"`, file);
  }
}
process.exit();
