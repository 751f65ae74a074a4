import { firstIndex } from "../shared/first-index.ts";
import type { Figure } from "./figure.ts";

/** Gives the units that may be within `reach` of `x`, and a few more. */
export type Lineup = (x: number, reach: number) => Figure[];

/** Puts units in order of x, so that each of many projectiles need not be tried against each of many units. */
export function lineUp(shown: Iterable<Figure>): Lineup {
  const figures = [...shown].sort((a, b) => a.drawn.x - b.drawn.x);
  const widest = figures.reduce((widest, { drawn }) => Math.max(widest, drawn.radius * 2), 0);
  const from = (x: number) => firstIndex(figures, ({ drawn }) => drawn.x > x);
  return (x, reach) => figures.slice(from(x - reach - widest), from(x + reach + widest));
}
