import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { startProxy } from "../../test/support/delay-proxy.ts";
import type { Link } from "../../test/support/links.ts";
import { createOffline } from "../../test/support/offline-room.ts";
import { VirtualNet } from "../../test/support/virtual-net.ts";
import { FRAME_MS, Player, type Result } from "./player.ts";
import { Range, type Row } from "./range.ts";

/** Long enough for a join, and for the last shots and claims of a fight. */
const SETTLE_MS = 3000;

/** The combat ms for each real ms, and whether the server gets it by scaling `dtMs` or by its number of steps. */
export interface Pace {
  readonly rate: number;
  readonly by: "dtMs" | "steps";
}

export async function onVirtualTime(
  row: Row,
  link: Link,
  hits: number,
  seed: number,
  { rate, by }: Pace = { rate: 1, by: "steps" },
): Promise<Result> {
  const range = await createOffline(new Range());
  const net = new VirtualNet(range, (dtMs) => range.tick(dtMs), { seed });
  if (by === "dtMs") net.timeScale = rate;
  else net.serverSpeed = rate;
  const { clock } = net;
  const { room } = await net.join("player", link);
  const player = new Player(range, room, () => clock.now);
  clock.every(
    () => FRAME_MS,
    () => player.frame(clock.now),
  );
  await clock.run(SETTLE_MS);
  range.open(row, room.sessionId);
  while (range.hits.length < hits) await clock.run(1000);
  range.ceaseFire();
  await clock.run(SETTLE_MS / Math.min(rate, 1));
  return player.result();
}

/** Draws frames in real time. Returns the function that stops it. */
export function drawFrames(draw: (clock: number) => void): () => Promise<void> {
  let drawing = true;
  const frames = (async () => {
    for (let next = performance.now(); drawing; await sleep((next += FRAME_MS) - performance.now())) {
      draw(performance.now());
    }
  })();
  return () => {
    drawing = false;
    return frames;
  };
}

/** `port` is that of a server of ours on which `Range` is defined as "range". */
export async function onSockets(
  row: Row,
  link: Link,
  seconds: number,
  seed: number,
  port: number,
): Promise<Result> {
  const proxy = await startProxy(port, link, seed);
  const room = await new Client(proxy.url).create("range");
  const range = matchMaker.getLocalRoomById(room.roomId) as Range;
  range.setFixedTimestep(({ dtMs }) => range.tick(dtMs), 30);
  const player = new Player(range, room, () => performance.now());
  const stopDrawing = drawFrames((clock) => player.frame(clock));
  await sleep(SETTLE_MS);
  range.open(row, room.sessionId);
  await sleep(seconds * 1000);
  range.ceaseFire();
  await sleep(SETTLE_MS);
  await stopDrawing();
  const result = player.result();
  await room.leave();
  await proxy.close();
  return result;
}
