import { Predict, type Room } from "@colyseus/sdk";
import type { SchemaType } from "@colyseus/schema";
import type { CombatState } from "colyseus-combat";
import { CombatView, type Point, type ViewEvents } from "colyseus-combat/client";
import { along, clamp } from "../../../src/shared/geometry.ts";
import { Script, angleTo, arcCovers, distance, HOME, type Aim, type Drill } from "./drills.ts";
import { Screen, type SeenSwing } from "./screen.ts";
import { ATTACKS, move, movement, wanderer, type Frame } from "./yard.ts";

/** A player whose swing has not appeared by then presses again. */
const GIVE_UP_MS = 2000;
/** A frame and a little more. */
const EARLY_MS = 20;

/** One press of the key, and what the screen then showed. */
export interface Press {
  /** The frame that the player was looking at, and its clock. */
  readonly frame: number;
  readonly clock: number;
  /** The combat time that was drawn. */
  readonly time: number;
  swing?: SeenSwing;
  /** In the frame of its blow, the arc covered the target. */
  lookedLikeHit?: boolean;
}

/** The player's client. It plays a drill by what it draws, and notes what it saw. */
export class Shooter {
  readonly screen = new Screen();
  /** Empty if the key is held. */
  readonly presses: Press[] = [];
  /** For each arrow, how far from the drawn muzzle it started. */
  readonly muzzleGaps: number[] = [];
  /** For each shot, where the unit was drawn: at the key press if it has no windup, and otherwise as it left. */
  readonly firedFrom: Point[] = [];
  predicted = 0;
  takenBack = 0;

  readonly #view: CombatView;
  readonly #drill: Drill;
  readonly #script: Script;
  readonly #legs: Legs | undefined;
  /** As the docs advise for input frames. Without prediction it would cost rate of fire. */
  readonly #waitsForCooldown: boolean;
  #launches: ViewEvents["launch"][] = [];
  #lastDrawn = HOME;

  constructor(room: Room, drill: Drill, script: Script, predict: boolean, seed: number) {
    this.#drill = drill;
    this.#script = script;
    const legs = (this.#legs =
      drill.runsAbout && !drill.usesMovement ? new Legs(room, drill.runsAbout, seed) : undefined);
    const steer = wanderer(drill.runsAbout ?? HOME, seed);
    const driving = drill.usesMovement && {
      movement,
      input: () => steer(this.#view.units.get("me") ?? HOME),
    };
    this.#waitsForCooldown = predict && drill.ordersInInput === true;
    this.#view = new CombatView(room, {
      predict,
      position: predict ? () => legs?.position : undefined,
      ...driving,
    });
    this.#view.on("swing", ({ id }) => (this.predicted += Number(id < 0)));
    this.#view.on("cancel", ({ swing }) => (this.takenBack += Number(swing < 0)));
    this.#view.on("launch", (launch) => this.#launches.push(launch));
  }

  frame(clock: number): void {
    const view = this.#view;
    this.#legs?.frame(clock);
    view.update(clock);
    this.screen.look(view, clock);
    const [unit, target] = [view.units.get("me"), view.units.get("target")];
    if (!unit || !target) return;
    // A game that predicts movement draws its player there, whatever the view does.
    const me = this.#legs?.position ?? unit;

    const press = this.presses.at(-1);
    const seen = unit.swing && this.screen.swings.get(unit.swing.id);
    if (press && seen?.startFrame === this.screen.frame) press.swing ??= seen;
    if (press?.swing && press.swing === this.screen.struck)
      press.lookedLikeHit = arcCovers(me, unit.swing!.angle, target);
    for (const launch of this.#launches.splice(0)) {
      this.#noteMuzzle(launch, me);
      this.firedFrom.push(launch.attack === "rifle" ? this.#lastDrawn : { x: me.x, y: me.y });
    }
    this.#lastDrawn = { x: me.x, y: me.y };

    const isWaiting = press !== undefined && !press.swing && clock < press.clock + GIVE_UP_MS;
    const readyAt = unit.cooldowns.get(this.#drill.attack)?.readyAt ?? 0;
    const aim = this.#script.look(view.time, me, target, !isWaiting && !unit.swing && readyAt <= view.time);
    if (aim && (!this.#waitsForCooldown || readyAt <= view.time + EARLY_MS)) this.#press(aim, clock);
  }

  #press(aim: Aim, clock: number): void {
    const order = { attack: this.#drill.attack, ...aim };
    const legs = this.#drill.ordersInInput && this.#legs;
    if (legs) legs.order ??= { ahead: false, ...order, ...this.#view.predict(order) };
    else void this.#view.attack(order);
    if (!this.#drill.holds) this.presses.push({ frame: this.screen.frame, clock, time: this.#view.time });
  }

  /** In its first frame an arrow belongs at the drawn muzzle, or ahead of it by no more than it has flown. */
  #noteMuzzle({ id, at, attack, speed }: ViewEvents["launch"], me: Point): void {
    const tip = this.#view.projectiles.get(id);
    if (attack !== "arrow" || !tip) return;
    const muzzle = along(me, tip.angle, ATTACKS.arrow.projectile.offset);
    const ahead = distance(muzzle, tip) * Math.cos(angleTo(muzzle, tip) - tip.angle);
    const flown = (speed * (this.#view.time - at)) / 1000;
    this.muzzleGaps.push(distance(tip, along(muzzle, tip.angle, clamp(ahead, 0, flown))));
  }
}

/** Runs the player about, predicted by Colyseus's reconciler. */
class Legs {
  /** It leaves with the next input frame. */
  order: (Partial<SchemaType<typeof Frame>> & { key: number }) | undefined;
  readonly #room: Room;
  readonly #predict: Predict;
  readonly #steer: ReturnType<typeof wanderer>;
  #body: { state: Point; value(field: "x" | "y"): number } | undefined;

  constructor(room: Room, centre: Point, seed: number) {
    this.#room = room;
    this.#predict = Predict.get(room);
    this.#steer = wanderer(centre, seed);
  }

  get position(): Point | undefined {
    return this.#body && { x: this.#body.value("x"), y: this.#body.value("y") };
  }

  frame(clock: number): void {
    const unit = (this.#room.state.combat as CombatState | undefined)?.units?.get("me");
    if (!unit) return;
    const input = this.#room.input<SchemaType<typeof Frame>>();
    this.#body ??= this.#predict.reconciler(unit, {
      input,
      fields: ["x", "y"],
      step: ({ dt }, state, frame) => move(state, frame, dt),
    });
    for (let steps = this.#predict.tick(clock); steps > 0; steps--) {
      Object.assign(input.data, this.#steer(this.#body.state), this.order ?? { key: 0 });
      this.order = undefined;
      input.send();
    }
  }
}
