import type { SwingSnapshot } from "../../protocol/snapshot.ts";
import { lastOf } from "../../shared/arrays.ts";
import { chargeAt, type HitTimes } from "../../shared/fighter/timing.ts";
import { along, angleTo, distance, nearestOnDisc, type Point } from "../../shared/geometry.ts";
import type { Writable } from "../../shared/writable.ts";
import { Animation, type Times } from "./animation.ts";
import { emitImpact, Impact } from "./impact.ts";
import type { SwingView } from "./picture.ts";
import type { Entry, LandedHit } from "./presentation-queue.ts";
import type { Scene } from "./scene.ts";
import type { SceneUnit } from "./unit.ts";

/** What sets the kinds of swing apart on screen. A kind from a later release has no impacts of its own. */
const KINDS: Readonly<Record<SwingSnapshot["kind"], { landsAtHitFrames: boolean; isBlow: boolean }>> = {
  melee: { landsAtHitFrames: true, isBlow: true },
  ranged: { landsAtHitFrames: false, isBlow: false },
  cast: { landsAtHitFrames: true, isBlow: false },
};

/** Where a swing is drawn to point. */
interface Heading {
  readonly angle: number;
  readonly target?: string;
}

/** One swing of a scene. `receive…` runs on receipt, and `show…` in a frame. */
export class SceneSwing {
  /** The object in `unit.swing`. */
  readonly drawn: Writable<SwingView>;
  readonly attacker: SceneUnit;
  /** The swing's combat times. For a predicted swing they are estimates until the server has confirmed it. */
  startAt: number;
  hitAt: readonly number[];
  endAt: number;
  /** The hit frames as they would be without a release. */
  unreleasedHitAt: readonly number[];
  /** Whether the server has released the charge or the channel. */
  isReleased: boolean;
  /** One impact for each hit frame. Empty for a swing that launches projectiles instead. */
  readonly impacts: Impact[] = [];
  /** The entry that shows the start. */
  start: Entry | undefined;
  /** Whether this is the player's own swing, drawn before the server reported it. */
  isPredicted = false;
  /** If true, a swing that is shown late is drawn from its start, and faster. If false, it is drawn from the middle. */
  playsWholeWindup = false;
  /**
   * Whether the player has stopped the swing in time. It is then no longer drawn, although the server has yet to cancel
   * it.
   */
  isStopped = false;
  /** The player's latest aim. It is drawn in place of the server's, which is a lead behind. */
  predictedHeading: Heading | undefined;

  readonly #animation: Animation;
  readonly #landsAtHitFrames: boolean;
  readonly #isBlow: boolean;
  #heading: Heading;
  /** The target as last received, which is ahead of what is drawn. */
  #target: string | undefined;
  /** For a beam: its full length, and its length at the latest hit frame whose end point is known. */
  readonly #beamLength: number | undefined;
  #beamEnd: { readonly at: number; readonly length: number } | undefined;
  /** When the swing was cancelled, or its attacker died. */
  #cutAt = Infinity;
  /** What the server's answer changes in `drawn`, in the next frame. */
  #correction: Partial<SwingView> | undefined;
  /** The frames in which the last hit frame and the end were shown. */
  #lastHitFrame: number | undefined;
  #endFrame: number | undefined;

