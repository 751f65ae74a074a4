import type { CombatEvent, CombatEvents } from "../../protocol/events.ts";
import type { RefusalNotice } from "../../protocol/notices.ts";
import type { Snapshot } from "../../protocol/snapshot.ts";
import { lastWhere } from "../../shared/arrays.ts";
import { readyTime } from "../../shared/order-checks.ts";
import { Trajectory } from "../../shared/trajectory.ts";
import type { Scene } from "../scene/scene.ts";
import { aimOf, mayBeAccepted } from "./aim.ts";
import { Dashes } from "./dashes.ts";
import { drawAim, drawHitFrames, drawStart, takeBack, takeBackRelease, takeBackUnlaunched } from "./draw.ts";
import { PredictedIds } from "./ids.ts";
import { Lead } from "./lead.ts";
import type { OwnUnits } from "./own-units.ts";
import type { Prediction } from "./prediction.ts";
import { RefusalRuns, TOO_EARLY } from "./refusals.ts";

const NONE: readonly Prediction[] = [];

/** The predictions of one view. It matches each with the server's answer, and draws it in the meantime. */
export class Predictions {
  readonly ids = new PredictedIds();
  readonly lead = new Lead();
  readonly refusals = new RefusalRuns();
  readonly #own: OwnUnits;
  readonly #dashes = new Dashes();
  /** By unit, oldest first. */
  readonly #byUnit = new Map<string, Set<Prediction>>();
  /** As of the last frame. */
  #rate = 1;
  #clock = 0;

  constructor(own: OwnUnits) {
    this.#own = own;
  }

  add(prediction: Prediction): void {
    this.#byUnit.set(prediction.unit, (this.#byUnit.get(prediction.unit) ?? new Set()).add(prediction));
  }

  unanswered(unit: string): readonly Prediction[] {
    const all = this.#byUnit.get(unit);
    return all ? Array.from(all).filter(({ isUnanswered }) => isUnanswered) : NONE;
  }

