import { ImageSource, Texture } from "pixi.js";

export const INK = "#141824";
/** Art is painted in hundredths of a world unit. */
const ART_UNITS = 100;

/** Left, top, width and height around the point that a sprite is placed by, in hundredths of a world unit. */
export type Box = readonly [number, number, number, number];
export type Brush = CanvasRenderingContext2D;

/** A texture whose sprites measure in world units. */
export function paint(
  [left, top, width, height]: Box,
  draw: (brush: Brush) => void,
  pixelsPerUnit = 128,
): Texture {
  const scale = pixelsPerUnit / ART_UNITS;
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(width * scale);
  canvas.height = Math.ceil(height * scale);
  const brush = canvas.getContext("2d")!;
  brush.scale(scale, scale);
  brush.translate(-left, -top);
  brush.lineJoin = brush.lineCap = "round";
  draw(brush);
  return new Texture({
    source: new ImageSource({ resource: canvas, resolution: pixelsPerUnit, autoGenerateMipmaps: true }),
    defaultAnchor: { x: (-left * scale) / canvas.width, y: (-top * scale) / canvas.height },
  });
}

/** Fills an SVG path, and outlines it unless `outline` is 0. */
export function shape(brush: Brush, path: string, fill: string | CanvasGradient, outline = 6): void {
  brush.fillStyle = fill;
  brush.fill(new Path2D(path));
  if (outline > 0) line(brush, path, INK, outline);
}

export function line(brush: Brush, path: string, colour: string, width: number): void {
  brush.strokeStyle = colour;
  brush.lineWidth = width;
  brush.stroke(new Path2D(path));
}

/** An SVG path. */
export function oval(x: number, y: number, rx: number, ry = rx): string {
  return `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;
}

/** From the origin out to `radius`, through evenly spaced colours. */
export function radial(brush: Brush, radius: number, ...colours: string[]): CanvasGradient {
  const gradient = brush.createRadialGradient(0, 0, 0, 0, 0, radius);
  colours.forEach((colour, i) => gradient.addColorStop(i / (colours.length - 1), colour));
  return gradient;
}

/** Paints once for each set of arguments. */
export function cached<Keys extends (string | number | boolean)[]>(
  make: (...keys: Keys) => Texture,
): (...keys: Keys) => Texture {
  const textures = new Map<string, Texture>();
  return (...keys) => {
    const key = keys.join();
    if (!textures.has(key)) textures.set(key, make(...keys));
    return textures.get(key)!;
  };
}
