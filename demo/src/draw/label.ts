import { Text, type ColorSource } from "pixi.js";
import { INK } from "./paint.ts";

/** Centred, outlined text. `size` is in CSS pixels, so scale it by the size of a pixel to keep it sharp. */
export function label(text: string, size: number, fill: ColorSource): Text {
  const stroke = { color: INK, width: size / 4, join: "round" } as const;
  const fontFamily = getComputedStyle(document.body).fontFamily.split(",");
  return new Text({
    text,
    anchor: 0.5,
    style: { fontFamily, fontSize: size, fontWeight: "700", fill, stroke },
  });
}

/** The centre and the size of a piece of text, in world units. */
export interface TextBox {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Boxes that only touch do not overlap, whatever the rounding. */
export function overlap(a: TextBox, b: TextBox): boolean {
  return (
    Math.abs(a.x - b.x) < 0.499 * (a.width + b.width) && Math.abs(a.y - b.y) < 0.499 * (a.height + b.height)
  );
}
