import type { Point } from "colyseus-combat/client";
import { CanvasSource, Sprite, Texture } from "pixi.js";
import { radial, type Brush } from "./paint.ts";
import type { Ground, Rectangle } from "./picture.ts";

/** It is coarse on purpose: that is cheap to paint in every frame, and softens the edges. */
const PIXELS_PER_UNIT = 8;
/** A shadow is cast this many times as far as the wall is from the eye, which is well past the end of sight. */
const SHADOW_LENGTH = 100;

/** Darkens the ground that nobody sees. It is only a picture: the server has already left out what is hidden. */
export class Fog extends Sprite {
  readonly #ground: Ground;
  readonly #darkness: Brush;
  readonly #sight: Brush;

  constructor(ground: Ground) {
    const darkness = brushFor(ground);
    const source = new CanvasSource({ resource: darkness.canvas, resolution: 1 });
    super({ texture: new Texture({ source }), x: ground.x, y: ground.y, scale: 1 / PIXELS_PER_UNIT });
    this.#ground = ground;
    this.#darkness = darkness;
    this.#sight = brushFor(ground);
    const { texture } = this;
    this.on("destroyed", () => texture.destroy(true));
  }

  draw(eyes: readonly Point[], radius: number): void {
    const { x, y, width, height } = this.#ground;
    const darkness = this.#darkness;
    darkness.globalCompositeOperation = "copy";
    darkness.fillStyle = "#0b0d14a6";
    darkness.fillRect(x, y, width, height);
    darkness.globalCompositeOperation = "destination-out";
    for (const eye of eyes) {
      this.#paintSight(eye, radius);
      darkness.drawImage(this.#sight.canvas, x, y, width, height);
    }
    this.texture.source.update();
  }

  #paintSight(eye: Point, radius: number): void {
    const sight = this.#sight;
    sight.save();
    sight.translate(eye.x, eye.y);
    sight.globalCompositeOperation = "copy";
    sight.fillStyle = radial(sight, radius, ...Array<string>(12).fill("#fff"), "#fff0");
    sight.fillRect(-radius, -radius, radius * 2, radius * 2);
    sight.globalCompositeOperation = "destination-out";
    sight.fillStyle = "#fff";
    sight.beginPath();
    for (const wall of this.#ground.walls ?? [])
      traceShadow(sight, { ...wall, x: wall.x - eye.x, y: wall.y - eye.y });
    sight.fill();
    sight.restore();
  }
}

/** It paints in world units. */
function brushFor({ x, y, width, height }: Ground): Brush {
  const canvas = document.createElement("canvas");
  canvas.width = width * PIXELS_PER_UNIT;
  canvas.height = height * PIXELS_PER_UNIT;
  const brush = canvas.getContext("2d")!;
  brush.scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT);
  brush.translate(-x, -y);
  return brush;
}

/** For an eye at the origin. Only the sides that face away cast one, so the wall itself stays lit. */
function traceShadow(brush: Brush, { x, y, width, height }: Rectangle): void {
  const corners = [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
  corners.forEach((from, i) => {
    const to = corners[(i + 1) % corners.length]!;
    if (from.x * to.y - from.y * to.x <= 0) return;
    brush.moveTo(from.x, from.y);
    brush.lineTo(to.x, to.y);
    brush.lineTo(to.x * SHADOW_LENGTH, to.y * SHADOW_LENGTH);
    brush.lineTo(from.x * SHADOW_LENGTH, from.y * SHADOW_LENGTH);
  });
}