  /** The newest of a unit that is not known to be refused or cut short. */
  latest(unit: string): Prediction | undefined {
    const prediction = lastWhere(
      Array.from(this.#byUnit.get(unit) ?? NONE),
      ({ refusal }) => refusal === undefined,
    );
    const swing = prediction?.swing;
    return swing && swing.busyUntil < swing.endAt ? undefined : prediction;
  }

  /** The combat time at which the server is expected to get what is sent now. */
  arrivalTime(scene: Scene): number {
    return Math.max(scene.time + this.lead.usual(scene), scene.latestServerTime);
  }

  /** Returns the event with the view's ids. */
  receiveEvent(event: CombatEvent): CombatEvent {
    if (event.type === "swing") this.#receiveSwing(event);
    else if (event.type === "launch") this.#receiveLaunch(event);
    else if (event.type === "death") this.#receiveExit(event.unit, "dead");
    else if (event.type === "remove") this.#receiveExit(event.unit, "removed");
    const translated = this.ids.translate(event);
    if (translated.type === "push") this.#dashes.receivePush(translated);
    else if (translated.type === "release" || translated.type === "cancel") this.#receiveRelease(translated);
    else if (translated.type === "aim") this.#receiveAim(translated);
    return translated;
  }

  receiveRefusal({ unit, key, reason, at }: RefusalNotice): void {
    const prediction = this.#withKey(unit, key);
    const givenAt = prediction?.keys.get(key);
    this.refusals.add(unit, prediction?.attack.name, reason, this.#clock);
    // These are given on receipt, and others perhaps after the order was held.
    if (givenAt !== undefined && (reason === "cooldown" || reason === "busy"))
      this.lead.add(at - givenAt, this.#rate);
    this.refuse(unit, key, reason);
  }

  /** The order with this key starts no swing. Its prediction ends in the next frame, unless another order may. */
  refuse(unit: string, key: number, reason: string): void {
    const prediction = this.#withKey(unit, key);
    if (!prediction) return;
    prediction.keys.delete(key);
    if (prediction.keys.size > 0) return;
    const unanswered = this.unanswered(unit);
    const next = unanswered[unanswered.indexOf(prediction) + 1];
    if (
      TOO_EARLY.has(reason) &&
      prediction.swing &&
      next?.attack.name === prediction.attack.name &&
      !next.swing
    ) {
      for (const [nextKey, givenAt] of next.keys) prediction.keys.set(nextKey, givenAt);
      this.#remove(next);
    } else {
      prediction.refusal = reason;
    }
  }

  /** The release with this key changed nothing. It is taken back in the next frame. */
  refuseRelease(unit: string, key: number): void {
    for (const prediction of this.#byUnit.get(unit) ?? NONE)
      if (prediction.release?.key === key)
        prediction.release = { ...prediction.release, deadline: -Infinity };
  }

  /**
   * A reset shows the true state, so nothing more is drawn of any prediction. Those that were drawn keep their ids, in
   * the snapshot that this returns and in later events.
   */
  receiveSnapshot(snapshot: Snapshot): Snapshot {
    for (const { id, swing } of snapshot.units) {
      if (!swing || this.ids.toView(swing.id) !== swing.id) continue;
      const match = this.unanswered(id).find((prediction) => prediction.overlaps(swing.attack, swing.at));
      if (match?.id !== undefined) this.ids.link(match.id, swing.id);
      if (match) this.#remove(match);
    }
    for (const prediction of this.#all()) prediction.swing = undefined;
    this.#dashes.clear();
    return this.ids.translateSnapshot(snapshot);
  }

  /** Call it before units are drawn. It brings the times of unanswered orders up to date. */
  estimate(scene: Scene): void {
    this.#rate = scene.rate;
    this.#clock = scene.clock;
    for (const id of this.#byUnit.keys()) {
      const unit = scene.units.get(id);
      if (!unit) continue;
      const earlier: Prediction[] = [];
      for (const prediction of this.unanswered(id)) {
        const { attack, interrupt, arrivesAt, key } = prediction.order;
        const readiness = this.#own.readiness(unit, attack, earlier, interrupt ? arrivesAt : Infinity, key);
        const times = prediction.estimate(readyTime(readiness), scene.time, scene.latestServerTime);
        prediction.swing?.retime(prediction.startAt, times);
        earlier.push(prediction);
      }
    }
    for (const prediction of this.#all()) if (prediction.release) this.#estimateRelease(scene, prediction);
    this.#dashes.update(scene, this.#own.stateTime);
  }

  #estimateRelease(scene: Scene, prediction: Prediction): void {
    if (scene.clock > prediction.release!.deadline) return takeBackRelease(scene, prediction);
    const times = prediction.estimateRelease(scene.time, scene.latestServerTime);
    prediction.swing?.showPredictedRelease(scene, times, true);
  }

  /** Call it once a frame, after the server's changes have been shown. */
  draw(scene: Scene): void {
    for (const prediction of this.#all()) {
      if (prediction.isUnanswered && scene.clock > prediction.deadline) prediction.refusal = "unconfirmed";
      if (prediction.refusal !== undefined) {
        this.#remove(prediction);
        takeBack(scene, prediction, prediction.refusal);
        continue;
      }
      if (prediction.id === undefined && prediction.drawAt <= scene.time) this.#start(scene, prediction);
      drawAim(scene, prediction);
      drawHitFrames(scene, prediction, this.ids);
      takeBackUnlaunched(scene, prediction);
      const { confirmedAt, times } = prediction;
      const settledAt = Math.min(scene.time, scene.latestServerTime);
      if (confirmedAt !== undefined && !prediction.release && settledAt > Math.max(times.endAt, confirmedAt))
        this.#remove(prediction);
    }
  }

  #start(scene: Scene, prediction: Prediction): void {
    const unit = scene.units.get(prediction.unit);
    // One that had to wait is judged by the picture of now.
    const hasWaited = prediction.drawAt > prediction.order.at;
    const { attack, aim } = prediction;
    if (!unit?.drawn.alive || (hasWaited && !mayBeAccepted(scene, this.#own, unit, attack, aim)))
      return this.#remove(prediction);
    drawStart(scene, unit, prediction, this.ids);
    // What a game's own physics makes of a push is the game's to predict.
    if (!attack.dash || this.#own.rules!.pushes === "game") return;
    this.#dashes.add(unit, prediction, prediction.swing!.drawn.angle, scene.units.get(aim.target));
    this.#dashes.update(scene, this.#own.stateTime);
    unit.showPath(unit.path, scene);
  }

  #receiveSwing(event: CombatEvents["swing"]): void {
    const { unit, key, attack, at, startAt = at, hitAt, endAt } = event;
    this.refusals.end(unit, attack);
    const keyed = this.#withKey(unit, key);
    // An order that was held starts when its unit is ready, which tells nothing of when it arrived.
    if (keyed && at > keyed.readyAt) this.lead.add(at - keyed.keys.get(key!)!, this.#rate);
    const prediction =
      keyed?.attack.name === attack
        ? keyed
        : this.unanswered(unit).find((other) => other.overlaps(attack, startAt));
    if (!prediction) return;
    // The answer came before there was anything to draw, so it is a swing like any other.
    if (prediction.id === undefined) return this.#remove(prediction);

    this.ids.link(prediction.id, event.id);
    this.ids.keep(prediction.id, endAt);
    prediction.confirmedAt = at;
    prediction.startAt = startAt;
    prediction.unreleased = { ...prediction.times, hitAt: [...hitAt], endAt, charge: event.charge };
    if (!prediction.release) prediction.times = prediction.unreleased;
    if (!prediction.isTurned) prediction.aim = aimOf(event)!;
  }

  /** A release is matched by its swing, since the game may release one too. */
  #receiveRelease(event: CombatEvents["release" | "cancel"]): void {
    const { at, endAt } = event;
    const prediction = this.#withId(event.unit, event.swing);
    if (!prediction || endAt === undefined) return;
    const hitAt = "hitAt" in event ? event.hitAt : prediction.unreleased.hitAt.filter((time) => time <= at);
    prediction.times = { ...prediction.unreleased, hitAt, endAt };
    prediction.release = undefined;
    prediction.isReleased = true;
    prediction.confirmedAt = at;
  }

  /** One with no key is the game's own, unless it came with the player's release. */
  #receiveAim(event: CombatEvents["aim"]): void {
    const prediction = this.#withId(event.unit, event.swing);
    if (!prediction) return;
    if (event.key === undefined && !prediction.release) prediction.isTurned = false;
    if (!prediction.isTurned) prediction.aim = aimOf(event)!;
  }

  /** An order that has no answer yet came after the unit's end. If it starts a swing in a new life, that is another. */
  #receiveExit(unit: string, reason: string): void {
    for (const prediction of this.unanswered(unit)) prediction.refusal = reason;
    this.refusals.end(unit);
  }

  #receiveLaunch(event: CombatEvents["launch"]): void {
    const swingId = this.ids.toView(event.swing);
    if (swingId === event.swing) return;
    const { at, spentAt } = new Trajectory(event);
    this.ids.keep(swingId, spentAt);
    const prediction = this.#withId(event.source, swingId);
    if (!prediction || event.jump) return;

    const { launched, shots, times, attack } = prediction;
    // Hit frames may share a ms. Their fans are launched one after the other.
    const isFull = (hit: number) => (launched[hit] ?? 0) >= (attack.projectile?.count ?? 1);
    const hit = times.hitAt.findIndex((time, i) => time === at && !isFull(i));
    if (hit < 0) return;
    const index = launched[hit] ?? 0;
    launched[hit] = index + 1;
    for (const shot of shots) {
      if (shot.hit !== hit || shot.index !== index) continue;
      shots.delete(shot);
      this.ids.link(shot.projectile.drawn.id, event.id);
      this.ids.keep(shot.projectile.drawn.id, spentAt);
    }
  }

  #withKey(unit: string, key: number | undefined): Prediction | undefined {
    return key === undefined ? undefined : this.unanswered(unit).find(({ keys }) => keys.has(key));
  }

  #withId(unit: string, id: number | undefined): Prediction | undefined {
    const all = id === undefined ? undefined : this.#byUnit.get(unit);
    return all && Array.from(all).find((prediction) => prediction.id === id);
  }

  *#all(): Iterable<Prediction> {
    for (const predictions of this.#byUnit.values()) yield* predictions;
  }

  #remove(prediction: Prediction): void {
    const predictions = this.#byUnit.get(prediction.unit);
    predictions?.delete(prediction);
    if (predictions?.size === 0) this.#byUnit.delete(prediction.unit);
  }
}
