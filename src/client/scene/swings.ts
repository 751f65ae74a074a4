import type { CombatEvent, CombatEvents } from "../../protocol/events.ts";
import type { SwingSnapshot } from "../../protocol/snapshot.ts";
import type { HitTimes } from "../../shared/fighter/timing.ts";
import { isPredictedId } from "./live.ts";
import { AT_ONCE, type Change, type Entry, type LandedHit } from "./presentation-queue.ts";
import type { Scene } from "./scene.ts";
import { SceneSwing } from "./swing.ts";
import type { SceneUnit } from "./unit.ts";

/** The swings of a scene, and when their hits are seen to land. */
export class Swings {
  /** By id, the swings that have impacts. Each is kept until its outcomes have been shown. */
  readonly withImpacts = new Map<number, SceneSwing>();
  /** By id, the predicted swings that the server has not confirmed. */
  readonly #unconfirmed = new Map<number, SceneSwing>();
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Without an `event`, the swing is from a snapshot. */
  add(attacker: SceneUnit, snapshot: SwingSnapshot, dueAt: number, event?: CombatEvents["swing"]): void {
    const predicted = this.#unconfirmed.get(snapshot.id);
    this.#unconfirmed.delete(snapshot.id);
    predicted?.confirm(snapshot);
    const swing = (attacker.received.swing = predicted ?? new SceneSwing(attacker, snapshot));
    // A predicted swing has shown its start already, even if a reset has come between.
    swing.playsWholeWindup =
      event?.startAt !== undefined && this.#scene.live !== undefined && !isPredictedId(event.id);
    const show = () => {
      if (event && event.target !== event.unit) attacker.showFacing(event.angle, event.seq);
      swing.showStart(this.#scene);
    };
    swing.start = this.#scene.enqueue({ event, show }, dueAt, [attacker.gate]);
    attacker.swingStart = swing.start;
    if (swing.impacts.length > 0) this.withImpacts.set(snapshot.id, swing);
  }

  receiveSwing(attacker: SceneUnit, event: CombatEvents["swing"]): void {
    const snapshot = snapshotOfSwing(event);
    this.add(attacker, snapshot, snapshot.at, event);
  }

  /** Draws a swing from its event's `at`. If the server is to start it later, at `startAt`, its windup is stretched. */
  showPredicted(attacker: SceneUnit, event: CombatEvents["swing"], startAt: number): SceneSwing {
    const { id, at } = event;
    const swing = new SceneSwing(attacker, { ...snapshotOfSwing({ ...event, startAt }), at });
    swing.isPredicted = true;
    swing.retime(startAt, event);
    this.#unconfirmed.set(id, swing);
    if (swing.impacts.length > 0) this.withImpacts.set(id, swing);
    attacker.showSwing(swing);
    swing.draw(this.#scene);
    return swing;
  }

  /** Takes back a predicted swing that the server will not start. */
  takeBack({ attacker, drawn: { id } }: SceneSwing): void {
    this.#unconfirmed.delete(id);
    this.withImpacts.delete(id);
    attacker.showCancel(id);
    // If the predicted swing was to interrupt another, that one goes on.
    const { swing } = attacker.received;
    const isUnderWay = swing && !swing.start?.change && this.#scene.time < swing.busyUntil;
    if (isUnderWay && !attacker.swing) swing.showStart(this.#scene);
  }

  /** A cancel does not wait for its cause: the swing would go on to a hit frame that never happened. */
  receiveCancel(unit: SceneUnit, event: CombatEvents["cancel"]): void {
    const swing = latestSwing(unit, event.swing);
    if (swing && event.endAt !== undefined) {
      const hitAt = swing.unreleasedHitAt.filter((at) => at <= event.at);
      return this.#release(swing, { hitAt, endAt: event.endAt }, event.at, event);
    }
    const { at, startAt: cutAt = at } = event;
    swing?.cut(cutAt);
    for (const impact of this.withImpacts.get(event.swing)?.impacts ?? [])
      if (impact.at > cutAt) impact.resolved = true;
    this.#scene.enqueue({ event, show: () => unit.showCancel(event.swing) }, cutAt, [unit.swingStart]);
  }

  receiveAim(unit: SceneUnit, event: CombatEvents["aim"]): void {
    const swing = latestSwing(unit, event.swing);
    swing?.receiveAim(event);
    const show = () => {
      unit.showFacing(event.angle, event.seq);
      swing?.showAim(this.#scene, event);
    };
    this.#scene.enqueue({ event, show }, event.at, [unit.swingStart]);
  }

  receiveRelease(unit: SceneUnit, event: CombatEvents["release"]): void {
    const swing = latestSwing(unit, event.swing);
    const dueAt = event.startAt ?? event.at;
    if (swing) this.#release(swing, event, dueAt, event);
    else this.#scene.enqueue({ event }, dueAt);
  }

  /** Returns the swing that missed, if it is known. */
  receiveMiss(event: CombatEvents["miss"]): SceneSwing | undefined {
    const swing = this.withImpacts.get(event.swing!);
    const impact = swing?.impacts[event.hit!];
    if (impact) impact.resolved = true;
    return swing;
  }

  /**
   * Returns the entry that fires the hit's `impact`, or undefined if its swing is not known. A flushed hit
   * lands with its `cause`, the attacker's death or removal.
   */
  receiveHit(hit: LandedHit, cause: Entry | undefined): Entry | undefined {
    const swing = this.withImpacts.get(hit.swing!);
    const impact = swing?.impacts[hit.hit!];
    if (!swing || !impact) return undefined;
    impact.resolved = true;
    // The splash of a beam shares the impact of the hit that it spread from.
    if (hit.splash && cause) return cause;
    const target = this.#scene.units.get(hit.target);
    const isFlushed = hit.type !== "pending" && hit.flushed;
    const change: Change = {
      awaitsCue: () => !isFlushed && impact.awaitsCue(this.#scene, hit.target),
      show: () => swing.showImpact(this.#scene, impact, hit, target),
    };
    return this.#scene.enqueue(change, isFlushed ? AT_ONCE : hit.impactAt, [swing.start, cause]);
  }

  cue(id: number, target?: string): void {
    const impacts = this.withImpacts.get(id)?.impacts;
    impacts?.find((impact) => !impact.isCued(target))?.cue(target);
  }

  forgetBefore(time: number): void {
    for (const [id, swing] of this.withImpacts)
      if (swing.endAt < time && !this.#unconfirmed.has(id)) this.withImpacts.delete(id);
  }

  #release(swing: SceneSwing, times: HitTimes, dueAt: number, event: CombatEvent): void {
    swing.receiveRelease(times);
    this.#scene.enqueue({ event, show: () => swing.showRelease(this.#scene, times) }, dueAt, [swing.start]);
  }
}

function latestSwing({ received: { swing } }: SceneUnit, id: number | undefined): SceneSwing | undefined {
  return swing?.drawn.id === id ? swing : undefined;
}

function snapshotOfSwing(event: CombatEvents["swing"]): SwingSnapshot {
  const { id, attack, kind, startAt: at = event.at, angle, target = "", charge, channel, beam } = event;
  const hitMs = event.hitAt.map((time) => time - at);
  const durationMs = event.endAt - at;
  const grows = charge && { chargeFromMs: charge.fromAt - at, chargeFullMs: charge.fullAt - at };
  return { id, attack, kind, at, hitMs, durationMs, angle, target, channel, beam, ...grows };
}
