import type { Texture } from "pixi.js";
import { INK, cached, line, oval, paint, shape, type Brush } from "./paint.ts";
import type { Ground, Rectangle } from "./picture.ts";

/** The wall around the ground, in world units. */
export const WALL = 0.35;
const MAX_PIXELS = 2048;
const STONES = ["#323b4e", "#343e52", "#30394b", "#364054", "#313c4c"];

/** A walled floor of flagstones, placed by the ground's corner. The caller destroys it. */
export function groundArt(ground: Ground): Texture {
  const [width, height, wall] = [ground.width * 100, ground.height * 100, WALL * 100];
  const longest = Math.max(ground.width, ground.height) + 2 * WALL;
  return paint(
    [-wall, -wall, width + 2 * wall, height + 2 * wall],
    (brush) => {
      brush.roundRect(-wall, -wall, width + 2 * wall, height + 2 * wall, wall);
      brush.fillStyle = "#4a546e";
      brush.fill();
      brush.beginPath();
      brush.rect(0, 0, width, height);
      layWall(brush, width, height, Math.max(100, longest));
      brush.clip();
      layStones(brush, width, height, Math.max(130, longest * 4.5));
      light(brush, width, height);
      brush.translate(-ground.x * 100, -ground.y * 100);
      for (const block of ground.walls ?? []) raiseWall(brush, block);
    },
    Math.min(128, MAX_PIXELS / longest),
  );
}

/** Its radius is one world unit. */
export const bushArt = cached(() =>
  paint([-125, -125, 250, 250], (brush) => {
    const tufts = Array.from({ length: 9 }, (_, i) => [Math.cos(i * 0.7), Math.sin(i * 0.7)] as const);
    for (const [x, y] of tufts) shape(brush, oval(x * 70, y * 70, 33), "#2f6b48", 3);
    shape(brush, oval(0, 0, 78), "#2f6b48", 0);
    for (const [x, y] of tufts) shape(brush, oval(x * 58, y * 58 - 5, 22), "#3f8a58", 0);
    for (const [x, y] of tufts.filter((_, i) => i % 3 === 0))
      shape(brush, oval(x * 22, y * 22 - 5, 20), "#55a468", 0);
  }),
);

/** It covers exactly the rectangle that stops shots and walkers. */
function raiseWall(brush: Brush, wall: Rectangle): void {
  const [x, y, width, height] = [wall.x * 100, wall.y * 100, wall.width * 100, wall.height * 100];
  const block = (depth: number) => `M${x} ${y}h${width}v${depth}h${-width}z`;
  shape(brush, block(height + 18), "#14182455", 0);
  shape(brush, block(height), "#4a546e", 0);
  shape(brush, block(height - 26), "#7783a3", 0);
  for (let left = 100; left < width - 30; left += 100)
    line(brush, `M${x + left} ${y}v${height}`, "#3d465e", 4);
  for (let top = 85; top < height - 70; top += 85) line(brush, `M${x} ${y + top}h${width}`, "#3d465e", 4);
  line(brush, block(height), INK, 6);
}

function layWall(brush: Brush, width: number, height: number, brick: number): void {
  const wall = WALL * 100;
  let joints = "";
  for (let x = brick / 2; x < width; x += brick) joints += `M${x} ${-wall}v${height + 2 * wall}`;
  for (let y = brick / 2; y < height; y += brick) joints += `M${-wall} ${y}h${width + 2 * wall}`;
  line(brush, joints, "#353d53", 4);
}

function layStones(brush: Brush, width: number, height: number, size: number): void {
  brush.fillStyle = "#2a3142";
  brush.fillRect(0, 0, width, height);
  const depth = size * 0.7;
  for (let row = 0; row * depth < height; row++) {
    for (let column = 0; (column - 0.5) * size < width; column++) {
      // The same stones every time, so that the two sides of a comparison match.
      const noise = Math.floor(Math.abs(Math.sin(row * 127.1 + column * 311.7)) * 43758);
      const [x, y] = [(column - (row % 2) / 2) * size, row * depth];
      brush.beginPath();
      brush.roundRect(x + 3, y + 3, size - 6, depth - 6, 10);
      brush.fillStyle = STONES[noise % STONES.length]!;
      brush.fill();
      if (noise % 11 === 0) line(brush, `M${x + size * 0.3} ${y + 4}l12 22-9 14 16 18`, "#2a3142", 3);
      if (noise % 13 === 1) line(brush, `M${x} ${y + depth}l-9-14m9 14v-20m0 20l10-15`, "#4c7560", 5);
    }
  }
}

function light(brush: Brush, width: number, height: number): void {
  line(brush, oval(width / 2, height / 2, Math.min(width, height) * 0.28), "#ffffff0d", height / 70);
  const teams = brush.createLinearGradient(0, 0, width, 0);
  ["#2f6fd02e", "#2f6fd000", "#c73e4e00", "#c73e4e2e"].forEach((colour, i) =>
    teams.addColorStop(i / 3, colour),
  );
  brush.fillStyle = teams;
  brush.fillRect(0, 0, width, height);
  line(brush, `M0 0H${width}V${height}H0z`, "#14182466", 16);
  line(brush, `M0 0H${width}`, "#14182455", 50);
}
