import { fork } from "node:child_process";
import { once } from "node:events";
import { Room, definePlugins } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { CombatPlugin, CombatState } from "colyseus-combat";
import { CombatView } from "colyseus-combat/client";
import { createOffline } from "../test/support/offline-room.ts";
import { seededRandom } from "../test/support/random.ts";
import { connect } from "./support/connect.ts";
import { memoryInUse, printHardware, printTable, verdict } from "./support/report.ts";

const UNITS = 40;
const SHOTS = 1_000_000;
const SPAWNS = 100_000;
const STAGES = 5;
const TICK_MS = 50;
/** What the heap may differ by between two collections when nothing leaks. */
const NOISE_BYTES = 512 * 1024;

const shot = { kind: "ranged", damage: 10, range: 15, windupMs: 20, cooldownMs: 50 } as const;
const attacks = {
  bolt: { ...shot, applies: ["poison"], projectile: { motion: "homing", speed: 60 } },
  arrow: { ...shot, authority: "client", projectile: { motion: "straight", speed: 60 } },
  bomb: { ...shot, projectile: { motion: "lob", speed: 60, splash: { radius: 1 } } },
} as const;
const names = Object.keys(attacks) as (keyof typeof attacks)[];
const State = schema({ combat: CombatState }, "State");

/** What a process holds. Each part adds to those before it. */
const PARTS = ["server", "sdk", "view"] as const;

/** By how much the heap has grown after each stage of a long fight. */
async function growthWith(part: string) {
  const combat = new CombatPlugin({
    attacks,
    statuses: { poison: { durationMs: 300, everyMs: 100, damage: 1 } },
    limits: { messagesPerSecond: 1e9 },
  });
  const room = await createOffline(
    new (class extends Room {
      override state = new State();
      override plugins = definePlugins([combat]);
    })(),
  );
  const { client, wire } = await connect(room, "player");
  if (part === "server") wire.carry = () => {};
  const view = part === "view" ? new CombatView(client) : undefined;
  if (!view) {
    client.onMessage("combat:events", () => {});
    client.send("combat:subscribe");
  }
  const random = seededRandom(1);
  const ids: string[] = [];
  const counts = { shots: 0, spawns: 0 };
  const spawn = () => {
    const id = `unit-${counts.spawns++}`;
    ids.push(combat.spawn({ id, owner: "player", hp: 100, x: random() * 30, y: random() * 30 }).id);
  };
  combat.on("launch", () => counts.shots++);
  combat.on("death", ({ unit }) => combat.revive(unit));
  while (ids.length < UNITS) spawn();

  const heaps = [];
  for (let stage = 1; stage <= STAGES + 1; stage++) {
    while (counts.shots < (stage * SHOTS) / STAGES) {
      while (counts.spawns < (counts.shots * SPAWNS) / SHOTS) {
        combat.remove(ids.shift()!);
        spawn();
      }
      for (const id of ids) {
        combat.unit(id)!.x += random() - 0.5;
        combat.attack({
          unit: id,
          attack: names[Math.floor(random() * names.length)]!,
          target: combat.nearestEnemy(id, 15)?.id,
        });
      }
      combat.step(TICK_MS);
      room.broadcastPatch();
      view?.update(combat.now);
      await new Promise(setImmediate);
    }
    heaps.push(memoryInUse());
  }
  // The first stage only warms up.
  return heaps.map((heap) => heap - heaps[0]!).slice(1);
}

async function inOwnProcess(part: string): Promise<number[]> {
  const child = fork(new URL(import.meta.url), [part]);
  const [growth] = await once(child, "message");
  child.kill();
  return growth;
}

if (process.argv[2]) {
  process.send!(await growthWith(process.argv[2]));
} else {
  printHardware();
  const [server, sdk, view] = await Promise.all(PARTS.map(inOwnProcess));
  const kib = (bytes: number) => `${(bytes / 1024).toFixed(0)} KiB`;
  printTable(
    "Growth of the heap",
    server.map((_, i) => ({
      Shots: ((i + 1) * SHOTS) / STAGES,
      "Spawns and removals": ((i + 1) * SPAWNS) / STAGES,
      Server: kib(server[i]),
      View: kib(view[i] - sdk[i]),
      "Colyseus SDK": kib(sdk[i] - server[i]),
      "Server and view are flat": verdict(Math.max(server[i], view[i] - sdk[i]) < NOISE_BYTES),
    })),
  );
}
