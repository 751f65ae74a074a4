import type { SwingSnapshot } from "../../protocol/snapshot.ts";
import { clamp, nearestOnDisc, type Point } from "../../shared/geometry.ts";
import type { Writable } from "../../shared/writable.ts";
import type { SwingView } from "../picture.ts";
import type { Entry, HpEvent } from "./changes.ts";
import { Impact, emitImpact } from "./impact.ts";
import type { Scene } from "./scene.ts";
import type { SceneUnit } from "./unit.ts";

/** What sets the kinds of swing apart on screen. A kind from a later release has no impacts of its own. */
const KINDS: Readonly<Record<SwingSnapshot["kind"], { readonly landsAtHitFrames: boolean }>> = {
  melee: { landsAtHitFrames: true },
  ranged: { landsAtHitFrames: false },
  cast: { landsAtHitFrames: true },
};

/** A combat time, and how far into its animation a swing is then. */
interface Pose {
  readonly time: number;
  readonly elapsedMs: number;
}

/** One swing of a scene. */
export class SceneSwing {
  /** The object in `unit.swing`. */
  readonly drawn: Writable<SwingView>;
  readonly attacker: SceneUnit;
  /** In combat time. Those of a predicted swing are estimates until the server has confirmed it. */
  startAt: number;
  hitAt: readonly number[];
  endAt: number;
  /** One for each hit frame, if its kind lands there. */
  readonly impacts: Impact[] = [];
  /** Shows its start. */
  start: Entry | undefined;
  /** It is the player's own, and was drawn before the server told of it. */
  isPredicted = false;
  /** If it is shown late, it is drawn from its start all the same, and faster. Any other is drawn from the middle. */
  catchesUp = false;

  readonly #landsAtHitFrames: boolean;
  /** When it was cancelled, or its attacker died. */
  #cutAt = Infinity;
  /** The pose from which it makes for its next hit frame. Undefined while it simply runs from `startAt`. */
  #from: Pose | undefined;
  #drawnAt = -Infinity;
  /** What the server's answer changes in `drawn`, in the next frame. */
  #correction: Partial<SwingView> | undefined;
  /** The frame in which it was seen to end. */
  #endFrame: number | undefined;

  constructor(attacker: SceneUnit, swing: SwingSnapshot) {
    const { id, attack, kind, at, hitMs, durationMs, angle } = swing;
    const target = swing.target || undefined;
    this.drawn = { id, attack, elapsedMs: 0, hitMs, durationMs, angle, target };
    this.attacker = attacker;
    this.startAt = at;
    this.hitAt = hitMs.map((ms) => at + ms);
    this.endAt = at + durationMs;
    this.#landsAtHitFrames = KINDS[kind]?.landsAtHitFrames ?? false;
    this.#placeImpacts(target);
  }

  get busyUntil(): number {
    return Math.min(this.endAt, this.#cutAt);
  }

  cut(at: number): void {
    this.#cutAt = Math.min(this.#cutAt, at);
  }

  /** Moves its hit frames and its end. The animation goes on from where it is, at the pace that meets them. */
  retime(startAt: number, hitAt: readonly number[], endAt: number): void {
    this.#from = {
      time: Math.max(this.#drawnAt, this.#from?.time ?? this.startAt),
      elapsedMs: this.drawn.elapsedMs,
    };
    this.startAt = startAt;
    this.hitAt = hitAt;
    this.endAt = endAt;
    this.#placeImpacts(this.drawn.target);
  }

  /** Takes the server's word for a swing that was predicted. */
  confirm({ at, hitMs, durationMs, angle, target }: SwingSnapshot): void {
    this.retime(
      at,
      hitMs.map((ms) => at + ms),
      at + durationMs,
    );
    this.#correction = { angle, target: target || undefined };
    this.#placeImpacts(target || undefined);
    if (hitMs.length === this.drawn.hitMs.length) return;
    // `stats` gave it another number of hit frames. The first keeps its place in the animation.
    const shift = this.drawn.hitMs[0]! - hitMs[0]!;
    this.#correction = {
      ...this.#correction,
      hitMs: hitMs.map((ms) => ms + shift),
      durationMs: durationMs + shift,
    };
  }

  showStart(scene: Scene): void {
    const { swing: current, drawn: attacker } = this.attacker;
    const isOvertaken = current?.isPredicted === true && current.startAt > this.startAt;
    if (!attacker.alive || isOvertaken || this.#endFrame !== undefined) return;
    const isLate = this.#drawnAt === -Infinity && scene.frame > 1 && scene.previousTime > this.startAt;
    if (this.catchesUp && isLate) this.#from = { time: scene.time, elapsedMs: 0 };
    this.attacker.showSwing(this);
    this.draw(scene);
  }

  draw(scene: Scene): void {
    if (this.#correction) Object.assign(this.drawn, this.#correction);
    this.#correction = undefined;
    this.#drawnAt = scene.time;
    this.drawn.elapsedMs = this.#elapsedAt(scene.time);
    if (scene.time < this.endAt && this.#endFrame === undefined) return;
    this.#endFrame ??= scene.frame;
    if (!scene.lingers(this.endAt, this.#endFrame)) this.attacker.showSwing(undefined);
  }

  /** Fires the `impact` of a hit, unless one that was predicted stands for it. */
  showImpact(scene: Scene, impact: Impact, hit: HpEvent, target: SceneUnit | undefined): void {
    if (impact.predicted && (impact.target ?? hit.target) === hit.target) return;
    emitImpact(scene, hit, hit.impactAt, this.impactPoint(target), hit.target, hit.flushed);
  }

  /** On the target's edge, facing the attacker; or on the attacker's own edge, if the target is not known. */
  impactPoint(target: SceneUnit | undefined): Point {
    if (target) return nearestOnDisc(target.drawn, target.drawn.radius, this.attacker.drawn);
    const { x, y, radius } = this.attacker.drawn;
    const { angle } = this.drawn;
    return { x: x + Math.cos(angle) * radius, y: y + Math.sin(angle) * radius };
  }

  /** The animation reaches each hit frame, and its end, at that one's combat time, and runs evenly in between. */
  #elapsedAt(time: number): number {
    const { hitMs, durationMs } = this.drawn;
    let from = this.#from;
    if (!from) return clamp(time - this.startAt, 0, durationMs);
    for (let i = 0; i <= hitMs.length; i++) {
      const to = { time: this.hitAt[i] ?? this.endAt, elapsedMs: hitMs[i] ?? durationMs };
      if (to.elapsedMs < from.elapsedMs) continue;
      if (time < to.time) {
        const share = time > from.time ? (time - from.time) / (to.time - from.time) : 0;
        return from.elapsedMs + (to.elapsedMs - from.elapsedMs) * share;
      }
      from = to;
    }
    return from.elapsedMs;
  }

  #placeImpacts(target: string | undefined): void {
    if (!this.#landsAtHitFrames) return;
    this.impacts.length = Math.min(this.impacts.length, this.hitAt.length);
    for (const [i, at] of this.hitAt.entries())
      Object.assign((this.impacts[i] ??= new Impact(at)), { at, target });
  }
}
