import type { UnitView, View, ViewEvent } from "colyseus-combat/client";
import { distanceInLine, enemiesInSight } from "../aim.ts";
import type { Mode } from "../modes.ts";
import type { Order } from "../orders.ts";
import { Tally, VERDICT_MS } from "./tally.ts";

/** Events round their angles. */
const SAME_ANGLE = 1e-3;

interface Trial {
  readonly attack: string;
  readonly angle: number;
  /** The combat time that was drawn when it was ordered. */
  readonly at: number;
  readonly isOnTarget: boolean;
  swing?: number;
}

/** Of the hitscan shots that were on an enemy as the player saw it, the share that hit. */
export class ShotMeter {
  readonly tally = new Tally();
  /** The orders whose verdict is not in, oldest first. A button that is held down gives many that start no swing. */
  readonly #trials = new Set<Trial>();

  /** Only a hitscan shot can be on target at the press: any other gives the enemy time to move. */
  note(order: Order, view: View, me: UnitView, { attacks, raycast }: Mode): void {
    const { kind, windupMs, range = 0 } = attacks[order.attack]!;
    if (!("angle" in order) || kind !== "ranged" || windupMs !== 0) return;
    const isOnTarget = enemiesInSight(view, me, raycast).some(
      (enemy) =>
        (distanceInLine(me, order.angle, enemy) ?? Infinity) < range && !enemy.statuses.has("rolling"),
    );
    this.#trials.add({ ...order, at: view.time, isOnTarget });
  }

  hear(event: ViewEvent, myId: string): void {
    if (event.type === "swing" && event.unit === myId) {
      const trial = [...this.#trials].findLast(
        ({ swing, attack, angle }) =>
          !swing && attack === event.attack && Math.abs(angle - event.angle) < SAME_ANGLE,
      );
      if (trial) trial.swing = event.id;
    }
    // A shot that the enemy parried or dodged was true all the same.
    const wasDefended = event.type === "miss" && ["parried", "invulnerable"].includes(event.reason);
    if (event.type !== "damage" && !wasDefended) return;
    for (const trial of this.#trials)
      if (event.swing && trial.swing === event.swing) this.#judge(trial, true);
  }

  advance(time: number): void {
    for (const trial of this.#trials) if (time > trial.at + VERDICT_MS) this.#judge(trial, false);
  }

  #judge(trial: Trial, isHit: boolean): void {
    this.#trials.delete(trial);
    if (trial.isOnTarget && trial.swing) this.tally.add(isHit);
  }
}
