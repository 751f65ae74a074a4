import { CAUSE } from "../../protocol/event-shapes.ts";
import type { Cause } from "../../protocol/events.ts";
import type { Point } from "../../shared/geometry.ts";
import { TEXT, copyAs, struct } from "../../protocol/shape.ts";
import type { Scene } from "./scene.ts";

/** A moment at which something is seen to land: a hit frame, a projectile's contact or a lob's arrival. */
export class Impact {
  at: number;
  target: string | undefined;
  /** The server has said what came of it. */
  known = false;
  /** Its `impact` fired before that. */
  predicted = false;
  /** The game has cued it, or it has waited long enough. */
  cued = false;
  #cuedFor: Set<string> | undefined;
  /** On the local clock, which runs on even if the timeline stops. */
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

  /** Ask only once it is due. */
  isReleased({ drawing, clock, time, isSkipping }: Scene, target?: string): boolean {
    if (!drawing.manual || isSkipping) return true;
    this.#dueSince ??= clock - (time - this.at);
    this.cued ||= Math.max(clock - this.#dueSince, time - this.at) >= drawing.maxHoldMs;
    return this.isCued(target);
  }
}

const IMPACT = struct({}, { ...CAUSE, target: TEXT });

/** `cause` may have other fields too. */
export function emitImpact(
  scene: Scene,
  cause: Cause,
  at: number,
  { x, y }: Point,
  target?: string,
  flushed = false,
): void {
  scene.emit({ type: "impact", at, x, y, flushed, ...copyAs<Cause>(IMPACT, { ...cause, target }) });
}
