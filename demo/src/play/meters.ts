import type { CombatView, UnitView } from "colyseus-combat/client";
import { attacks } from "../../../rooms/skirmish/attacks.ts";
import { angleTo, distance } from "../../../rooms/skirmish/geometry.ts";
import { el, setText } from "../ui/dom.ts";
import { enemiesInSight } from "./aim.ts";
import type { Order } from "./orders.ts";

const PRESSES = 9;
const SHOTS = 40;
/** A shot that has struck nobody after this long has missed. */
const VERDICT_MS = 1500;

/** Events round their angles. */
const SAME_ANGLE = 1e-3;

interface Trial {
  readonly order: Order;
  /** The combat time that was drawn when it was given. */
  readonly at: number;
  readonly isOnTarget: boolean;
  swing?: number;
}

/** Measures what prediction and backdating are for: how soon a swing is drawn, and whether a true shot hits. */
export class Meters {
  readonly element: HTMLElement;
  readonly #delayText = el("b", "swing-delay");
  readonly #shareText = el("b", "hit-share");
  /** The orders whose verdict is not in, oldest first. A button that is held down gives many that start no swing. */
  readonly #trials = new Set<Trial>();
  #press: { readonly attack: string; readonly time: number } | undefined;
  #delays: number[] = [];
  #hits: boolean[] = [];

  constructor() {
    const shots = { title: "Rifle and lightning shots that were aimed at an enemy, as you saw it" };
    this.element = el(
      "div",
      "meters",
      el("span", {}, "Press to swing ", this.#delayText),
      el("span", shots, "Shots on target that hit ", this.#shareText),
    );
    this.clear();
  }

  watch(view: CombatView, myId: string): void {
    this.clear();
    view.on("swing", ({ unit, attack, angle, id }) => {
      if (unit !== myId) return;
      const isItsOrder = ({ order, swing }: Trial) =>
        !swing && order.attack === attack && "angle" in order && Math.abs(order.angle - angle) < SAME_ANGLE;
      const trial = [...this.#trials].findLast(isItsOrder);
      if (trial) trial.swing = id;
      if (this.#press?.attack === attack)
        this.#delays = [...this.#delays, performance.now() - this.#press.time].slice(-PRESSES);
      this.#press = undefined;
    });
    view.on("damage", ({ swing }) => this.#struck(swing));
    // The shot was true, and the enemy had an answer to it.
    view.on(
      "miss",
      ({ swing, reason }) => ["parried", "invulnerable"].includes(reason) && this.#struck(swing),
    );
  }

  /** Call it as the order is given, while the view still draws what the player aimed at. */
  note(order: Order, pressedAt: number | undefined, view: CombatView, me: UnitView): void {
    this.#trials.add({ order, at: view.time, isOnTarget: isOnTarget(order, view, me) });
    if (pressedAt === undefined) return;
    // A press that has to wait for its fighter says nothing about the network.
    const isReady = !me.swing && (me.cooldowns.get(order.attack)?.readyAt ?? 0) <= view.time;
    this.#press = isReady ? { attack: order.attack, time: pressedAt } : undefined;
  }

  draw(time: number): void {
    for (const trial of this.#trials.values()) if (time > trial.at + VERDICT_MS) this.#judge(trial, false);
    const median = this.#delays.toSorted((a, b) => a - b)[Math.floor(this.#delays.length / 2)];
    const [hits, shots] = [this.#hits.filter(Boolean).length, this.#hits.length];
    setText(this.#delayText, median === undefined ? "–" : `${Math.round(median)} ms`);
    setText(this.#shareText, shots === 0 ? "–" : `${Math.round((hits / shots) * 100)}% of ${shots}`);
  }

  clear(): void {
    this.#trials.clear();
    this.#delays = [];
    this.#hits = [];
    this.draw(0);
  }

  #struck(swing: number | undefined): void {
    for (const trial of this.#trials.values()) if (swing && trial.swing === swing) this.#judge(trial, true);
  }

  #judge(trial: Trial, isHit: boolean): void {
    this.#trials.delete(trial);
    if (trial.isOnTarget && trial.swing) this.#hits = [...this.#hits, isHit].slice(-SHOTS);
  }
}

/** Only a hitscan shot can be on target at the press: any other gives the enemy time to move. */
function isOnTarget(order: Order, view: CombatView, me: UnitView): boolean {
  const definition = attacks[order.attack];
  if (!("angle" in order) || definition.kind !== "ranged" || definition.windupMs !== 0) return false;
  return enemiesInSight(view, me).some((enemy) => {
    const [away, off] = [distance(me, enemy), angleTo(me, enemy) - order.angle];
    const isInLine = Math.cos(off) > 0 && Math.abs(Math.sin(off)) * away < enemy.radius;
    return isInLine && away < definition.range! && !enemy.statuses.has("rolling");
  });
}
