import type { AttackDefinition } from "colyseus-combat";
import type { Point, UnitView, View } from "colyseus-combat/client";
import { isAimedAtGround } from "../../../rooms/skirmish/attacks.ts";
import { along, angleTo, distance } from "../../../rooms/skirmish/geometry.ts";
import type { Mode } from "./modes.ts";

const ORIGIN: Point = { x: 0, y: 0 };
/** A point of the ground is picked this far short of a wall. */
const WALL_GAP = 0.3;

export type Aim = { readonly angle: number } | { readonly point: Point };

/** The living enemies that are drawn with no wall between them and `me`, nearest first. */
export function enemiesInSight({ units }: View, me: UnitView, raycast: Mode["raycast"]): UnitView[] {
  return [...units.values()]
    .filter((unit) => unit.alive && unit.team !== me.team && raycast?.(me, unit) === undefined)
    .sort((a, b) => distance(me, a) - distance(me, b));
}

/** The aim for an attack at `cursor`. Its point is brought within range, so that no order is refused for that. */
export function aimAt(
  me: UnitView,
  attack: AttackDefinition,
  cursor: Point,
  heading: Point,
  raycast: Mode["raycast"],
): Aim {
  const rollsAsItWalks = attack.dash && distance(ORIGIN, heading) > 0;
  const angle = rollsAsItWalks ? angleTo(ORIGIN, heading) : angleTo(me, cursor);
  if (!isAimedAtGround(attack)) return { angle };
  const wanted = Math.min(distance(me, cursor), attack.range ?? 0) + WALL_GAP;
  const clear = wanted * (raycast?.(me, along(me, angle, wanted)) ?? 1);
  return { point: along(me, angle, Math.max(0, clear - WALL_GAP)) };
}

/** How far along a line from `from` it passes the unit's centre. Undefined if it misses the unit. */
export function distanceInLine(from: Point, angle: number, unit: UnitView): number | undefined {
  const [away, off] = [distance(from, unit), angleTo(from, unit) - angle];
  return Math.cos(off) > 0 && Math.abs(Math.sin(off)) * away < unit.radius ? away * Math.cos(off) : undefined;
}
