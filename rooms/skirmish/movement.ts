// The server moves every fighter with this, and each client predicts its own with the same code.
import { schema, t } from "@colyseus/schema";
import type { Movement, Point } from "colyseus-combat";
import { along, angleTo, clamp, distance } from "./geometry.ts";
import { SOLIDS } from "./map.ts";

/** World units a second. */
export const WALK_SPEED = 5;
export const RADIUS = 0.5;

/** The way that a player is walking. A length of 1 or more is full speed. */
export const Heading = schema({ x: t.float32(), y: t.float32() }, "Heading");

export const movement: Movement<Point> = {
  step(unit, heading, { dt, moveSpeed, push }) {
    const stride = strideOf(heading, moveSpeed * dt);
    // Together, a stride and a push could carry the unit's centre into a wall.
    const walked = clearOfWalls({ x: unit.x + heading.x * stride, y: unit.y + heading.y * stride });
    const { x, y } = push.x || push.y ? clearOfWalls({ x: walked.x + push.x, y: walked.y + push.y }) : walked;
    unit.x = x;
    unit.y = y;
  },
};

/** Pushes a fighter straight out of any wall that it overlaps, so that it slides along it. */
function clearOfWalls(centre: Point): Point {
  for (const { x, y, width, height } of SOLIDS) {
    const nearest = { x: clamp(centre.x, x, x + width), y: clamp(centre.y, y, y + height) };
    if (distance(nearest, centre) < RADIUS) centre = along(nearest, angleTo(nearest, centre), RADIUS);
  }
  return centre;
}

/** What to multiply a heading by, for `seconds` of walking. */
export function strideOf({ x, y }: Point, seconds: number): number {
  return (WALK_SPEED * seconds) / Math.max(1, Math.hypot(x, y));
}
