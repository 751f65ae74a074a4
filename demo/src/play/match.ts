import type { Room } from "@colyseus/sdk";
import { CombatView, type AttackResult, type Point, type UnitView } from "colyseus-combat/client";
import { attacks } from "../../../rooms/skirmish/attacks.ts";
import { FIGHTERS, type FighterKind } from "../../../rooms/skirmish/fighters.ts";
import { along, angleTo } from "../../../rooms/skirmish/geometry.ts";
import { raycast } from "../../../rooms/skirmish/map.ts";
import { movement } from "../../../rooms/skirmish/movement.ts";
import { SIGHT } from "../../../rooms/skirmish/sight.ts";
import type { SkirmishState } from "../../../rooms/skirmish/state.ts";
import { Battlefield } from "../draw/battlefield.ts";
import type { Canvas } from "../draw/canvas.ts";
import { aimAt, enemiesInSight } from "./aim.ts";
import { Controls } from "./controls.ts";
import { Hud } from "./hud.ts";
import type { Meters } from "./meters.ts";
import { Orders, type Order } from "./orders.ts";
import { MIN_SCALE, SKIRMISH } from "./terrain.ts";

/** With no mouse and no enemy in sight, the player aims this far ahead. */
const BLIND_AIM = 5;

export interface MatchOptions {
  readonly room: Room<unknown, SkirmishState>;
  readonly fighter: FighterKind;
  /** Off, the player waits for the server to move and to swing, and nothing is backdated. */
  readonly predict: boolean;
  readonly canvas: Canvas;
  readonly meters: Meters;
}

/** The player's side of a skirmish: a view, the battlefield that draws it, and the input that goes to the server. */
export class Match {
  readonly hud: Hud;
  readonly #options: MatchOptions;

  readonly #view: CombatView;
  readonly #field: Battlefield;
  readonly #controls: Controls;
  readonly #orders: Orders;
  #facing = 0;

  constructor(options: MatchOptions) {
    const { room, fighter, predict, canvas, meters } = (this.#options = options);

    this.#view = new CombatView(room, {
      predict,
      raycast,
      movement,
      input: () => this.#controls.heading,
      fields: ["name", "kills", "backAt"],
    });
    this.#field = new Battlefield({
      ground: SKIRMISH,
      attacks,
      isMine: ({ id }) => id === room.sessionId,
      minScale: MIN_SCALE,
      fog: { radius: SIGHT, eyes: () => this.#team },
    });
    this.#view.on("*", this.#field.hear);
    canvas.show(this.#field);

    this.#controls = new Controls(canvas.element, FIGHTERS[fighter].attacks);
    this.hud = new Hud(this.#view, room, fighter, this.#controls);
    this.#orders = new Orders({
      view: this.#view,
      controls: this.#controls,
      send: (order, pressedAt) => this.#send(order, pressedAt),
      explain: (words) => this.hud.explain(words),
    });
    meters.watch(this.#view, room.sessionId);
  }

  frame(now: number): void {
    // Orders come first: they are aimed at the picture that the player saw, and are in the one that is drawn next.
    if (this.#me) this.#act(this.#me);

    this.#view.update(now);

    if (this.#me) this.#field.camera.lookAt(this.#me);
    this.#field.draw(this.#view);
    this.hud.draw();
    this.#options.meters.draw(this.#view.time);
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

  #act(me: UnitView): void {
    const cursor = this.#cursor(me);
    this.#facing = angleTo(me, cursor);
    this.#field.aim(me.id, this.#facing);
    this.#orders.give(me, (attack) => aimAt(me, attack, cursor, this.#controls.heading));
  }

  #send(order: Order, pressedAt: number | undefined): Promise<AttackResult> {
    const { room, predict, meters } = this.#options;
    meters.note(order, pressedAt, this.#view, this.#me!);
    if (predict) return this.#view.attack(order);
    // A view's order says when it was given. This one does not, so the server cannot backdate it.
    return room
      .request("combat:attack", order)
      .catch(({ reason = "disconnected" }) => ({ ok: false, reason }));
  }

  /** The mouse. By touch, the nearest enemy in sight, or else the way that the fighter is going. */
  #cursor(me: UnitView): Point {
    const { pointer, heading } = this.#controls;
    if (pointer) return this.#field.toWorld(pointer);
    const ahead = heading.x || heading.y ? Math.atan2(heading.y, heading.x) : this.#facing;
    return enemiesInSight(this.#view, me)[0] ?? along(me, ahead, BLIND_AIM);
  }
}
