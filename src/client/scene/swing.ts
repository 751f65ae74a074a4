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
};

/** One swing of a scene. */
export class SceneSwing {
  /** The object in `unit.swing`. Its `id` is the one that the game sees. */
  readonly drawn: Writable<SwingView>;
  /** The id that the server's events give it. */
  readonly serverId: number;
  readonly attacker: SceneUnit;
  /** In combat time. It may be shown later than it started, and is then drawn from the middle. */
  readonly startAt: number;
  readonly endAt: number;
  /** One for each hit frame, if its kind lands there. */
  readonly impacts: readonly Impact[];
  /** Shows its start. */
  start: Entry | undefined;
  /** The frame in which it was seen to end. */
  #endFrame: number | undefined;

  constructor(attacker: SceneUnit, swing: SwingSnapshot) {
    const { id, attack, kind, at, hitMs, durationMs, angle } = swing;
    const target = swing.target || undefined;
    this.drawn = { id, attack, elapsedMs: 0, hitMs, durationMs, angle, target };
    this.serverId = id;
    this.attacker = attacker;
    this.startAt = at;
    this.endAt = at + durationMs;
    this.impacts = KINDS[kind]?.landsAtHitFrames ? hitMs.map((ms) => new Impact(at + ms, target)) : [];
  }

  showStart(scene: Scene): void {
    if (!this.attacker.drawn.alive) return;
    this.attacker.showSwing(this);
    this.draw(scene);
  }

  draw(scene: Scene): void {
    this.drawn.elapsedMs = clamp(scene.time - this.startAt, 0, this.drawn.durationMs);
    if (scene.time < this.endAt) return;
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
}
