import { firstIndex } from "../../shared/first-index.ts";
import type { SceneUnit } from "../scene/unit.ts";

/** Gives the units that may be within `reach` of `x`, and a few more. */
export type BroadPhase = (x: number, reach: number) => SceneUnit[];

/** Puts units in order of x, so that each of many projectiles need not be tried against each of many units. */
export function buildBroadPhase(shown: Iterable<SceneUnit>): BroadPhase {
  const sceneUnits = [...shown].sort((a, b) => a.drawn.x - b.drawn.x);
  const widest = sceneUnits.reduce((widest, { drawn }) => Math.max(widest, drawn.radius * 2), 0);
  const from = (x: number) => firstIndex(sceneUnits, ({ drawn }) => drawn.x > x);
  return (x, reach) => sceneUnits.slice(from(x - reach - widest), from(x + reach + widest));
}
