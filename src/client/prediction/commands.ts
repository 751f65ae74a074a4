import { AIM, RELEASE, RELOAD, type AimOrder, type StopResult } from "../../protocol/messages.ts";
import { startReload } from "../../shared/ammo.ts";
import { lastOf } from "../../shared/arrays.ts";
import { waitsForRelease } from "../../shared/order-checks.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneUnit } from "../scene/unit.ts";
import { aimOf, hasAim, isAlive } from "./aim.ts";
import { Aims } from "./aims.ts";
import type { OrderLink, OrderStamp, ViewOrder } from "./orders.ts";
import type { OwnUnits } from "./own-units.ts";
import { deadlineOf, type PendingCommand } from "./prediction.ts";
import type { Predictions } from "./predictions.ts";

/** An aim, a release or a reload, for `view.predict`. `unit` may be left out if the client owns exactly one. */
export type ViewCommand<A extends string = string> = { readonly unit?: string } & (
  (AimOrder & { readonly command: "aim" | "release" }) | { readonly command: "reload"; readonly attack: A }
);

/** What a view remembers of a unit's orders, so that it sends no command that can change nothing. */
interface Sent {
  /** The attacks ordered since each was last released or reloaded. Their swings may not have been told of yet. */
  readonly unreleased: Set<string>;
  readonly unreloaded: Set<string>;
  /** The id of the swing that was last released. */
  released?: number;
}

const refuse = (reason: string): Promise<StopResult> => Promise.resolve({ ok: false, reason });

/** Turns aims, releases and reloads into predictions and messages. `scene` is undefined while a reset is due. */
export class Commands {
  readonly aims: Aims;
  readonly #own: OwnUnits;
  readonly #predictions: Predictions;
  readonly #link: OrderLink;
  readonly #predicts: boolean;
  readonly #sent = new WeakMap<SceneUnit, Sent>();

  constructor(own: OwnUnits, predictions: Predictions, link: OrderLink, predicts: boolean) {
    this.#own = own;
    this.#predictions = predictions;
    this.#link = link;
    this.#predicts = predicts;
    this.aims = new Aims(own, predictions, link);
  }

