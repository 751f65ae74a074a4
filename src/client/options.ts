import { CombatError } from "../protocol/combat-error.ts";
import type { DrawingOptions } from "./picture.ts";

/** How far behind the tip each anchor is, as a share of the sprite's length. */
const ANCHORS = new Map([
  ["tip", 0],
  ["center", 0.5],
  ["tail", 1],
]);

export interface Drawing {
  readonly manual: boolean;
  readonly maxHoldMs: number;
  /** By attack, how far behind its tip a projectile is drawn. */
  readonly setbacks: ReadonlyMap<string, number>;
}

export function expect(holds: boolean, path: string, expected: string): void {
  if (!holds) throw new CombatError(`${path}: expected ${expected}`);
}

export function expectNumber(value: unknown, path: string, max = Number.MAX_VALUE): void {
  const holds = typeof value === "number" && value >= 0 && value <= max;
  expect(holds, path, max < Number.MAX_VALUE ? `a number from 0 to ${max}` : "a number of 0 or more");
}

/** Takes the options that are left once a view has taken its own, so it refuses any that it does not know. */
export function drawingOf({
  cues = "timeline",
  maxHoldMs = 500,
  sprites = {},
  ...unknown
}: DrawingOptions): Drawing {
  for (const key in unknown) expect(false, key, "a known option; check its spelling");
  expect(cues === "timeline" || cues === "manual", "cues", '"timeline" or "manual"');
  expectNumber(maxHoldMs, "maxHoldMs");
  const setbacks = Object.entries(sprites).map(([attack, { length, anchor }]): [string, number] => {
    expectNumber(length, `sprites.${attack}.length`);
    expect(ANCHORS.has(anchor), `sprites.${attack}.anchor`, '"tip", "center" or "tail"');
    return [attack, length * ANCHORS.get(anchor)!];
  });
  return { manual: cues === "manual", maxHoldMs, setbacks: new Map(setbacks) };
}
