import type { CombatEngine, Unit } from "colyseus-combat";
import { seededRandom } from "../../test/support/random.ts";
import { HP } from "../tick/workload.ts";

/** Sets up `count` units, and returns the work to be timed, which can be done again and again. */
export type Shape = (count: number) => () => void;

/** Where the `i`th unit starts, and what it is. `x` and `y` are a random place in a square of side `side`. */
export type Layout = (place: { i: number; x: number; y: number; side: number }) => {
  x?: number;
  y?: number;
  radius?: number;
  team?: string;
};

/** Spawns one unit for each 100 square units of ground, so that more units mean more ground. */
export function spawnCrowd(combat: CombatEngine<string>, count: number, layout: Layout): Unit[] {
  const random = seededRandom(1);
  const side = Math.sqrt(100 * count);
  return Array.from({ length: count }, (_, i) => {
    const [x, y] = [random() * side, random() * side];
    return combat.spawn({ id: `u${i}`, hp: HP, x, y, ...layout({ i, x, y, side }) });
  });
}

/** Moves the `i`th unit by `stride` along its own circle, so that the crowd keeps its form. */
export function walk(unit: Unit, i: number, tick: number, stride = 0.15): void {
  unit.x += stride * Math.cos(i + tick / 10);
  unit.y += stride * Math.sin(i + tick / 10);
}
