import type {
  CancelEvent,
  Cause,
  DamageEvent,
  HealEvent,
  MissEvent,
  SwingEvent,
} from "../../protocol/events.ts";
import { nearestOnDisc, type Point } from "../../shared/geometry.ts";
import type { SwingSnapshot } from "../../protocol/snapshot.ts";
import { Impact, emitImpact } from "./impact.ts";
import type { SceneUnit } from "./unit.ts";
import { ALONG, type Entry } from "./presentation-queue.ts";
import type { Scene } from "./scene.ts";

/** A melee swing, kept until its outcomes have been shown. */
interface Melee {
  readonly swing: SwingSnapshot;
  readonly attacker: SceneUnit;
  /** Shows its start. */
  readonly start: Entry;
  /** One for each hit frame. */
  readonly blows: readonly Impact[];
}

/** Draws swings, and decides when melee hits are seen to land. */
export class Swings {
  readonly #scene: Scene;
  readonly #melee = new Map<number, Melee>();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  receiveSwing(attacker: SceneUnit, event: SwingEvent): void {
    const hitMs = event.hitAt.map((time) => time - event.at);
    this.add(attacker, { target: "", ...event, hitMs, durationMs: event.endAt - event.at }, event);
  }

  /** Without its `event`, the swing is from a snapshot, and is drawn at once. */
  add(attacker: SceneUnit, swing: SwingSnapshot, event?: SwingEvent): void {
    const scene = this.#scene;
    const { id, attack, at, hitMs, durationMs, angle } = swing;
    const target = swing.target || undefined;
    const start = scene.queue.add(event ? at : ALONG, [attacker.gate], () => {
      if (attacker.drawn.alive) {
        attacker.drawn.swing = { id, attack, elapsedMs: 0, hitMs, durationMs, angle, target };
        attacker.swingAt = at;
        attacker.swingEndFrame = undefined;
        scene.sceneUnits.drawSwing(attacker);
      }
      if (event) scene.emit(event);
    });
    attacker.swingStart = start;
    if (swing.kind === "melee")
      this.#melee.set(id, { swing, attacker, start, blows: hitMs.map((ms) => new Impact(at + ms, target)) });
  }

  receiveCancel(attacker: SceneUnit, event: CancelEvent): void {
    for (const blow of this.#melee.get(event.swing)?.blows ?? []) blow.known ||= blow.at > event.at;
    this.#scene.queue.add(event.at, [attacker.swingStart], () => {
      if (attacker.drawn.swing?.id === event.swing) attacker.drawn.swing = undefined;
      this.#scene.emit(event);
    });
  }

  /** Returns the entry that the outcome waits for. */
  receiveMiss(event: MissEvent): Entry | undefined {
    const melee = this.#melee.get(event.swing!);
    const blow = melee?.blows[event.hit!];
    if (blow) blow.known = true;
    return melee?.start;
  }

  /** Returns the entry that fires the hit's `impact`, or undefined if its swing is not known. */
  receiveHit(event: DamageEvent | HealEvent): Entry | undefined {
    const scene = this.#scene;
    const melee = this.#melee.get(event.swing!);
    const blow = melee?.blows[event.hit!];
    if (!melee || !blow) return undefined;
    const flushed = event.flushed === true;
    const target = scene.sceneUnits.get(event.target);
    // An impact that was foreseen stands for this one.
    const isShown = blow.predicted && (blow.target ?? event.target) === event.target;
    blow.known = true;
    return scene.queue.add(
      flushed ? ALONG : event.impactAt,
      [melee.start, flushed ? melee.attacker.fall : undefined],
      () => {
        if (!isShown)
          emitImpact(scene, event, event.impactAt, impactPoint(melee, target), event.target, flushed);
      },
      () => flushed || blow.isReleased(scene, event.target),
    );
  }

  cue(id: number, target?: string): void {
    const blows = this.#melee.get(id)?.blows;
    blows?.find((blow) => !blow.isCued(target))?.cue(target);
  }

  /** Fires the impacts whose hit frames are drawn before the server has been heard on them. */
  foresee(): void {
    const scene = this.#scene;
    if (scene.time <= scene.latestServerTime) return;
    for (const melee of this.#melee.values()) {
      const { swing, attacker } = melee;
      if (attacker.drawn.swing?.id !== swing.id) continue;
      melee.blows.forEach((blow, hit) => {
        const isLate =
          !blow.known && !blow.predicted && blow.at > scene.latestServerTime && blow.at <= scene.time;
        const target = scene.sceneUnits.get(blow.target);
        if (!isLate || target?.drawn.alive === false || !blow.isReleased(scene)) return;
        blow.predicted = true;
        const cause: Cause = { source: attacker.drawn.id, attack: swing.attack, swing: swing.id, hit };
        emitImpact(scene, cause, blow.at, impactPoint(melee, target), blow.target);
      });
    }
  }

  forgetBefore(time: number): void {
    for (const [id, { swing }] of this.#melee) if (swing.at + swing.durationMs < time) this.#melee.delete(id);
  }
}

/** On the target's edge, facing the attacker; or on the attacker's own edge, if the target is not known. */
function impactPoint({ attacker, swing }: Melee, target: SceneUnit | undefined): Point {
  const { x, y, radius } = attacker.drawn;
  if (target) return nearestOnDisc(target.drawn, target.drawn.radius, attacker.drawn);
  return { x: x + Math.cos(swing.angle) * radius, y: y + Math.sin(swing.angle) * radius };
}