  send(scene: Scene | undefined, given: ViewCommand): Promise<StopResult> {
    if (!scene || !this.#own.rules) return this.#sendBlind(given);
    const unit = this.#own.find(scene, given.unit);
    if (!unit) return refuse("unknown-unit");
    const reason = this.#whyUnable(scene, unit);
    // An order that the server holds through a stun must still be released.
    if (reason && given.command !== "release") return refuse(reason);
    if (given.command === "reload") return this.#sendReload(scene, unit, given.attack);
    const aim = aimOf(given);
    if (given.command === "release") return this.#sendRelease(scene, unit, aim ?? {});
    if (!aim || !hasAim(aim)) return refuse("invalid-target");
    if (this.#predicts) this.aims.predict(scene, unit, aim);
    return this.aims.send(scene, unit, aim);
  }

  /** The game sends the command itself, whatever the view makes of it. */
  predict(scene: Scene | undefined, given: ViewCommand, time: number): OrderStamp {
    const stamp = { key: this.#link.nextKey(), at: Math.floor(time) };
    const unit = scene && this.#predicts && this.#own.rules && this.#own.find(scene, given.unit);
    if (!unit || this.#whyUnable(scene, unit)) return stamp;
    const aim = given.command === "reload" ? undefined : aimOf(given);
    if (given.command === "reload") {
      if (this.#canReload(scene, unit, given.attack))
        this.#expectReload(scene, unit, given.attack, stamp.key);
    } else if (given.command === "release") {
      this.#expectRelease(scene, unit, aim ?? {}, stamp.key);
    } else if (aim && hasAim(aim)) {
      this.aims.predict(scene, unit, aim, stamp.key);
    }
    return stamp;
  }

  /** Call it just before an order leaves. */
  noteOrder(scene: Scene, order: ViewOrder): void {
    const unit = this.#own.find(scene, order.unit);
    const attack = unit && this.#own.rules?.attack(order.attack);
    if (!unit || !attack) return;
    if (hasAim(order)) this.aims.forget(unit);
    if (waitsForRelease(attack)) this.#sentOf(unit).unreleased.add(attack.name);
    if (attack.ammo && !this.#predicts) this.#sentOf(unit).unreloaded.add(attack.name);
  }

  /** Whether the unit has, or may be about to have, a charge or a channel that has not been released. */
  hasSwingToRelease(scene: Scene, unit: SceneUnit): boolean {
    const { swing } = unit.received;
    const { unreleased, released } = this.#sentOf(unit);
    return (
      unreleased.size > 0 ||
      (swing?.awaitsRelease(scene.latestServerTime) === true && swing.drawn.id !== released)
    );
  }

  /** The command with this key changed nothing. */
  refuse(unit: string, key: number): void {
    this.aims.refuse(key);
    this.#own.reloads.remove(key);
    this.#predictions.refuseRelease(unit, key);
  }

  async #sendRelease(scene: Scene, unit: SceneUnit, aim: AimOrder): Promise<StopResult> {
    if (!this.hasSwingToRelease(scene, unit)) return refuse("no-swing");
    const sent = this.#sentOf(unit);
    sent.unreleased.clear();
    sent.released = this.#predictions.latest(unit.drawn.id)?.id ?? unit.received.swing?.drawn.id;
    if (hasAim(aim)) this.aims.forget(unit);
    const key = this.#link.nextKey();
    if (this.#predicts) this.#expectRelease(scene, unit, aim, key);
    const result = await this.#request(scene, unit, RELEASE, key, aim);
    if (!result.ok) sent.released = undefined;
    return result;
  }

  #sendReload(scene: Scene, unit: SceneUnit, attack: string): Promise<StopResult> {
    if (!this.#own.attackOf(unit, attack)) return refuse("unknown-attack");
    const mayHaveFired = this.#sentOf(unit).unreloaded.delete(attack);
    if (!mayHaveFired && !this.#canReload(scene, unit, attack)) return refuse("no-reload");
    const key = this.#link.nextKey();
    this.#expectReload(scene, unit, attack, key);
    return this.#request(scene, unit, RELOAD, key, { attack });
  }

  async #request(
    scene: Scene,
    unit: SceneUnit,
    type: string,
    key: number,
    more: object,
  ): Promise<StopResult> {
    const { id } = unit.drawn;
    const payload = { unit: id, ...more, at: Math.floor(scene.time), key };
    const result = await this.#link.send<StopResult>({ type, payload, isPredicted: this.#predicts });
    if (!result.ok) this.refuse(id, key);
    return result;
  }

  /** There is no picture to judge it by, so the server decides. */
  #sendBlind({ command, ...payload }: ViewCommand): Promise<StopResult> {
    return this.#link.send({ type: { aim: AIM, release: RELEASE, reload: RELOAD }[command], payload });
  }

  #expectRelease(scene: Scene, unit: SceneUnit, aim: AimOrder, key: number): void {
    const prediction = this.#predictions.latest(unit.drawn.id);
    if (!prediction || prediction.isReleased || !waitsForRelease(prediction.attack)) return;
    const pending = this.#pending(scene, key);
    if (pending.arrivesAt >= lastOf(prediction.times.hitAt)!) return;
    if (hasAim(aim)) this.aims.predict(scene, unit, aim, undefined, true);
    prediction.release = pending;
    prediction.isReleased = true;
  }

  #canReload(scene: Scene, unit: SceneUnit, name: string): boolean {
    const { id } = unit.drawn;
    const attack = this.#own.attackOf(unit, name);
    if (!attack?.ammo || this.#own.reloads.of(id, name).length > 0) return false;
    const magazine = this.#own.expectedMagazine(id, attack, this.#predictions.unanswered(id))!;
    return startReload(attack.ammo, magazine, scene.time) !== undefined;
  }

  #expectReload(scene: Scene, { drawn: { id } }: SceneUnit, attack: string, key: number): void {
    this.#own.reloads.add({ ...this.#pending(scene, key), unit: id, attack, isDrawn: this.#predicts });
  }

  #pending(scene: Scene, key: number): PendingCommand {
    const arrivesAt = this.#predictions.arrivalTime(scene);
    return { key, at: Math.floor(scene.time), arrivesAt, deadline: deadlineOf(scene, arrivesAt) };
  }

  #whyUnable(scene: Scene, unit: SceneUnit): string | undefined {
    if (!isAlive(unit)) return "dead";
    return this.#own.rules!.stunnedUntil(unit) > this.#predictions.arrivalTime(scene) ? "stunned" : undefined;
  }

  #sentOf(unit: SceneUnit): Sent {
    const sent = this.#sent.get(unit) ?? { unreleased: new Set(), unreloaded: new Set() };
    this.#sent.set(unit, sent);
    return sent;
  }
}
