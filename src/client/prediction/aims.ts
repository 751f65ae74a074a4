import { AIM, type AimOrder, type StopResult } from "../../protocol/messages.ts";
import { lastOf } from "../../shared/arrays.ts";
import { isTurnable } from "../../shared/order-checks.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneUnit } from "../scene/unit.ts";
import { directionOf, mayBeAccepted } from "./aim.ts";
import type { OrderLink } from "./orders.ts";
import type { OwnUnits } from "./own-units.ts";
import type { Predictions } from "./predictions.ts";

/** A predicted facing is drawn for twice the lead and this much more, by when the server's has been shown. */
const ECHO_MARGIN_MS = 200;

/** The aim of one unit. */
interface Aiming {
  /** Describes the latest that was sent, and the swing that the unit then had. */
  sent?: string;
  /** The key of the latest that was given one. */
  key?: number;
  /** What its guards are drawn to face, until a combat time. */
  predicted?: { readonly aim: AimOrder; readonly until: number };
}

/** Sends the player's aim when it changes, and draws it meanwhile. */
export class Aims {
  readonly #own: OwnUnits;
  readonly #predictions: Predictions;
  readonly #link: OrderLink;
  readonly #byUnit = new Map<SceneUnit, Aiming>();

  constructor(own: OwnUnits, predictions: Predictions, link: OrderLink) {
    this.#own = own;
    this.#predictions = predictions;
    this.#link = link;
  }

  /** An aim that says nothing new is not sent, and resolves as accepted. */
  async send(scene: Scene, unit: SceneUnit, aim: AimOrder): Promise<StopResult> {
    const aiming = this.#of(unit);
    const description = describe(unit, aim);
    if (description === aiming.sent) return { ok: true };
    aiming.sent = description;
    const key = (aiming.key = this.#link.nextKey());
    const payload = { unit: unit.drawn.id, ...aim, at: Math.floor(scene.time), key };
    const result = await this.#link.send<StopResult>({ type: AIM, payload });
    if (!result.ok) this.refuse(key);
    return result;
  }

  /** Draws an aim from the next frame on. One that comes with a release turns the swing however late it is. */
  predict(scene: Scene, unit: SceneUnit, aim: AimOrder, key?: number, isRelease = false): void {
    const { lead } = this.#predictions;
    const prediction = this.#predictions.latest(unit.drawn.id);
    const arrivesAt = this.#predictions.arrivalTime(scene);
    if (prediction && (isRelease || arrivesAt < lastOf(prediction.times.hitAt)!) && !prediction.isReleased) {
      const { attack, readyAt, isUnanswered } = prediction;
      if (!mayBeAccepted(scene, this.#own, unit, attack, aim)) return;
      // The server also turns an order that it still holds, unless that is a dash.
      const isHeld = isUnanswered && arrivesAt < readyAt && !attack.dash;
      if (isTurnable(attack) || isHeld) prediction.aim = aim;
      prediction.isTurned = isTurnable(attack);
    }
    const aiming = this.#of(unit);
    aiming.key = key ?? aiming.key;
    aiming.predicted = { aim, until: scene.time + 2 * lead.long(scene) + ECHO_MARGIN_MS * scene.rate };
  }

  /** Call it when an order or a release with an aim of its own is about to leave. */
  forget(unit: SceneUnit): void {
    const aiming = this.#byUnit.get(unit);
    if (aiming) aiming.sent = aiming.predicted = undefined;
  }

  refuse(key: number): void {
    for (const [unit, aiming] of this.#byUnit) {
      if (aiming.key !== key) continue;
      // It may pass later, as when a stun is over.
      aiming.sent = aiming.predicted = undefined;
      const prediction = this.#predictions.latest(unit.drawn.id);
      if (prediction) prediction.isTurned = false;
    }
  }

  /** Call it once a frame. */
  draw(scene: Scene): void {
    for (const [unit, aiming] of this.#byUnit) {
      if (scene.units.get(unit.drawn.id) !== unit) {
        this.#byUnit.delete(unit);
        continue;
      }
      const { predicted } = aiming;
      const angle = predicted && directionOf(scene, unit, predicted.aim, scene.time);
      const isOver = predicted !== undefined && scene.time > predicted.until;
      if (isOver) aiming.predicted = undefined;
      unit.predictedFacing = isOver ? undefined : angle;
      // With no guard and no swing to turn, the server takes an aim without an event.
      const hasGuard = Array.from(unit.drawn.statuses.values()).some((status) => status.angle !== undefined);
      unit.showFacing(isOver && !hasGuard ? angle! : unit.facing);
    }
  }

  #of(unit: SceneUnit): Aiming {
    const aiming = this.#byUnit.get(unit) ?? {};
    this.#byUnit.set(unit, aiming);
    return aiming;
  }
}

/** The same aim is worth sending again once the unit has begun another swing. */
function describe(unit: SceneUnit, aim: AimOrder): string {
  return JSON.stringify([aim, unit.received.swing?.drawn.id]);
}
