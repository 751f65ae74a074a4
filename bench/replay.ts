import { Writable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { CombatView, ReplayView } from "colyseus-combat/client";
import { combatRoom } from "../test/support/combat-room.ts";
import { createOffline } from "./support/offline-room.ts";
import { seededRandom } from "../test/support/random.ts";
import { simulate } from "colyseus-combat/testing";
import { connect } from "./support/connect.ts";
import { atMost, median, memoryInUse, printHardware, printTable, timed } from "./support/report.ts";

const UNITS = 20;
const SIDE = 40;
const MINUTE = 60_000;
const TICK_MS = 1000 / 30;
const PLAYER = "player";

function fightRoom(authority: "server" | "client") {
  const timing = { damage: 15, windupMs: 300, cooldownMs: 1000, critChance: 0.1 };
  return combatRoom({
    seed: 1,
    statuses: { bleeding: { durationMs: 2000, everyMs: 500, damage: 1 } },
    attacks: {
      slash: { ...timing, kind: "melee", range: 2, applies: ["bleeding"] },
      arrow: {
        ...timing,
        kind: "ranged",
        range: 30,
        authority,
        projectile: { motion: "straight", speed: 40 },
      },
    },
  });
}

/** Two teams that wander without rest. Each unit slashes or shoots once a second, and the dead are revived. */
function skirmish(room: InstanceType<ReturnType<typeof fightRoom>>) {
  const { combat } = room.plugins;
  const random = seededRandom(1);
  const walkers = Array.from({ length: UNITS }, (_, i) => ({
    unit: combat.spawn({
      id: `unit-${1000 + i}`,
      owner: PLAYER,
      team: `team-${i % 2}`,
      hp: 100,
      x: random() * SIDE,
      y: random() * SIDE,
    }),
    heading: random() * 2 * Math.PI,
  }));
  const counts = { hits: 0, claims: 0 };
  combat.on("death", ({ unit }) => combat.revive(unit));
  combat.on("damage", ({ at, impactAt }) => (counts.hits++, impactAt < at && counts.claims++));

  let ticks = 0;
  function tick(dtMs: number) {
    ticks++;
    walkers.forEach((walker, i) => {
      const { unit } = walker;
      const isOutside = Math.min(unit.x, unit.y) < 0 || Math.max(unit.x, unit.y) > SIDE;
      walker.heading =
        (isOutside ? Math.atan2(SIDE / 2 - unit.y, SIDE / 2 - unit.x) : walker.heading) +
        (random() - 0.5) * 0.3;
      unit.x += (Math.cos(walker.heading) * 4 * dtMs) / 1000;
      unit.y += (Math.sin(walker.heading) * 4 * dtMs) / 1000;
      if (ticks % 30 !== i) return;
      const near = combat.nearestEnemy(unit.id, 2);
      combat.attack({
        unit: unit.id,
        attack: near ? "slash" : "arrow",
        target: (near ?? combat.nearestEnemy(unit.id, Infinity))!.id,
      });
    });
    combat.step(dtMs);
  }
  return { room, combat, tick, counts };
}

/** The file of a fight whose owner watches it, and confirms its shots, over the mobile link. */
async function record(authority: "server" | "client", ms: number) {
  const sim = await simulate(fightRoom(authority));
  const { room, combat, tick, counts } = skirmish(sim.room);
  room.setFixedTimestep(({ dtMs }) => tick(dtMs), 30);
  await sim.join({ sessionId: PLAYER, link: "mobile" });
  const chunks: Buffer[] = [];
  const recording = combat.record(
    new Writable({ write: (chunk, _encoding, done) => (chunks.push(chunk), done()) }),
  );
  await sim.run(ms);
  await recording.stop();
  await sim.dispose();
  const plain = Buffer.concat(chunks);
  return { ...counts, plainBytes: plain.length, gzip: gzipSync(plain) };
}

/** Mean ms of a tick with its patch, in two rooms that take turns. A mean counts the keyframes and the writes. */
async function tickTimes() {
  const offline = async () => skirmish(await createOffline(new (fightRoom("server"))()));
  const [bare, recorded] = [await offline(), await offline()];
  for (const { room } of [bare, recorded]) {
    const { client, wire } = await connect(room, PLAYER);
    wire.carry = () => {};
    new CombatView(client);
  }
  recorded.combat.record(new Writable({ write: (_chunk, _encoding, done) => done() }));
  const TICKS = 300;
  const rounds = Array.from({ length: 120 }, () =>
    [bare, recorded].map(({ room, tick }) =>
      timed(() => {
        for (let i = 0; i < TICKS; i++) {
          tick(TICK_MS);
          room.broadcastPatch();
        }
      }),
    ),
  );
  return [0, 1].map((room) => median(rounds.map((round) => round[room]! / TICKS))) as [number, number];
}

/** For each file, the median ms of a load and of a seek. The files take turns, so that a busy moment falls on all alike. */
async function timeReading(gzips: readonly Buffer[]) {
  const runs = [];
  for (const gzip of gzips)
    runs.push({ gzip, view: await ReplayView.load(gzip), loads: [] as number[], seeks: [] as number[] });

  for (let turn = 0; turn < 7; turn++) {
    for (const { gzip, loads } of runs) {
      globalThis.gc!(); // No file pays for the garbage of the one before.
      const start = performance.now();
      await ReplayView.load(gzip);
      loads.push(performance.now() - start);
    }
  }

  const random = seededRandom(2);
  for (let turn = 0; turn < 1000; turn++) {
    for (const { view, seeks } of runs)
      seeks.push(timed(() => (view.seek(random() * view.duration), view.update(0))));
  }
  return runs.map(({ loads, seeks }) => ({ load: median(loads), seek: median(seeks) }));
}

/** The bytes that are freed when a loaded replay is let go. */
async function memoryOf(gzip: Buffer) {
  const views: ReplayView[] = [];
  await ReplayView.load(gzip).then((view) => void views.push(view));
  await setImmediate();
  const held = memoryInUse();
  views.length = 0;
  return held - memoryInUse();
}

printHardware();
const [bareTick, recordedTick] = await tickTimes();
const files = {
  "10 minutes": await record("server", 10 * MINUTE),
  "10 minutes, client-confirmed": await record("client", 10 * MINUTE),
  "100 minutes": await record("server", 100 * MINUTE),
};
const times = await timeReading(Object.values(files).map(({ gzip }) => gzip));
const rows = [];
for (const [i, [name, file]] of Object.entries(files).entries())
  rows.push({ name, ...file, ...times[i]!, memory: await memoryOf(file.gzip) });
const [short, confirmed, long] = rows;
const mb = (bytes: number) => `${(bytes / 1e6).toFixed(2)} MB`;

printTable(
  `Replays of ${UNITS} units`,
  rows.map(({ name, hits, claims, plainBytes, gzip, load, memory, seek }) => ({
    Fight: name,
    Hits: hits,
    "By claim": claims,
    Plain: mb(plainBytes),
    Gzip: mb(gzip.length),
    Load: `${load.toFixed(0)} ms`,
    Memory: mb(memory),
    Seek: `${seek.toFixed(1)} ms`,
  })),
);
const growth = (key: "load" | "memory") => long[key] / short[key] / (long.plainBytes / short.plainBytes);
/** What a measure of time or memory may be off by between two runs. */
const NOISE = 1.15;
printTable("Targets", [
  atMost("MB for ten minutes, gzipped", short.gzip.length / 1e6, 2),
  atMost("Client-confirmed, of the server-flown size", confirmed.gzip.length / short.gzip.length, 1.05),
  atMost(
    "A recorded tick, of a bare one",
    recordedTick / bareTick,
    1.5,
    `${recordedTick.toFixed(3)} of ${bareTick.toFixed(3)} ms`,
  ),
  atMost("Load time for each byte, at ten times the length", growth("load"), NOISE),
  atMost("Memory for each byte, at ten times the length", growth("memory"), NOISE),
  atMost("A seek, at ten times the length", long.seek / short.seek, NOISE),
]);
