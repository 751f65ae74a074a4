import type { Point } from "colyseus-combat/client";
import { Container, type ColorSource, type Text } from "pixi.js";
import { label, overlap, type TextBox } from "./label.ts";
import type { Camera } from "./camera.ts";

const LIFE_MS = 750;
/** In CSS pixels. All rise at this one speed, so two that start apart never meet. */
const RISE_PER_MS = 0.04;
/** Side by side, two numbers need this gap, or they read as one. */
const GAP = 10;
/** Where a new one is tried, in its own heights below the place that it asks for. */
const ROWS = [0, 1, -1, 2];
/** A replay of a huge battle would otherwise stall the page. */
const MAX_FLOATS = 100;

interface Float {
  readonly text: Text;
  readonly bornAt: number;
  readonly from: Point;
  readonly unit: string | undefined;
  /** In CSS pixels. */
  readonly width: number;
  readonly height: number;
}

/** Damage numbers and short words, each in a place where it can be read. They run on the picture's time. */
export class Floats extends Container {
  /** The time at which new ones are born. */
  time = 0;
  readonly #camera: Camera;
  #floats: Float[] = [];

  constructor(camera: Camera) {
    super();
    this.#camera = camera;
  }

  /** The places that they take up now. */
  get boxes(): TextBox[] {
    return this.#floats.map((float) => this.#boxOf(float));
  }

  /** `at` is on the screen's axes. One that is about a `unit` replaces that unit's last, so numbers never pile up. */
  add(at: Point, words: string, size: number, colour: ColorSource, unit?: string): void {
    if (unit !== undefined) this.#removeIf((other) => other.unit === unit);
    if (this.#floats.length >= MAX_FLOATS) return;
    const text = label(words, size, colour);
    const [width, height] = [text.width + GAP, size * 1.1];
    const places = ROWS.map((row) => {
      const { pixel } = this.#camera;
      const from = this.#camera.keepOnGround({
        x: at.x,
        y: at.y + row * height * pixel,
        width: width * pixel,
        height: height * pixel,
      });
      return { text, bornAt: this.time, from, unit, width, height };
    });
    const free = places.find((place) => !this.#floats.some((other) => this.#overlap(place, other)));
    const float = free ?? places[0]!;
    // With no free place, the newest number matters most.
    this.#removeIf((other) => this.#overlap(float, other));
    this.#floats.push(float);
    this.addChild(text);
  }

  draw(): void {
    this.#removeIf(({ bornAt }) => this.time - bornAt >= LIFE_MS);
    for (const float of this.#floats) {
      float.text.position.copyFrom(this.#boxOf(float));
      float.text.scale.set(this.#camera.pixel);
      float.text.alpha = Math.min(1, 4 * (1 - (this.time - float.bornAt) / LIFE_MS));
    }
  }

  clear(): void {
    this.#removeIf(() => true);
  }

  #boxOf({ from, bornAt, width, height }: Float): TextBox {
    const { pixel } = this.#camera;
    const y = from.y - (this.time - bornAt) * RISE_PER_MS * pixel;
    return { x: from.x, y, width: width * pixel, height: height * pixel };
  }

  #overlap(a: Float, b: Float): boolean {
    return overlap(this.#boxOf(a), this.#boxOf(b));
  }

  #removeIf(isOver: (float: Float) => boolean): void {
    for (const { text } of this.#floats.filter(isOver)) text.destroy();
    this.#floats = this.#floats.filter(({ text }) => !text.destroyed);
  }
}
