import { setImmediate } from "node:timers/promises";
import { Protocol } from "@colyseus/core";
import { Encoder } from "@colyseus/schema";
import { CombatView } from "colyseus-combat/client";
import { createOffline } from "../support/offline-room.ts";
import { connect } from "../support/connect.ts";
import { memoryInUse, timed } from "../support/report.ts";
import { lean, ours } from "./ours.ts";
import { RANGE, TICKS_A_SECOND, TICK_MS, stage, type Contender, type Workload } from "./workload.ts";

export type Make = (workload: Workload) => Contender;

/** A room in mid-fight. Its clients have subscribed as a view does; `carry` is given what they are sent. */
async function start(make: Make, workload: Workload, carry: (bytes: Uint8Array) => void, clients = 1) {
  Encoder.BUFFER_SIZE = 16 * 1024 + 300 * workload.units;
  const room = await createOffline(make(workload));
  for (let i = 0; i < clients; i++) {
    const { client, wire } = await connect(room, `client${i}`);
    wire.carry = carry;
    if (make === ours || make === lean) new CombatView(client);
  }
  const tick = stage(room, workload);
  for (let i = 0; i < (2 + RANGE / workload.speed) * TICKS_A_SECOND; i++) tick();
  return { room, tick };
}

/** The turns that each contender takes in a race, after as many again to warm up the compiler. */
const TURNS = 10;

/**
 * For each contender: the ms of each tick, the hits a second, and the bytes that its room holds. The rooms stay open
 * and take turns, so that a busy moment of the machine does not fall on one of them alone.
 */
export async function timeTicks(contenders: readonly Make[], workload: Workload, ticksInTurn: number) {
  const runs = [];
  for (const make of contenders) {
    const before = memoryInUse();
    const { room, tick } = await start(make, workload, () => {});
    runs.push({ room, tick, memory: memoryInUse() - before, hitsBefore: room.hits, times: [] as number[] });
  }
  for (let turn = 0; turn < 2 * TURNS; turn++) {
    for (const { tick, times } of runs) for (let i = 0; i < ticksInTurn; i++) times.push(timed(tick));
  }
  return runs.map(({ room, memory, hitsBefore, times }) => ({
    times: times.slice(times.length / 2),
    memory,
    hits: ((room.hits - hitsBefore) * TICKS_A_SECOND) / times.length,
  }));
}

/** What one client is sent for each shot: patches and messages, without WebSocket framing. */
export async function bytesPerShot(make: Make, workload: Workload, seconds: number) {
  let bytes = 0;
  const { tick } = await start(make, workload, ({ length }) => (bytes += length));
  bytes = 0;
  for (let i = 0; i < seconds * TICKS_A_SECOND; i++) tick();
  return bytes / (seconds * workload.units);
}

/** How many event batches one tick sends, and how many different buffers they are. */
export async function countEncodings(workload: Workload, clients: number) {
  const batches: Uint8Array[] = [];
  const { tick } = await start(
    ours,
    workload,
    (bytes) => bytes[0] === Protocol.ROOM_DATA && batches.push(bytes),
    clients,
  );
  batches.length = 0;
  tick();
  return { sent: batches.length, encoded: new Set(batches).size };
}

/**
 * In each room, two clients get the same traffic: one only decodes it, and the other has a view at 60 fps. The rooms
 * take turns. For each, the ms of every tick.
 */
export async function timeViews(contenders: readonly Make[], workload: Workload, ticksInTurn: number) {
  const runs = [];
  for (const make of contenders)
    runs.push({ tick: await watch(make, workload), samples: [] as ViewSample[] });
  for (let turn = 0; turn < 2 * TURNS; turn++) {
    for (const { tick, samples } of runs) for (let i = 0; i < ticksInTurn; i++) samples.push(tick());
  }
  return runs.map(({ samples }) => samples.slice(samples.length / 2));
}

interface ViewSample {
  readonly decode: number;
  /** All that the view adds: as the messages arrive, and in its frames. */
  readonly work: number;
  readonly shots: number;
}

async function watch(make: Make, workload: Workload): Promise<() => ViewSample> {
  Encoder.BUFFER_SIZE = 300 * workload.units;
  const room = await createOffline(make(workload));
  const [bare, watching] = [await connect(room, "bare"), await connect(room, "watching")];
  const view = new CombatView(watching.client);
  bare.client.onMessage("combat:events", () => {});
  await setImmediate(); // The view's subscription is answered.
  const tick = stage(room, workload);
  const frames: Uint8Array[] = [];
  bare.wire.carry = () => {};
  watching.wire.carry = (bytes) => frames.push(Uint8Array.from(bytes));

  let clock = 0;
  return () => {
    frames.length = 0;
    tick();
    const decode = timed(() => frames.forEach(bare.receive));
    const decodeAndWork = timed(() => {
      frames.forEach(watching.receive);
      for (let frame = 0; frame < 3; frame++) view.update((clock += TICK_MS / 3));
    });
    return { decode, work: decodeAndWork - decode, shots: view.projectiles.size };
  };
}
