import type { Point } from "colyseus-combat";

/** The ground runs from (0, 0) to (WIDTH, HEIGHT). */
export const WIDTH = 36;
export const HEIGHT = 20;

export interface Rectangle extends Point {
  readonly width: number;
  readonly height: number;
}

export interface Circle extends Point {
  readonly radius: number;
}

/** The map is the same for both teams: each of these has a twin, half a turn around the centre. */
const BLUE_WALLS: readonly Rectangle[] = [
  { x: 8, y: 3.5, width: 1, height: 4.5 },
  { x: 9, y: 13.5, width: 4, height: 1 },
  { x: 14, y: 7, width: 1.5, height: 1.5 },
];

export const WALLS: readonly Rectangle[] = BLUE_WALLS.flatMap((wall) => [
  wall,
  { ...wall, x: WIDTH - wall.x - wall.width, y: HEIGHT - wall.y - wall.height },
]);

export const BUSHES: readonly Circle[] = [
  { x: 17, y: 3, radius: 1.9 },
  { x: 19, y: 17, radius: 1.9 },
];

/** Thick walls just outside the ground, so that its edge needs no rule of its own. */
const BORDER: readonly Rectangle[] = [
  { x: -5, y: -5, width: WIDTH + 10, height: 5 },
  { x: -5, y: HEIGHT, width: WIDTH + 10, height: 5 },
  { x: -5, y: 0, width: 5, height: HEIGHT },
  { x: WIDTH, y: 0, width: 5, height: HEIGHT },
];

export const SOLIDS: readonly Rectangle[] = [...WALLS, ...BORDER];

/** The fraction of the way at which a wall blocks it, or undefined if it is clear. */
export function raycast(from: Point, to: Point): number | undefined {
  return sweep(from, to, 0);
}

/** As `raycast`, with walls that are `margin` thicker on every side. */
export function sweep(from: Point, to: Point, margin: number): number | undefined {
  let nearest = Infinity;
  for (const { x, y, width, height } of SOLIDS) {
    const across = spanWithin(from.x, to.x, x - margin, x + width + margin);
    const down = spanWithin(from.y, to.y, y - margin, y + height + margin);
    const enters = Math.max(0, across.enters, down.enters);
    if (enters < Math.min(1, across.leaves, down.leaves)) nearest = Math.min(nearest, enters);
  }
  return nearest === Infinity ? undefined : nearest;
}

/** On one axis: the fractions of the way between which it is from `min` to `max`. */
function spanWithin(from: number, to: number, min: number, max: number): { enters: number; leaves: number } {
  if (from === to) return { enters: from > min && from < max ? -Infinity : Infinity, leaves: Infinity };
  const [first, second] = [(min - from) / (to - from), (max - from) / (to - from)];
  return { enters: Math.min(first, second), leaves: Math.max(first, second) };
}

/** A random place at a team's own end. */
export function homeOf(team: string): Point {
  const fromEdge = 2 + 3 * Math.random();
  return { x: team === "blue" ? fromEdge : WIDTH - fromEdge, y: HEIGHT * (0.2 + 0.6 * Math.random()) };
}
