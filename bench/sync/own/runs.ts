import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker, type Server } from "@colyseus/core";
import { Client, type Room } from "@colyseus/sdk";
import { CombatView } from "colyseus-combat/client";
import { startProxy } from "../../../test/support/delay-proxy.ts";
import type { Link } from "../../../src/testing/links.ts";
import { simulate } from "colyseus-combat/testing";
import { drawFrames } from "../runs.ts";
import { HOME, START_MS, Script, type Drill } from "./drills.ts";
import { Screen } from "./screen.ts";
import { Shooter } from "./shooter.ts";
import { movement, TICK_MS, TICK_RATE, yardClass, type Yard } from "./yard.ts";

/** Long enough for the last attack to land. */
const SETTLE_MS = 2000;

export interface Setup {
  readonly drill: Drill;
  readonly link: Link;
  readonly predict: boolean;
  readonly maxBackdateMs: number;
  readonly seconds: number;
  readonly seed: number;
}

/** What the server did, and what the player and another client saw of it. */
export interface Run extends Pick<Yard, "swings" | "hits" | "launches"> {
  readonly shooter: Shooter;
  readonly other: Screen;
}

const lengthMs = (seconds: number) => START_MS + 1000 * seconds + SETTLE_MS;

function seat(yard: Yard, player: Room, watcher: Room | undefined, { drill, predict, seconds, seed }: Setup) {
  yard.admit(player.sessionId, drill.runsAbout ?? HOME);
  const shooter = new Shooter(player, drill, new Script(drill, seconds, seed), predict, seed + 1);
  const [view, other] = [watcher && new CombatView(watcher), new Screen()];
  const frame = (clock: number) => {
    shooter.frame(clock);
    view?.update(clock);
    if (view) other.look(view, clock);
  };
  return { frame, run: { swings: yard.swings, hits: yard.hits, launches: yard.launches, shooter, other } };
}

export async function onVirtualTime(setup: Setup): Promise<Run> {
  const { link, maxBackdateMs, seconds, seed } = setup;
  const sim = await simulate(yardClass(maxBackdateMs, seed, setup.drill.usesMovement && { movement }), {
    seed,
  });
  const yard = sim.room;
  const player = await sim.join({ link, view: false });
  const watcher = setup.drill.isWatched && (await sim.join({ link, view: false }));
  yard.setFixedTimestep(({ dtMs }) => yard.tick(dtMs), TICK_RATE);
  const { frame, run } = seat(yard, player.room, watcher?.room, setup);
  player.onFrame(frame);
  await sim.run(lengthMs(seconds));
  await sim.dispose();
  return run;
}

let roomTypes = 0;

/** `port` is that of `server`. */
export async function onSockets(setup: Setup, server: Server, port: number): Promise<Run> {
  const { link, maxBackdateMs, seconds, seed } = setup;
  const name = `yard${++roomTypes}`;
  server.define(name, yardClass(maxBackdateMs, seed));
  const proxy = await startProxy(port, link, seed + roomTypes);
  const client = new Client(proxy.url);
  const player = await client.create(name);
  const watcher = setup.drill.isWatched && (await client.joinById(player.roomId));
  const yard = matchMaker.getLocalRoomById(player.roomId) as Yard;
  yard.setFixedTimestep(({ dtMs }) => yard.tick(dtMs), TICK_RATE);
  const { frame, run } = seat(yard, player, watcher, setup);
  const stopDrawing = drawFrames(frame);
  while (yard.plugins.combat.now < lengthMs(seconds)) await sleep(100);
  await stopDrawing();
  await Promise.all([player.leave(), watcher?.leave()]);
  await proxy.close();
  return run;
}

/** The same script, run in the server after each tick: it has no lag, and aims by the true state. It stands still. */
export async function withNoLag(drill: Drill, seconds: number, seed: number) {
  const sim = await simulate(yardClass(0, seed));
  const yard = sim.room;
  const { combat } = yard.plugins;
  const script = new Script(drill, seconds, seed);
  yard.admit("", HOME);
  while (combat.now < lengthMs(seconds)) {
    yard.tick(TICK_MS);
    const aim = script.look(combat.now, HOME, combat.unit("target")!, true);
    // Held until the ms in which the unit is ready, so that ticks cost it no rate of fire.
    if (aim) combat.attack({ unit: "me", attack: drill.attack, ...aim, bufferMs: 2 * TICK_MS });
  }
  await sim.dispose();
  return { swings: yard.swings, hits: yard.hits };
}
