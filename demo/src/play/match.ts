import type { Room } from "@colyseus/sdk";
import { CombatView, type AttackResult, type Point, type UnitView } from "colyseus-combat/client";
import { along, angleTo } from "../../../rooms/skirmish/geometry.ts";
import type { SkirmishState } from "../../../rooms/skirmish/state.ts";
import { Battlefield } from "../draw/battlefield.ts";
import type { Canvas } from "../draw/canvas.ts";
import { aimAt, enemiesInSight } from "./aim.ts";
import { Controls } from "./controls.ts";
import { Hud } from "./hud.ts";
import type { Meters } from "./meters/meters.ts";
import type { Mode } from "./modes.ts";
import { Orders, type Order } from "./orders.ts";

/** With no mouse and no enemy in sight, the player aims this far ahead. */
const BLIND_AIM = 5;
/** The screen shows this much more than a fighter's sight, so that whoever can shoot the player is on it. */
const SIGHT_MARGIN = 0.5;

export interface MatchOptions {
  readonly room: Room<unknown, SkirmishState>;
  readonly mode: Mode;
  /** The player's attacks, in the order of the buttons. */
  readonly buttons: readonly string[];
  readonly canvas: Canvas;
  readonly meters: Meters;
}

/** The player's side of a match: a view, the battlefield that draws it, and the input that goes to the server. */
export class Match {
  readonly hud: Hud;
  readonly #options: MatchOptions;
  readonly #field: Battlefield;
  readonly #controls: Controls;
  readonly #orders: Orders;
  #view: CombatView;
  #predicts: boolean;
  #facing = 0;

  /** If it does not predict, the player waits for the server to move and to swing, and nothing is backdated. */
  constructor(options: MatchOptions, predicts: boolean) {
    const { room, mode, buttons, canvas } = (this.#options = options);
    const { ground, attacks, sight } = mode;
    this.#field = new Battlefield({
      ground,
      attacks,
      focus: room.sessionId,
      ...(sight && { reach: sight + SIGHT_MARGIN, fog: { radius: sight, eyes: () => this.#team } }),
    });
    canvas.show(this.#field);

    this.#controls = new Controls(canvas.element, buttons);
    this.hud = new Hud(room, buttons, this.#controls);
    this.#orders = new Orders({
      attacks,
      controls: this.#controls,
      send: (order, pressedAt) => this.#send(order, pressedAt),
      explain: (words) => this.hud.explain(words),
    });
    this.#predicts = predicts;
    this.#view = this.#openView();
  }

  /** A view's options are fixed, so this makes a new one. The HUD and the buttons that are held down stay. */
  setPrediction(predicts: boolean): void {
    this.#view.dispose();
    this.#predicts = predicts;
    this.#view = this.#openView();
  }

  frame(now: number): void {
    // Orders come first: they are aimed at the picture that the player saw, and are in the one that is drawn next.
    if (this.#me) this.#act(this.#me);
    this.#view.update(now);
    // Until a new view has its first picture, the last one stays up.
    if (!this.#me) return;
    this.#field.draw(this.#view);
    this.hud.draw(this.#view, this.#me);
    this.#options.meters.draw();
  }

  dispose(): void {
    this.#controls.dispose();
    this.#view.dispose();
    this.hud.element.remove();
  }

  get #me(): UnitView | undefined {
    return this.#view.units.get(this.#options.room.sessionId);
  }

  get #team(): UnitView[] {
    return [...this.#view.units.values()].filter(({ team }) => team === this.#me?.team);
  }

  get #heading(): Point {
    return this.#field.camera.toGround(this.#controls.heading);
  }

  #openView(): CombatView {
    const { room, mode, meters } = this.#options;
    const view = new CombatView(room, {
      predict: this.#predicts,
      raycast: mode.raycast,
      movement: mode.movement,
      input: () => this.#heading,
      fields: ["name", "kills", "backAt"],
    });
    view.on("*", this.#field.hear);
    view.on("*", (event) => this.hud.hear(event));
    meters.watch(view, room.sessionId, mode);
    return view;
  }

  #act(me: UnitView): void {
    const { attacks, raycast } = this.#options.mode;
    const cursor = this.#cursor(me);
    this.#facing = angleTo(me, cursor);
    this.#field.aim(me.id, this.#facing);
    this.#orders.give(this.#view, me, (attack) =>
      aimAt(me, attacks[attack]!, cursor, this.#heading, raycast),
    );
  }

  #send(order: Order, pressedAt: number | undefined): Promise<AttackResult> {
    const { room, meters } = this.#options;
    meters.note(order, pressedAt, this.#me!);
    if (this.#predicts) return this.#view.attack(order);
    // A view's order says when it was given. This one does not, so the server cannot backdate it.
    return room
      .request("combat:attack", order)
      .catch(({ reason = "disconnected" }) => ({ ok: false, reason }));
  }

  /** The mouse. By touch, the nearest enemy in sight, or else the way that the fighter is going. */
  #cursor(me: UnitView): Point {
    const { pointer } = this.#controls;
    if (pointer) return this.#field.toWorld(pointer);
    const { x, y } = this.#heading;
    const ahead = x || y ? Math.atan2(y, x) : this.#facing;
    return enemiesInSight(this.#view, me, this.#options.mode.raycast)[0] ?? along(me, ahead, BLIND_AIM);
  }
}
