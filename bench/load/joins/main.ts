// Measures the joins a second that servers which share one Redis take. It needs `redis-server` on PATH.
// Usage: npm run load:joins -- [--seconds 3] [--servers 2] [--joiners 32]
import { availableParallelism, cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { percent, printHardware, printTable } from "../../support/report.ts";
import { PLAYERS_PER_ROOM } from "../rig.ts";
import { Worker, abortOnTrouble } from "../worker.ts";
import type { JoinerMethods } from "./joiners-worker.ts";
import { startRedis } from "./redis.ts";
import type { ServerMethods } from "./server-worker.ts";

const WARM_UP_MS = 3000;
const SETTLE_MS = 1000;
/** A process, or the machine, that uses this much of what it could is taken to be the limit. */
const BUSY = 0.85;

const { values } = parseArgs({
  options: {
    seconds: { type: "string", default: "3" },
    servers: { type: "string", default: "2" },
    joiners: { type: "string", default: "32" },
  },
});
const windowMs = Number(values.seconds) * 1000;
const serverCount = Number(values.servers);
const joinerCount = Number(values.joiners);
if (
  ![windowMs / 1000, serverCount, joinerCount].every(
    (value) => Number.isInteger(value) && value >= 1 && value <= 1000,
  )
) {
  console.error("--seconds, --servers and --joiners must be whole numbers from 1 to 1000.");
  process.exit(1);
}

// One queue comes last, because Colyseus makes those who lose a seat wait for seconds, into the next row.
const cases = [
  ...[0, 1000, 10_000].map((fullRooms) => ({ fullRooms, queues: joinerCount })),
  { fullRooms: 0, queues: 1 },
];

/** All are in cores. `idle` is what no program on the machine used. */
function limitOf(servers: number[], redis: number, joiners: number, idle: number): string {
  const cores = availableParallelism();
  if (idle <= (1 - BUSY) * cores)
    return sum([...servers, redis, joiners, idle]) >= 0.75 * cores ? "the machine's cores" : "other programs";
  if (redis >= BUSY) return "Redis";
  if (Math.max(...servers) >= BUSY) return "a server process";
  return joiners >= BUSY ? "the joiners' process" : "waiting, not CPU";
}

function idleMs(): number {
  return sum(cpus().map(({ times }) => times.idle));
}

function sum(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

printHardware();
console.log(`
${serverCount} server process(es) share one Redis, on loopback. ${joinerCount} joiners each start a join as soon as their last is over.
A join is a joinOrCreate, a WebSocket, the room's greeting and, later, a leave. Rooms hold ${PLAYERS_PER_ROOM} and run no game.
A queue is a value of filterBy. Each row is ${windowMs / 1000} s, with that many more full rooms listed in Redis. CPU is a share of one core.`);

const redis = await startRedis();
const servers = Array.from(
  { length: serverCount },
  () => new Worker<ServerMethods>(new URL("server-worker.ts", import.meta.url)),
);
const joiners = new Worker<JoinerMethods>(new URL("joiners-worker.ts", import.meta.url));
abortOnTrouble([joiners, ...servers], cases.length * windowMs + 60_000);

const urls = await Promise.all(servers.map((server) => server.call("listen", redis.url)));
await joiners.call("start", urls, joinerCount);
await sleep(WARM_UP_MS);

const rows = [];
const failures: string[] = [];
for (const { fullRooms, queues } of cases) {
  await servers[0]!.call("listFullRooms", fullRooms);
  await joiners.call("shareQueues", queues);
  await sleep(SETTLE_MS);
  const readRedis = await redis.stopwatch();
  const start = { at: performance.now(), idleMs: idleMs() };
  const [joins, ...serverCpu] = await Promise.all([
    joiners.call("measure", windowMs),
    ...servers.map((server) => server.call("measure", windowMs)),
  ]);
  const idle = (idleMs() - start.idleMs) / (performance.now() - start.at);
  const { cpu, commandsPerSecond } = await readRedis();
  if (joins.joinsPerSecond === 0) process.exitCode = 1;
  failures.push(...joins.failures);
  rows.push({
    Queues: queues,
    "Full rooms": fullRooms.toLocaleString("en"),
    "Joins/s": joins.joinsPerSecond.toFixed(0),
    Failed: joins.failures.length,
    "Median, p99":
      joins.joinsPerSecond > 0 ? `${joins.medianMs.toFixed(0)}, ${joins.slowMs.toFixed(0)} ms` : "",
    "CPU: servers, Redis, joiners": [sum(serverCpu), cpu, joins.cpu].map(percent).join(", "),
    "Redis, for a join": `${((cpu * 1000) / joins.joinsPerSecond).toFixed(2)} ms, ${(commandsPerSecond / joins.joinsPerSecond).toFixed(1)} commands`,
    "Limited by": limitOf(serverCpu, cpu, joins.cpu, idle),
  });
}
printTable("Joins through one Redis", rows);
if (failures.length > 0) console.log(`\nThe first join that failed: ${failures[0]}`);
process.exit();
