import type { Point } from "colyseus-combat/client";
import type { Container } from "pixi.js";
import { WALL } from "./ground-art.ts";
import type { Ground } from "./picture.ts";

/** Fits the ground into an area of the canvas. If that would make it too small, it shows a part. */
export class Camera {
  readonly #world: Container;
  readonly #ground: Ground;
  readonly #minScale: number;
  #area = new DOMRect();

  /** `minScale` is in CSS pixels to a world unit. */
  constructor(world: Container, ground: Ground, minScale = 0) {
    this.#world = world;
    this.#ground = ground;
    this.#minScale = minScale;
  }

  /** World units to a CSS pixel. */
  get pixel(): number {
    return 1 / this.#world.scale.x;
  }

  place(area: DOMRect): void {
    const { x, y, width, height } = this.#ground;
    const fitting = Math.min(area.width / (width + 2 * WALL), area.height / (height + 2 * WALL));
    this.#area = area;
    this.#world.position.set(area.x + area.width / 2, area.y + area.height / 2);
    this.#world.scale.set(Math.max(fitting, this.#minScale) || 1);
    this.lookAt({ x: x + width / 2, y: y + height / 2 });
  }

  /** Brings a point as near to the middle as the ground's edges allow. */
  lookAt(point: Point): void {
    const { x, y, width, height } = this.#ground;
    const follow = (wanted: number, start: number, length: number, pixels: number) => {
      const middle = start + length / 2;
      const slack = Math.max(0, length / 2 + WALL - (pixels * this.pixel) / 2);
      return Math.min(Math.max(wanted, middle - slack), middle + slack);
    };
    this.#world.pivot.set(
      follow(point.x, x, width, this.#area.width),
      follow(point.y, y, height, this.#area.height),
    );
  }
}
