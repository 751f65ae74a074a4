import type { Point } from "../../shared/geometry.ts";
import type { Path } from "../../shared/position-history.ts";

/** How a body moves in one step: evenly, from one point and time to another. */
export class Stride implements Path {
  // A field that starts as a number is updated in place. One that starts undefined allocates on every write.
  fromX = 0;
  fromY = 0;
  fromAt = 0;
  toX = 0;
  toY = 0;
  toAt = 0;
  /** Counts the times that it has changed in the middle of a step. */
  turns = 0;
  /** What `turns` was before the ms of its latest turn. */
  earlierTurns = 0;

  /** Sets out for a point, from where the last stride ended. */
  begin({ x, y }: Point, fromAt: number, toAt: number): void {
    this.fromX = this.toX;
    this.fromY = this.toY;
    this.fromAt = fromAt;
    this.toX = x;
    this.toY = y;
    this.toAt = toAt;
  }

  standAt({ x, y }: Point, now: number): void {
    this.fromX = this.toX = x;
    this.fromY = this.toY = y;
    this.fromAt = this.toAt = now;
  }

  nextTurnAfter(time: number): number {
    return time < this.toAt ? this.toAt : Infinity;
  }

  /** In world units a ms. It is 0 once a step has gone by without a new stride. */
  velocityAt(time: number): Point {
    const duration = this.toAt - this.fromAt;
    if (time > this.toAt || duration === 0) return { x: 0, y: 0 };
    return { x: (this.toX - this.fromX) / duration, y: (this.toY - this.fromY) / duration };
  }

  positionAt(time: number): Point {
    const left = time >= this.toAt ? 0 : Math.min(1, (this.toAt - time) / (this.toAt - this.fromAt || 1));
    return { x: this.toX + (this.fromX - this.toX) * left, y: this.toY + (this.fromY - this.toY) * left };
  }
}
