import type { Point, ProjectileView, UnitView } from "colyseus-combat/client";

/** Allows for rounding, in world units. */
const TOUCH_SLACK = 1e-6;

export function touches(tip: Point, unit: UnitView): boolean {
  return Math.hypot(tip.x - unit.x, tip.y - unit.y) <= unit.radius + TOUCH_SLACK;
}

/** Whom a shot can be seen to hit. That includes the dead, since HP may have dropped first. */
export function enemiesOf({ source }: ProjectileView, units: ReadonlyMap<string, UnitView>): UnitView[] {
  const team = units.get(source)?.team;
  return [...units.values()].filter((unit) => unit.team !== team);
}
