import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { startProxy } from "../../test/support/delay-proxy.ts";
import type { Link } from "../../src/testing/links.ts";
import { simulate } from "colyseus-combat/testing";
import { Pace as ServerPace } from "../../test/support/pace.ts";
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
  const sim = await simulate(Range, { seed });
  const range = sim.room;
  if (rate === 1) range.setFixedTimestep(({ dtMs }) => range.tick(dtMs), 30);
  else new ServerPace(range, (dtMs) => range.tick(dtMs))[by === "dtMs" ? "timeScale" : "serverSpeed"] = rate;
  const client = await sim.join({ link, view: false });
  const player = new Player(range, client.room, () => sim.now);
  client.onFrame((clock) => player.frame(clock));
  await sim.run(SETTLE_MS);
  range.open(row, client.sessionId);
  while (range.hits.length < hits) await sim.run(1000);
  range.ceaseFire();
  await sim.run(SETTLE_MS / Math.min(rate, 1));
  const result = player.result();
  await sim.dispose();
  return result;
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
