import type { Room } from "@colyseus/sdk";
import { CombatView, type UnitView } from "colyseus-combat/client";
import { GROUND, attacks, placeAt, scripts, type Script } from "../../../rooms/demo/scene-rules.ts";
import type { DemoState } from "../../../rooms/demo/state.ts";
import { PlainClient } from "../compare/plain-client.ts";
import { Battlefield } from "../draw/battlefield.ts";
import type { Happening } from "../draw/picture.ts";
import { heading } from "../ui/headings.ts";
import { describe, type Note } from "./describe.ts";
import type { SceneClock } from "./scene-clock.ts";
import type { Scene, Side } from "./scenes.ts";
import { ShotMarks } from "./shot-marks.ts";

/** The ground of one side, under its heading. */
export function fieldFor(side: Side, isLoaded?: () => boolean): Battlefield {
  const field = new Battlefield({ ground: GROUND, attacks, isLoaded });
  field.slot.append(heading(side));
  return field;
}

/** One client's part in a run: it draws the room, gives its order if it has one, and notes what it drew. */
export class SceneSide {
  readonly title: string;
  readonly field: Battlefield;
  /** A long frame has made its key press later than the blow that it was to answer. */
  hasMissedCue = false;
  readonly #client: CombatView | PlainClient;
  readonly #clock: SceneClock;
  readonly #shotMarks: ShotMarks | undefined;
  /** Until it is given. */
  #order: Side["order"];
  /** The script time of the frame being drawn. */
  #time = -Infinity;
  /** Handed over in the frame that draws them, which for the plain client is after it hears them. */
  readonly #notes: Note[] = [];

  constructor(room: Room<unknown, DemoState>, scene: Scene, side: Side, clock: SceneClock) {
    this.title = side.title;
    this.#clock = clock;
    this.#order = side.order;
    const isLoaded = scene.loadMs === undefined ? undefined : this.#slowArt(scene.loadMs);
    this.field = fieldFor(side, isLoaded);
    const emit = (event: Happening) => {
      this.field.hear(event);
      const note = describe(event);
      if (note) this.#notes.push(note);
    };
    if (side.isView) {
      const position = side.moves === undefined ? undefined : this.#predictedPlace(scene, side.moves);
      this.#client = new CombatView(room, {
        delayMs: scene.delayMs,
        predict: side.predicts ?? false,
        position,
      });
      this.#client.on("*", emit);
      if (scene.marksShots) this.#shotMarks = this.field.root.addChild(new ShotMarks(this.#client));
    } else {
      const plain = (this.#client = new PlainClient({ attacks, emit, isLoaded }));
      room.onStateChange(({ combat }) => plain.hear(combat, clock.slowed(performance.now())));
    }
  }

  get hasPicture(): boolean {
    return this.#client.units.size > 0;
  }

  /** Draws a frame, and returns what happened in it. */
  frame(now: number): Note[] {
    this.#time = this.#clock.scriptTime(now);
    this.#giveOrder();
    this.#client.update(this.#clock.slowed(now));
    this.field.draw(this.#client);
    this.#shotMarks?.draw();
    return this.#notes.splice(0);
  }

  dispose(): void {
    if (this.#client instanceof CombatView) this.#client.dispose();
  }

  /** As a player does: between two frames, and aiming at the picture on the screen. */
  #giveOrder(): void {
    const view = this.#client;
    if (!this.#order || !(view instanceof CombatView)) return;
    const { cue, unit, attack, aimAt, isTargeted } = this.#order;
    const target = view.units.get(aimAt);
    if (!target) return;
    if ("atMs" in cue) {
      if (view.time - this.#clock.startAt < cue.atMs) return;
    } else {
      const leftMs = target.swing ? target.swing.hitMs[0]! - target.swing.elapsedMs : Infinity;
      if (leftMs > cue.beforeBlowMs) return;
      this.hasMissedCue = leftMs < 1;
    }
    this.#order = undefined;
    const aim = isTargeted ? { target: aimAt } : { point: { x: target.x, y: target.y } };
    void view.attack({ unit, attack, ...aim });
    this.#notes.push({ tone: "input", text: "key press" });
  }

  /** A client that predicts its movement draws its unit where the server will have it when this input arrives. */
  #predictedPlace({ script, latencyMs = 0 }: Scene, id: string) {
    const { units }: Script = scripts[script];
    const walker = units.find((unit) => unit.id === id)!;
    return (unit: UnitView) => (unit.id === id ? placeAt(walker, this.#time + latencyMs) : undefined);
  }

  /** Art that starts to load when it is first asked for. */
  #slowArt(loadMs: number): () => boolean {
    let readyAt: number | undefined;
    let isLoaded = false;
    return () => {
      readyAt ??= this.#time + loadMs;
      if (!isLoaded && this.#time >= readyAt) {
        isLoaded = true;
        this.#notes.push({ tone: "action", text: "art loaded" });
      }
      return isLoaded;
    };
  }
}
