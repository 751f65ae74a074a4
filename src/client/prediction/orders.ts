import {
  ATTACK,
  type AimOrder,
  type AttackOrder,
  type AttackResult,
  type Refusal,
  type StopResult,
} from "../../protocol/messages.ts";
import type { AttackInfo } from "../../protocol/notices.ts";
import { lastOf } from "../../shared/arrays.ts";
import { readyTime, waitsForRelease, whyNotReady, type Readiness } from "../../shared/order-checks.ts";
import type { Message } from "../net/waiting-messages.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneUnit } from "../scene/unit.ts";
import { aimOf, isAlive, mayBeAccepted } from "./aim.ts";
import type { Commands } from "./commands.ts";
import type { OwnUnits } from "./own-units.ts";
import { Prediction, deadlineOf } from "./prediction.ts";
import type { Predictions } from "./predictions.ts";

/** An order that must leave early leaves this much earlier still, since it can only leave in a frame. */
const FRAME_MS = 20;

/** An order as a view takes it. `unit` may be left out if the client owns exactly one. */
export type ViewOrder<A extends string = string> = Omit<AttackOrder<A>, "unit"> & { readonly unit?: string };

/** What the room passes to `combat.attack` along with the order that `view.predict` drew. */
export interface OrderStamp {
  /** The view's number for the order: 1, 2, 3 ... */
  readonly key: number;
  /** The combat time that was being drawn, in whole ms. */
  readonly at: number;
  /** Present when the `position` option places the unit. */
  readonly ahead?: true;
}

/** How orders leave a view. */
export interface OrderLink {
  readonly send: <Reply>(message: Message) => Promise<Reply | Refusal>;
  readonly nextKey: () => number;
}

/** An order that the view can reason about, and when the server will find its unit ready. */
interface Plan {
  readonly unit: SceneUnit;
  readonly attack: AttackInfo;
  readonly aim: AimOrder;
  readonly interrupt: boolean;
  readonly arrivesAt: number;
  readonly readiness: Readiness;
  readonly readyAt: number;
  /** It would reach the server too early even to be held. */
  readonly isTooEarly: boolean;
}

/** Turns the player's orders into predictions and messages. `scene` is undefined while a reset is due. */
export class Orders {
  readonly #own: OwnUnits;
  readonly #predictions: Predictions;
  readonly #commands: Commands;
  readonly #link: OrderLink;
  readonly #predicts: boolean;
  /**
   * By unit, the latest order that came early, and the time then drawn. The server could hold it, but would then use
   * an aim that is a whole lead old, and a key that is held down would send a message in every frame.
   */
  readonly #held = new Map<string, { readonly order: ViewOrder; readonly at: number; release?: AimOrder }>();

  constructor(
    own: OwnUnits,
    predictions: Predictions,
    commands: Commands,
    link: OrderLink,
    predicts: boolean,
  ) {
    this.#own = own;
    this.#predictions = predictions;
    this.#commands = commands;
    this.#link = link;
    this.#predicts = predicts;
  }

  attack(scene: Scene | undefined, order: ViewOrder): Promise<AttackResult> {
    if (!scene) return this.#link.send({ type: ATTACK, payload: order });
    const at = Math.floor(scene.time);
    const plan = this.#plan(scene, order);
    if (plan && !order.repeat) {
      if (plan.isTooEarly)
        return Promise.resolve({ ok: false, reason: whyNotReady(plan.readiness, plan.arrivesAt) });
      const unit = plan.unit.drawn.id;
      if (!this.#isDue(scene, plan) && this.#mayWait(scene, plan)) {
        this.#held.set(unit, { order: { ...order, ...plan.aim, unit }, at });
        return Promise.resolve({ ok: true, queued: true });
      }
      this.#held.delete(unit);
    }
    return this.#send(scene, order, plan, at);
  }

