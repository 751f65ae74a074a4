import type { Point } from "colyseus-combat/client";
import type { Container } from "pixi.js";
import { WALL } from "./ground-art.ts";
import type { Ground } from "./picture.ts";

/** The ground is turned on its side if that makes it at least this many times as large. */
const WORTH_TURNING = 1.1;

/** Fits the ground, or the part of it around a point, into an area of the canvas. In a tall area it turns the ground. */
export class Camera {
  /** The angle from the ground's x axis to the screen's: 0, or a quarter turn that makes the ground's x point up. */
  turn = 0;
  readonly #world: Container;
  readonly #ground: Ground;
  readonly #reach: number;
  /** The area in CSS pixels, along the ground's own axes. */
  #size = { width: 0, height: 0 };

  /** All that is within `reach` of the point that it looks at stays on the screen. */
  constructor(world: Container, ground: Ground, reach = Infinity) {
    this.#world = world;
    this.#ground = ground;
    this.#reach = reach;
  }

  /** World units to a CSS pixel. */
  get pixel(): number {
    return 1 / this.#world.scale.x;
  }

  place(area: DOMRect): void {
    const { x, y, width, height } = this.#ground;
    const shown = (length: number) => Math.min(length + 2 * WALL, 2 * this.#reach);
    const scaleIn = (size: { width: number; height: number }) =>
      Math.min(size.width / shown(width), size.height / shown(height));
    const turned = { width: area.height, height: area.width };
    const isTurned = scaleIn(turned) > WORTH_TURNING * scaleIn(area);
    this.#size = isTurned ? turned : area;
    this.turn = this.#world.rotation = isTurned ? -Math.PI / 2 : 0;
    this.#world.position.set(area.x + area.width / 2, area.y + area.height / 2);
    this.#world.scale.set(scaleIn(this.#size) || 1);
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
      follow(point.x, x, width, this.#size.width),
      follow(point.y, y, height, this.#size.height),
    );
  }

  /** A point of the ground on the screen's axes, for what must stand upright: bodies, bars and text. */
  toUpright({ x, y }: Point): Point {
    return this.turn ? { x: y, y: -x } : { x, y };
  }

  /** A direction on the screen, as one on the ground. */
  toGround({ x, y }: Point): Point {
    return this.turn ? { x: -y, y: x } : { x, y };
  }
}
