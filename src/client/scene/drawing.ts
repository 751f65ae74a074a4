import { expect, expectNumber } from "../../shared/combat-error.ts";
import { checkedFieldNames } from "../../shared/fields.ts";
import type { DrawingOptions } from "./picture.ts";

/** Each anchor is half of the sprite's length behind the one before it. */
const ANCHORS = ["tip", "center", "tail"];

/** `DrawingOptions`, checked and with their defaults. */
export interface Drawing {
  readonly manualCues: boolean;
  readonly maxHoldMs: number;
  /** By attack, how far behind its tip a projectile's sprite has its pivot. */
  readonly pivotOffsets: ReadonlyMap<string, number>;
  readonly fields: readonly string[] | undefined;
}

/** The argument is what is left of the options once a view has taken out its own, so any unknown name is an error. */
export function drawingOf({
  cues = "timeline",
  maxHoldMs = 500,
  sprites = {},
  fields,
  ...unknown
}: DrawingOptions): Drawing {
  const [misspelt] = Object.keys(unknown);
  expect(misspelt === undefined, `${misspelt}`, "a known option; check its spelling");
  expect(cues === "timeline" || cues === "manual", "cues", '"timeline" or "manual"');
  expectNumber(maxHoldMs, "maxHoldMs");
  const pivotOffsets = Object.entries(sprites).map(([attack, sprite]): [string, number] => {
    const { length, anchor } = sprite!;
    expectNumber(length, `sprites.${attack}.length`);
    expect(ANCHORS.includes(anchor), `sprites.${attack}.anchor`, '"tip", "center" or "tail"');
    return [attack, (length * ANCHORS.indexOf(anchor)) / 2];
  });
  return {
    manualCues: cues === "manual",
    maxHoldMs,
    pivotOffsets: new Map(pivotOffsets),
    fields: fields === undefined ? undefined : checkedFieldNames(fields, "fields"),
  };
}
