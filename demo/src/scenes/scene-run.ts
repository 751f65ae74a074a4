import type { Room } from "@colyseus/sdk";
import { CombatView, type CombatEvent } from "colyseus-combat/client";
import { GROUND, attacks } from "../../../rooms/demo/scene-rules.ts";
import type { DemoState } from "../../../rooms/demo/state.ts";
import { titleOf, type SideName } from "../compare/headings.ts";
import { PlainClient } from "../compare/plain-client.ts";
import { Battlefield } from "../draw/battlefield.ts";
import type { Canvas } from "../draw/canvas.ts";
import type { Happening, Picture } from "../draw/picture.ts";
import { delayTraffic } from "../net/delay-traffic.ts";
import { describe, type Note } from "./describe.ts";
import { SceneClock } from "./scene-clock.ts";
import type { Scene } from "./scenes.ts";
import { Timeline } from "./timeline.ts";

const SERVER = "Server";

interface Side {
  readonly field: Battlefield;
  readonly client: Picture & { update(now: number): void; dispose?(): void };
}

/** One run of a scene: a real room, a real view, and a timeline of what each did. */
export class SceneRun {
  readonly timeline: Timeline;
  readonly #scene: Scene;
  readonly #clock: SceneClock;
  readonly #sides: Side[];
  /** The script time of the frame being drawn. */
  #time = -Infinity;
  /** Noted in the frame that draws them, which for the plain client is after it hears them. */
  readonly #notes: [lane: string, note: Note][] = [];

  constructor(room: Room<unknown, DemoState>, scene: Scene, speed: number, canvas: Canvas) {
    const clock = (this.#clock = new SceneClock(speed));
    const { latencyMs = 0, stall } = scene;
    this.#scene = scene;
    this.timeline = new Timeline(scene, [SERVER, ...scene.sides.map(titleOf)]);

    delayTraffic(room, (now) => {
      const time = clock.scriptTime(now);
      return clock.realMs(latencyMs + (stall && time >= stall.from ? Math.max(0, stall.to - time) : 0));
    });
    room.onStateChange(({ combat }) => clock.sync(performance.now(), combat.now + latencyMs));
    room.onMessage("log", (event: CombatEvent) => {
      const note = describe(event);
      if (note) this.timeline.add(SERVER, event.at - clock.startAt, note);
    });
    this.#sides = scene.sides.map((name) => this.#makeSide(name, room));
    canvas.show(...this.#sides.map(({ field }) => field));
    // It fails only if the connection is lost, and then the scene is run again.
    room.request<undefined, number>("start").then(
      (startAt) => (clock.startAt = startAt),
      () => {},
    );
  }

  /** False once the scene is over. */
  frame(now: number): boolean {
    this.#time = this.#clock.scriptTime(now);
    for (const { client, field } of this.#sides) {
      client.update(this.#clock.slowed(now));
      field.draw(client);
    }
    for (const [lane, note] of this.#notes.splice(0)) this.timeline.add(lane, this.#time, note);
    this.timeline.moveTo(this.#time);
    return this.#time < this.#scene.durationMs;
  }

  dispose(): void {
    for (const { client } of this.#sides) client.dispose?.();
  }

  #makeSide(name: SideName, room: Room<unknown, DemoState>): Side {
    const jot = (note: Note | undefined) => note && this.#notes.push([titleOf(name), note]);
    const isLoaded = this.#slowArt(() => jot({ tone: "action", text: "art loaded" }));
    const field = new Battlefield({ ground: GROUND, attacks, isLoaded });
    const emit = (event: Happening) => {
      field.hear(event);
      jot(describe(event));
    };
    if (name === "view") {
      const view = new CombatView(room, { delayMs: this.#scene.delayMs });
      view.on("*", emit);
      return { field, client: view };
    }
    const plain = new PlainClient({ attacks, emit, isLoaded });
    room.onStateChange(({ combat }) => plain.hear(combat, this.#clock.slowed(performance.now())));
    return { field, client: plain };
  }

  /** Art that starts to load when it is first asked for. */
  #slowArt(onLoad: () => void): (() => boolean) | undefined {
    const { loadMs } = this.#scene;
    if (loadMs === undefined) return undefined;
    let readyAt: number | undefined;
    let isLoaded = false;
    return () => {
      readyAt ??= this.#time + loadMs;
      if (!isLoaded && this.#time >= readyAt) {
        isLoaded = true;
        onLoad();
      }
      return isLoaded;
    };
  }
}