  /** The game sends the order itself, whatever the view makes of it. */
  predict(scene: Scene | undefined, order: ViewOrder, time: number): OrderStamp {
    const at = Math.floor(time);
    const stamp = { key: this.#link.nextKey(), at: timeOfPicture(scene, at), ...this.#aheadOf(scene, order) };
    const plan = scene && this.#plan(scene, order);
    if (!plan) return stamp;
    if (!plan.isTooEarly) this.#commands.noteOrder(scene, order);
    const last = lastOf(this.#predictions.unanswered(plan.unit.drawn.id));
    if (!plan.isTooEarly) {
      this.#expect(scene, plan, stamp.key, at);
    } else if (last?.attack.name === plan.attack.name && last.id === undefined) {
      // It is too early for a swing of its own, but the server may pick it for the one that is waiting.
      last.keys.set(stamp.key, time);
      if (plan.arrivesAt <= last.readyAt) last.aim = plan.aim;
    }
    return stamp;
  }

  /** A quick tap can be over while its order still waits here. Its release then follows it. */
  release(scene: Scene | undefined, aim: AimOrder, id: string | undefined): Promise<StopResult> {
    const unit = scene && this.#own.find(scene, id);
    const held = unit && this.#held.get(unit.drawn.id);
    if (held && waitsForRelease(this.#own.rules!.attack(held.order.attack)!)) {
      if (!this.#commands.hasSwingToRelease(scene, unit)) {
        held.release = aim;
        return Promise.resolve({ ok: true });
      }
      // The key was held down through a swing, and no new one is wanted.
      this.#held.delete(unit.drawn.id);
    }
    return this.#commands.send(scene, { ...aim, command: "release", unit: id });
  }

  /** Call it once a frame, before predictions are drawn. */
  sendHeld(scene: Scene): void {
    for (const [unit, { order, at, release }] of this.#held) {
      const plan = this.#plan(scene, order);
      const isKept =
        plan && plan.readyAt - plan.arrivesAt <= this.#own.rules!.orderBufferMs + FRAME_MS * scene.rate;
      if (isKept && !this.#isDue(scene, plan)) continue;
      this.#held.delete(unit);
      // It starts in the very ms in which the unit is ready, so that frames cost no rate of fire.
      if (isKept)
        void this.#send(scene, order, plan, Math.min(Math.max(plan.readyAt, at), Math.floor(scene.time)));
      if (isKept && release) void this.release(scene, release, unit);
    }
  }

  /** With no `unit`, those of every unit. */
  dropHeld(unit?: string): void {
    if (unit === undefined) this.#held.clear();
    else this.#held.delete(unit);
  }

  async #send(scene: Scene, order: ViewOrder, plan: Plan | undefined, at: number): Promise<AttackResult> {
    this.#commands.noteOrder(scene, order);
    const stamped = { ...order, at: timeOfPicture(scene, at), ...this.#aheadOf(scene, order) };
    const key = plan && !plan.isTooEarly ? this.#link.nextKey() : undefined;
    const prediction = key === undefined ? undefined : this.#expect(scene, plan!, key, at);
    const payload = key === undefined ? stamped : { ...stamped, key };
    const result = await this.#link.send<AttackResult>({ type: ATTACK, payload, isPredicted: !!prediction });
    if (!result.ok && prediction) this.#predictions.refuse(prediction.unit, key!, result.reason);
    return result.ok && result.id !== undefined
      ? { ok: true, id: this.#predictions.ids.toView(result.id) }
      : result;
  }

  #plan(scene: Scene, order: ViewOrder): Plan | undefined {
    const unit = this.#predicts ? this.#own.find(scene, order.unit) : undefined;
    const attack = unit && this.#own.attackOf(unit, order.attack);
    const aim = attack && aimOf(order);
    if (!unit || !attack || !aim || !isAlive(unit)) return undefined;

    const interrupt = order.interrupt === true;
    const arrivesAt = this.#predictions.arrivalTime(scene);
    const earlier = this.#predictions.unanswered(unit.drawn.id);
    const readiness = this.#own.readiness(unit, attack, earlier, interrupt ? arrivesAt : Infinity);
    const readyAt = readyTime(readiness);
    const isTooEarly = readyAt - arrivesAt > this.#own.rules!.orderBufferMs;
    return { unit, attack, aim, interrupt, arrivesAt, readiness, readyAt, isTooEarly };
  }

  /** An order leaves when its unit is drawn ready, or sooner by the part of the lead that the server will not grant. */
  #isDue(scene: Scene, { attack, readyAt, arrivesAt }: Plan): boolean {
    const { lead } = this.#predictions;
    const jitterMs = lead.long(scene) - lead.usual(scene) + FRAME_MS * scene.rate;
    const marginMs = Math.min(jitterMs, this.#own.rules!.orderBufferMs / 2);
    return readyAt <= Math.max(scene.time, arrivesAt + marginMs - attack.maxBackdateMs);
  }

  /** An order at a unit that is no target is refused now, as the server would, rather than held. */
  #mayWait(scene: Scene, { unit, attack, aim }: Plan): boolean {
    return mayBeAccepted(scene, this.#own, unit, { ...attack, range: Infinity, minRange: 0 }, aim);
  }

  #expect(scene: Scene, plan: Plan, key: number, at: number): Prediction | undefined {
    const { unit, attack, aim, interrupt, arrivesAt, readyAt } = plan;
    if (readyAt <= at && !mayBeAccepted(scene, this.#own, unit, attack, aim)) return undefined;
    if (this.#predictions.refusals.expectsAnother(unit.drawn.id, attack.name, scene.clock)) return undefined;
    const attackSpeed = this.#own.attackSpeed(unit, Math.max(arrivesAt, readyAt));
    const order = { key, unit: unit.drawn.id, attack, aim, attackSpeed, at, arrivesAt, interrupt };
    const prediction = new Prediction(order, readyAt);
    prediction.deadline = deadlineOf(scene, arrivesAt, prediction.drawAt - at);
    prediction.keys.set(key, scene.time);
    this.#predictions.add(prediction);
    return prediction;
  }

  #aheadOf(scene: Scene | undefined, order: ViewOrder): { ahead?: true } {
    return scene?.live?.position && this.#own.find(scene, order.unit)?.isAhead ? { ahead: true } : {};
  }
}

/** Just after a reset the picture is ahead of the time being drawn, and may show a target that had not spawned by then. */
function timeOfPicture(scene: Scene | undefined, at: number): number {
  return Math.max(at, scene?.snapshotAt ?? 0);
}