  constructor(attacker: SceneUnit, swing: SwingSnapshot) {
    const { id, attack, kind, at, hitMs, durationMs, angle, beam, released = false } = swing;
    const target = (this.#target = swing.target || undefined);
    const times = timesOf(swing);
    this.drawn = { id, attack, elapsedMs: 0, hitMs, durationMs, angle, target };
    if (swing.channel) this.drawn.channel = true;
    if (released) this.drawn.released = true;
    this.attacker = attacker;
    this.startAt = at;
    this.hitAt = this.unreleasedHitAt = times.hitAt;
    this.endAt = times.endAt;
    this.isReleased = released;
    this.#animation = new Animation(this.drawn, at, times);
    this.#heading = { angle, target };
    this.#beamLength = beam;
    this.#landsAtHitFrames = beam !== undefined || (KINDS[kind]?.landsAtHitFrames ?? false);
    this.#isBlow = KINDS[kind]?.isBlow ?? false;
    this.#placeImpacts();
  }

  get busyUntil(): number {
    return Math.min(this.endAt, this.#cutAt);
  }

  /** Whether a view can tell where a hit frame lands before its outcome comes. A beam may meet anyone on its way. */
  get isForeseeable(): boolean {
    return this.#isBlow || (this.#target !== undefined && this.#beamLength === undefined);
  }

  cut(at: number): void {
    this.#cutAt = Math.min(this.#cutAt, at);
  }

  /** Moves the hit frames and the end. The animation goes on from its current pose, at the pace that meets them. */
  retime(startAt: number, times: Times): void {
    this.#animation.retime(times);
    this.startAt = startAt;
    this.#setTimes(times);
  }

  /** Replaces the predicted times and aim with the server's. */
  confirm(swing: SwingSnapshot): void {
    const { at, hitMs, durationMs, angle } = swing;
    const times = timesOf(swing);
    this.#target = swing.target || undefined;
    this.#heading = { angle, target: this.#target };
    this.unreleasedHitAt = times.hitAt;
    // A predicted release has already moved the times, and stays in charge of them.
    if (this.drawn.released) return this.retime(at, { ...this.#animation.times, charge: times.charge });
    this.retime(at, times);
    if (hitMs.length === this.drawn.hitMs.length) return;
    // The `stats` hook changed the number of hit frames. The first one keeps its place in the animation.
    const shift = this.drawn.hitMs[0]! - hitMs[0]!;
    this.#correction = { hitMs: hitMs.map((ms) => ms + shift), durationMs: durationMs + shift };
  }

  receiveAim({ target }: Heading): void {
    this.#target = target;
    this.#placeImpacts();
  }

  receiveRelease(times: HitTimes): void {
    this.isReleased = true;
    this.#setTimes(times);
  }

  showStart(scene: Scene): void {
    const { swing: current, drawn: attacker } = this.attacker;
    const isOvertaken = current?.isPredicted === true && current.startAt > this.startAt;
    if (!attacker.alive || isOvertaken || this.isStopped || this.#endFrame !== undefined) return;
    const isLate = !this.#animation.hasBegun && scene.frame > 1 && scene.previousTime > this.startAt;
    if (this.playsWholeWindup && isLate) this.#animation.beginAt(scene.time);
    this.attacker.showSwing(this);
    this.draw(scene);
  }

  showAim(scene: Scene, heading: Heading): void {
    this.#heading = heading;
    this.redraw(scene);
  }

  showRelease(scene: Scene, times: HitTimes): void {
    this.drawn.released = true;
    this.#animation.resize(times, scene, scene.live !== undefined);
    this.redraw(scene);
  }

  /** Draws a release that the server has not told of; or, with `isReleased` false, takes one back. */
  showPredictedRelease(scene: Scene, times: Times, isReleased: boolean): void {
    if (isReleased) this.drawn.released = true;
    else delete this.drawn.released;
    this.#setTimes(times);
    this.#animation.resize(times, scene, true);
    this.redraw(scene);
  }

  /** A hit frame at `time` has reached `point`. Only a beam is changed by that. */
  showBeamEnd(scene: Scene, point: Point | undefined, time: number): void {
    // The outcome of a pending hit frame may come after that of a later one.
    if (this.#beamLength === undefined || !point || time < (this.#beamEnd?.at ?? time)) return;
    this.#beamEnd = { at: time, length: distance(this.attacker.seenAt(time), point) };
    this.redraw(scene);
  }

  /** Fires the `impact` of a hit, unless one that was predicted stands for it. */
  showImpact(scene: Scene, impact: Impact, hit: LandedHit, target: SceneUnit | undefined): void {
    this.showBeamEnd(scene, hit.point, hit.impactAt);
    if (impact.predicted && (impact.target ?? hit.target) === hit.target) return;
    emitImpact(scene, hit, hit.impactAt, hit.point ?? this.impactPoint(target), hit.target);
  }

  /** Draws the swing again, for a change that came after this frame's units were drawn. */
  redraw(scene: Scene): void {
    if (this.attacker.swing === this) this.draw(scene);
  }

  draw(scene: Scene): void {
    const { drawn } = this;
    const { time } = scene;
    if (this.#correction) Object.assign(drawn, this.#correction);
    this.#correction = undefined;
    this.#animation.draw(scene);
    const { hitAt, endAt, charge } = this.#animation.times;
    const { angle, target } = this.predictedHeading ?? this.#heading;
    drawn.angle = angle;
    drawn.target = target;
    if (charge) drawn.charge = chargeAt(charge, Math.min(time, hitAt[0]!));
    if (this.#beamLength !== undefined) this.#drawBeam(scene, hitAt);
    if (time < endAt && this.#endFrame === undefined) return;
    this.#endFrame ??= scene.frame;
    if (!scene.lingers(endAt, this.#endFrame)) this.attacker.showSwing(undefined);
  }

  /**
   * Where a blow is seen to land: on the target's edge, facing the attacker, or on the attacker's own edge if the
   * target is not known.
   */
  impactPoint(target: SceneUnit | undefined): Point {
    const attacker = this.attacker.drawn;
    if (target) return nearestOnDisc(target.drawn, target.drawn.radius, attacker);
    return along(attacker, this.drawn.angle, attacker.radius);
  }

  #drawBeam(scene: Scene, hitAt: readonly number[]): void {
    const { drawn } = this;
    const lastAt = lastOf(hitAt) ?? Infinity;
    this.#lastHitFrame = scene.time < lastAt ? undefined : (this.#lastHitFrame ?? scene.frame);
    const isOver = this.#lastHitFrame !== undefined && !scene.lingers(lastAt, this.#lastHitFrame);
    drawn.beam = scene.time >= (hitAt[0] ?? Infinity) && !isOver ? this.#lengthOfBeam(scene, hitAt) : 0;
    const target = scene.stage.units.get(drawn.target!);
    // It stays on a target that has died, or it would jump back to the angle that it started with.
    if (target) drawn.angle = angleTo(this.attacker.drawn, target);
  }

  /** Under fog a hit frame may have no end point, because that is out of sight. The beam then has its full length. */
  #lengthOfBeam({ time, latestServerTime, drawing }: Scene, hitAt: readonly number[]): number | undefined {
    const end = this.#beamEnd;
    if (!end) return this.#beamLength;
    const knownUntil = Math.min(time, latestServerTime);
    const isOutdated = !drawing.manualCues && hitAt.some((at) => at > end.at && at <= knownUntil);
    return isOutdated ? this.#beamLength : end.length;
  }

  #setTimes({ hitAt, endAt }: HitTimes): void {
    this.hitAt = hitAt;
    this.endAt = endAt;
    this.#placeImpacts();
  }

  #placeImpacts(): void {
    if (!this.#landsAtHitFrames) return;
    this.impacts.length = Math.min(this.impacts.length, this.hitAt.length);
    for (const [i, at] of this.hitAt.entries())
      Object.assign((this.impacts[i] ??= new Impact(at)), { at, target: this.#target });
  }
}

function timesOf({ at, hitMs, durationMs, chargeFromMs, chargeFullMs }: SwingSnapshot): Times {
  return {
    hitAt: hitMs.map((ms) => at + ms),
    endAt: at + durationMs,
    charge:
      chargeFromMs === undefined ? undefined : { fromAt: at + chargeFromMs, fullAt: at + chargeFullMs! },
  };
}
