import { between, EPSILON, firstTouch, type Point } from "../../shared/geometry.ts";
import type { Path } from "../../shared/position-history.ts";
import type { Contact } from "../model/projectile.ts";

/** The first time between `from` and `to` at which two moving points are within `reach`. Infinity if there is none. */
export function firstOverlap(a: Path, b: Path, reach: number, from: number, to: number): number {
  const offsetAt = (time: number): Point => {
    const [p, q] = [a.positionAt(time), b.positionAt(time)];
    return { x: p.x - q.x, y: p.y - q.y };
  };
  for (let start = from; start <= to;) {
    const end = Math.min(a.nextTurnAfter(start), b.nextTurnAfter(start), to);
    const [first, last, span] = [offsetAt(start), offsetAt(end), end - start || 1];
    const wait = firstTouch(first.x, first.y, (last.x - first.x) / span, (last.y - first.y) / span, reach);
    if (start + wait <= end + EPSILON) return Math.min(start + wait, end);
    if (end === to) break;
    start = end;
  }
  return Infinity;
}

/** The path of something that moves evenly from one point and time to another, or stands still. */
export function evenPath(start: Point, from: number, end = start, to = from): Path {
  return {
    positionAt: (time) => between(start, end, (time - from) / (to - from || 1)),
    nextTurnAfter: () => Infinity,
  };
}

/** Since the contact was planned, its body may have died, been placed elsewhere, or been pushed off its way. */
export function stillHolds({ body, at, placement, turns }: Contact): boolean {
  const { stride } = body;
  // A turn that came only after the contact does not undo it.
  const isOnSameWay = stride.turns === turns || (at <= stride.fromAt && turns >= stride.earlierTurns);
  return body.alive && body.placement === placement && isOnSameWay;
}
