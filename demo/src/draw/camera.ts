import type { Point } from "colyseus-combat/client";
import type { Container } from "pixi.js";
import { WALL } from "./ground-art.ts";
import type { Ground } from "./picture.ts";
import { clamp } from "../../../rooms/skirmish/geometry.ts";
import type { TextBox } from "./label.ts";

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
    const turned = { width: area.height, height: area.width };
    const wholeIn = (size: typeof turned) => Math.min(size.width / width, size.height / height);
    const isTurned = wholeIn(turned) > WORTH_TURNING * wholeIn(area);
    this.#size = isTurned ? turned : area;
    this.turn = this.#world.rotation = isTurned ? -Math.PI / 2 : 0;
    this.#world.position.set(area.x + area.width / 2, area.y + area.height / 2);
    this.#world.scale.set(Math.min(this.#size.width / shown(width), this.#size.height / shown(height)) || 1);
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

  /** The nearest place for the centre of a box, on the screen's axes, at which all of it is over the ground. */
  keepOnGround(box: TextBox): Point {
    const { x, y, width, height } = this.#ground;
    const [a, b] = [this.toUpright({ x, y }), this.toUpright({ x: x + width, y: y + height })];
    const within = (value: number, first: number, second: number, size: number) =>
      clamp(value, Math.min(first, second) + size / 2, Math.max(first, second) - size / 2);
    return { x: within(box.x, a.x, b.x, box.width), y: within(box.y, a.y, b.y, box.height) };
  }

  /** A direction on the screen, as one on the ground. */
  toGround({ x, y }: Point): Point {
    return this.turn ? { x: -y, y: x } : { x, y };
  }
}
