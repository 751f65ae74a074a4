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
  /** The server has said what came of it. */
  resolved = false;
  /** Its `impact` event fired before the server had said so. */
  predicted = false;
  /** With manual cues: the game has cued it for every target, or it has waited long enough. */
  cued = false;
  /** The units that it has been cued for one by one, as an arc can be. */
  #cuedFor: Set<string> | undefined;
  /** When it fell due on the local clock, which runs on even if combat time stops. */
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

  /** Ask only once it is due: the first call starts the wait of at most `maxHoldMs`. */
  awaitsCue({ drawing, clock, time, rate, isSkipping }: Scene, target?: string): boolean {
    if (!drawing.manualCues || isSkipping) return false;
    const overdueMs = (time - this.at) / rate;
    this.#dueSince ??= clock - overdueMs;
    this.cued ||= Math.max(clock - this.#dueSince, overdueMs) >= drawing.maxHoldMs;
    return !this.isCued(target);
  }
}

/** The impact of a hit that this client's own player has stopped is left out. */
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
