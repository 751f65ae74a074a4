import type { Point } from "../../shared/geometry.ts";
import { PositionHistory } from "../../shared/position-history.ts";

interface Waypoint extends Point {
  readonly at: number;
}

/** A unit's path as patches give it, through the exact points at which its pushes began. */
export class UnitPath extends PositionHistory {
  /** The time of the latest position. */
  #knownUntil = -Infinity;
  /** The waypoints after the latest position, oldest first. */
  #waypoints: Waypoint[] | undefined;

  override add(since: number, time: number, x: number, y: number): void {
    while (this.#waypoints?.[0] && this.#waypoints[0].at < time) {
      const waypoint = this.#waypoints.shift()!;
      if (waypoint.at <= since) continue;
      super.add(since, waypoint.at, waypoint.x, waypoint.y);
      since = waypoint.at;
    }
    super.add(since, time, x, y);
    this.#knownUntil = time;
  }

  /**
   * Records that the unit was exactly at a point, so that its later movement is not spread back to the patch before.
   */
  passThrough({ at, x, y }: Waypoint): void {
    (this.#waypoints ??= []).push({ at, x, y });
    const knownUntil = this.#knownUntil;
    if (at >= knownUntil) return;

    // The state has run ahead of the stream, so the positions after the waypoint are added again.
    const later: Waypoint[] = [];
    for (let time = this.nextTurnAfter(at); time < Infinity; time = this.nextTurnAfter(time))
      later.push({ at: time, ...this.positionAt(time) });
    this.forgetFrom(at);
    let since = -Infinity;
    for (const turn of later) {
      this.add(since, turn.at, turn.x, turn.y);
      since = turn.at;
    }
    this.#knownUntil = knownUntil;
  }
}
