import { fork } from "node:child_process";
import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { CombatView } from "colyseus-combat/client";
import { combatRoom } from "../test/support/combat-room.ts";
import { createOffline } from "./support/offline-room.ts";
import { seededRandom } from "../test/support/random.ts";
import { connect } from "./support/connect.ts";
import { atMost, memoryInUse, printHardware, printTable } from "./support/report.ts";

const UNITS = 40;
const SHOTS = 1_000_000;
const SPAWNS = 100_000;
const WARM_UP_SHOTS = 50_000;
const TICK_MS = 50;
/**
 * Half a byte for each shot. The stream's table of ids fills and empties as units come and go, and is small at both ends
 * of this run. Other counts of spawns may end with it full, which adds over 1 MiB and is no leak.
 */
const NOISE_KIB = 512;

const shot = { kind: "ranged", damage: 10, range: 15, windupMs: 20, cooldownMs: 50 } as const;
const attacks = {
  bolt: { ...shot, applies: ["poison"], projectile: { motion: "homing", speed: 60 } },
  arrow: { ...shot, authority: "client", projectile: { motion: "straight", speed: 60 } },
  bomb: { ...shot, projectile: { motion: "lob", speed: 60, splash: { radius: 1 } } },
} as const;
const names = Object.keys(attacks) as (keyof typeof attacks)[];

/** A crowd that shoots without rest, while its oldest units make way for new ones with ids of their own. */
async function endlessFight() {
  const FightRoom = combatRoom({
    attacks,
    statuses: { poison: { durationMs: 300, everyMs: 100, damage: 1 } },
  });
  const room = await createOffline(new FightRoom());
  const { combat } = room.plugins;
  const random = seededRandom(1);
  const ids: string[] = [];
  const views: CombatView[] = [];
  let [shots, spawns] = [0, 0];
  const spawn = () =>
    ids.push(
      combat.spawn({ id: `unit-${spawns++}`, owner: "player", hp: 100, x: random() * 30, y: random() * 30 })
        .id,
    );
  combat.on("launch", () => shots++);
  combat.on("death", ({ unit }) => combat.revive(unit));
  while (ids.length < UNITS) spawn();

  async function shoot(count: number) {
    for (const end = shots + count; shots < end;) {
      while (spawns < (shots * SPAWNS) / SHOTS) {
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
      room.clock.tick(room.clock.currentTime + TICK_MS);
      combat.step(TICK_MS);
      room.broadcastPatch();
      await setImmediate();
      for (const view of views) view.update(combat.now);
    }
  }
  return { shoot, views, ...(await connect(room, "player")) };
}

/** Its client is subscribed, but drops what it is sent. */
async function serverGrowth() {
  const { shoot, client, wire } = await endlessFight();
  wire.carry = () => {};
  new CombatView(client);
  await shoot(WARM_UP_SHOTS);
  const before = memoryInUse();
  await shoot(SHOTS);
  return memoryInUse() - before;
}

/** A view's size is what is freed when it is let go. One has seen the whole fight, and one only its end. */
async function clientSizes() {
  const { shoot, views, client } = await endlessFight();
  views.push(new CombatView(client));
  await shoot(WARM_UP_SHOTS);
  const before = memoryInUse();
  await shoot(SHOTS);
  const processGrowth = memoryInUse() - before;
  views.push(new CombatView(client));
  await shoot(WARM_UP_SHOTS);

  async function letGo() {
    await setImmediate();
    const held = memoryInUse();
    views.pop()!.dispose();
    await setImmediate();
    return held - memoryInUse();
  }
  return { processGrowth, young: await letGo(), old: await letGo() };
}

if (process.send) {
  process.send(await serverGrowth());
} else {
  printHardware();
  const server = fork(new URL(import.meta.url));
  const [[growth], { processGrowth, young, old }] = await Promise.all([
    once(server, "message"),
    clientSizes(),
  ]);
  server.kill();
  const kib = (bytes: number) => `${(bytes / 1024).toFixed(0)} KiB`;
  printTable(`Growth of the heap in KiB, over ${SHOTS} shots and ${SPAWNS} spawns and removals`, [
    atMost("The server", growth / 1024, NOISE_KIB),
    atMost("A view", (old - young) / 1024, NOISE_KIB, `it holds ${kib(old)}, and a young one ${kib(young)}`),
  ]);
  console.log(
    `\nThe Colyseus SDK, which keeps every key that a map has had, grew by ${kib(processGrowth - growth - (old - young))}.`,
  );
}
