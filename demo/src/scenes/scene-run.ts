import type { Room } from "@colyseus/sdk";
import type { CombatEvent } from "colyseus-combat/client";
import type { DemoState } from "../../../rooms/demo/state.ts";
import type { Canvas } from "../draw/canvas.ts";
import { delayTraffic } from "../net/delay-traffic.ts";
import { describe } from "./describe.ts";
import { SceneClock } from "./scene-clock.ts";
import { SceneSide } from "./scene-side.ts";
import type { Scene } from "./scenes.ts";
import { Timeline } from "./timeline.ts";

const SERVER = "Server";
/** In combat ms. If the page or the server falls this far behind, the scene no longer shows what its caption says. */
const MAX_HITCH_MS = 200;

export type Progress = "running" | "finished" | "page-fell-behind" | "server-fell-behind";

/** The page's connections to a scene's room: one for the blue team, and in a scene of two players, one for the red. */
export type Connections = readonly [Room<unknown, DemoState>, Room<unknown, DemoState>?];

/** One run of a scene: a real room, real clients, and a timeline of what each did. */
export class SceneRun {
  readonly timeline: Timeline;
  readonly #room: Room<unknown, DemoState>;
  readonly #scene: Scene;
  readonly #clock: SceneClock;
  readonly #sides: SceneSide[];
  /** The server's events that are not on the timeline yet. */
  readonly #log: CombatEvent[] = [];
  #hasAskedToStart = false;
  #hasFailedToStart = false;
  /** The script time of the last frame. */
  #time = -Infinity;

  constructor([room, redRoom]: Connections, scene: Scene, speed: number, canvas: Canvas) {
    const clock = (this.#clock = new SceneClock(speed));
    const { latencyMs = 0, stall } = scene;
    this.#room = room;
    this.#scene = scene;
    this.timeline = new Timeline(scene, [SERVER, ...scene.sides.map(({ title }) => title)]);

    const delay = (now: number) => {
      const time = clock.scriptTime(now);
      return clock.realMs(latencyMs + (stall && time >= stall.from ? Math.max(0, stall.to - time) : 0));
    };
    delayTraffic(room, delay);
    if (redRoom) delayTraffic(redRoom, delay);
    room.onStateChange(({ combat }) => clock.sync(performance.now(), combat.now + latencyMs));
    room.onMessage("log", (event: CombatEvent) => this.#log.push(event));
    this.#sides = scene.sides.map((side) => new SceneSide(side.isRed ? redRoom! : room, scene, side, clock));
    canvas.show(...this.#sides.map(({ field }) => field));
  }

  frame(now: number): Progress {
    const time = this.#clock.scriptTime(now);
    const hitch = this.#hasFailedToStart ? "server-fell-behind" : this.#findHitch(time);
    if (hitch) return hitch;
    this.#time = time;
    // The frame after the first picture, which is slow because it paints the art.
    if (!this.#hasAskedToStart && this.#sides.every(({ hasPicture }) => hasPicture)) this.#start();

    for (const side of this.#sides)
      for (const note of side.frame(now)) this.timeline.add(side.title, time, note);
    for (const event of this.#log.splice(0)) this.#noteOnServer(event);
    this.timeline.moveTo(time);
    if (this.#sides.some(({ hasMissedCue }) => hasMissedCue)) return "page-fell-behind";
    return time < this.#scene.durationMs ? "running" : "finished";
  }

  dispose(): void {
    for (const side of this.#sides) side.dispose();
  }

  #start(): void {
    this.#hasAskedToStart = true;
    this.#room.request<undefined, number>("start").then(
      (startAt) => (this.#clock.startAt = startAt),
      () => (this.#hasFailedToStart = true),
    );
  }

  /** Whether the page has skipped part of the script, or the server is later than the scene's own link makes it. */
  #findHitch(time: number): Progress | undefined {
    if (time === -Infinity) return undefined;
    const { latencyMs = 0, stall } = this.#scene;
    const skippedMs = time - Math.max(this.#time, latencyMs);
    const sentAt = time - latencyMs;
    const isStalled = stall && sentAt > stall.from && sentAt < stall.to + MAX_HITCH_MS;
    const overdueMs = (isStalled ? stall.from : sentAt) - (this.#room.state.combat.now - this.#clock.startAt);
    if (skippedMs > MAX_HITCH_MS) return "page-fell-behind";
    return overdueMs > MAX_HITCH_MS ? "server-fell-behind" : undefined;
  }

  #noteOnServer(event: CombatEvent): void {
    const { startAt } = this.#clock;
    if (event.type === "swing" && event.startAt !== undefined)
      this.timeline.add(SERVER, event.startAt - startAt, {
        tone: "input",
        text: `${event.unit}: backdated to here`,
      });
    const note = describe(event);
    if (note) this.timeline.add(SERVER, event.at - startAt, note);
  }
}
