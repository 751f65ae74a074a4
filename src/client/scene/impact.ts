import { addCause } from "../../protocol/cause.ts";
import type { Point } from "../../shared/geometry.ts";
import type { Writable } from "../../shared/writable.ts";
import { hitsOn, isBlocked, isStopped, type ShownHit } from "./pending-hits.ts";
import type { ImpactEvent } from "./picture.ts";
import type { Scene } from "./scene.ts";

/** A moment at which something is seen to land: a hit frame, a projectile's contact, or its splash. */
export class Impact {
  /** In combat time. */
  at: number;
  target: string | undefined;
  /** Whether the server has reported the outcome. */
  resolved = false;
  /** Whether the `impact` event fired before the server had reported the outcome. */
  predicted = false;
  /** With manual cues: whether the game has cued the impact for every target, or the wait for a cue has run out. */
  cued = false;
  /** The units for which the impact has been cued one by one, as the hits of an arc can be. */
  #cuedFor: Set<string> | undefined;
  /** When the impact fell due. This is on the local clock, which runs on even if combat time stops. */
  #dueSince: number | undefined;

  constructor(at: number, target?: string) {
    this.at = at;
    this.target = target;
  }

  cue(target?: string): void {
    if (target === undefined || target === this.target) this.cued = true;
    else (this.#cuedFor ??= new Set()).add(target);
  }

  isCued(target?: string): boolean {
    return this.cued || (target !== undefined && this.#cuedFor?.has(target) === true);
  }

  /** Call this only once the impact is due, because the first call starts the wait of at most `maxHoldMs`. */
  awaitsCue({ drawing, clock, time, rate, isSkipping }: Scene, target?: string): boolean {
    if (!drawing.manualCues || isSkipping) return false;
    const overdueMs = (time - this.at) / rate;
    this.#dueSince ??= clock - overdueMs;
    this.cued ||= Math.max(clock - this.#dueSince, overdueMs) >= drawing.maxHoldMs;
    return !this.isCued(target);
  }
}

/** Fires an `impact` event, unless this client's own player has stopped the hit. */
export function emitImpact(scene: Scene, hit: ShownHit, at: number, { x, y }: Point, target?: string): void {
  const unit = scene.units.get(target);
  if (unit && isStopped(scene, hit, at, unit))
    return isBlocked(hit) ? undefined : hitsOn(unit).noteSkipped(hit);
  const event: Writable<ImpactEvent> = { type: "impact", at, x, y, flushed: hit.flushed ?? false };
  addCause(event, hit);
  if (target !== undefined) event.target = target;
  if (target !== undefined && hit.type === "pending") event.pending = true;
  scene.emit(event);
}
