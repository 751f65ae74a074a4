// The server moves every fighter with this, and each client predicts its own with the same code.
import type { Point } from "colyseus-combat";
import { ROLL_MS } from "./attacks.ts";
import { along, angleTo, clamp, distance } from "./geometry.ts";
import { SOLIDS } from "./map.ts";
import type { Fighter } from "./state.ts";

/** World units a second. A roll must move less than `RADIUS` in a tick, or it could end inside a wall. */
export const WALK_SPEED = 5;
const ROLL_SPEED = 12;
export const RADIUS = 0.5;

/** All that `move` reads or writes, and so all that a client must reconcile. */
export const MOVEMENT_FIELDS = ["x", "y", "alive", "moveSpeed", "rollMs", "rollAngle"] as const;
export type Mover = Pick<Fighter, (typeof MOVEMENT_FIELDS)[number]>;

export function startRoll(mover: Mover, angle: number): void {
  mover.rollMs = ROLL_MS;
  mover.rollAngle = angle;
}

/** One tick. A `heading` of length 1 or more is full speed. */
export function move(mover: Mover, heading: Point, dtMs: number): void {
  // Whole ms, so that the wire rounds nothing and both sides end the roll in the same tick.
  const rolledMs = Math.min(mover.rollMs, Math.ceil(dtMs));
  mover.rollMs -= rolledMs;
  if (!mover.alive) return;

  const stride = (WALK_SPEED * mover.moveSpeed * dtMs) / 1000 / Math.max(1, Math.hypot(heading.x, heading.y));
  const walked = { x: mover.x + heading.x * stride, y: mover.y + heading.y * stride };
  const wanted = rolledMs > 0 ? along(mover, mover.rollAngle, (ROLL_SPEED * rolledMs) / 1000) : walked;
  const { x, y } = clearOfWalls(wanted);
  mover.x = x;
  mover.y = y;
}

/** Pushes a fighter straight out of any wall that it overlaps, so that it slides along it. */
function clearOfWalls(centre: Point): Point {
  for (const { x, y, width, height } of SOLIDS) {
    const nearest = { x: clamp(centre.x, x, x + width), y: clamp(centre.y, y, y + height) };
    if (distance(nearest, centre) < RADIUS) centre = along(nearest, angleTo(nearest, centre), RADIUS);
  }
  return centre;
}
