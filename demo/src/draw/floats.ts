import type { Point } from "colyseus-combat/client";
import { Container, type ColorSource, type Text } from "pixi.js";
import { label } from "./label.ts";

const LIFE_MS = 750;
/** In CSS pixels. All rise at this one speed, so two that start apart never meet. */
const RISE_PER_MS = 0.04;
/** Side by side, two numbers need this gap, or they read as one. */
const GAP = 10;
/** Where a new one is tried, in its own heights below the place that it asks for. */
const ROWS = [0, 1, -1, 2, -2, 3];
/** A replay of a huge battle would otherwise stall the page. */
const MAX_FLOATS = 100;

interface Float {
  readonly text: Text;
  readonly bornAt: number;
  readonly from: Point;
  /** In CSS pixels. */
  readonly width: number;
  readonly height: number;
}

/** Damage numbers and short words, each in a place where it can be read. They run on the picture's time. */
export class Floats extends Container {
  /** The time at which new ones are born. */
  time = 0;
  /** World units to a CSS pixel. */
  pixel = 1;
  #floats: Float[] = [];

  add(at: Point, words: string, size: number, colour: ColorSource): void {
    if (this.#floats.length >= MAX_FLOATS) return;
    const text = label(words, size, colour);
    const [width, height] = [text.width + GAP, size * 1.1];
    const places = ROWS.map((row) => {
      const from = { x: at.x, y: at.y + row * height * this.pixel };
      return { text, bornAt: this.time, from, width, height };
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
      float.text.position.copyFrom(this.#centreOf(float));
      float.text.scale.set(this.pixel);
      float.text.alpha = Math.min(1, 4 * (1 - (this.time - float.bornAt) / LIFE_MS));
    }
  }

  clear(): void {
    this.#removeIf(() => true);
  }

  #centreOf({ from, bornAt }: Float): Point {
    return { x: from.x, y: from.y - (this.time - bornAt) * RISE_PER_MS * this.pixel };
  }

  #overlap(a: Float, b: Float): boolean {
    const [first, second] = [this.#centreOf(a), this.#centreOf(b)];
    // Rounded, so that rows which only touch are not taken to overlap.
    const pixels = (length: number) => Math.ceil(Math.abs(length) / this.pixel);
    return (
      pixels(first.x - second.x) < (a.width + b.width) / 2 &&
      pixels(first.y - second.y) < (a.height + b.height) / 2
    );
  }

  #removeIf(isOver: (float: Float) => boolean): void {
    for (const { text } of this.#floats.filter(isOver)) text.destroy();
    this.#floats = this.#floats.filter(({ text }) => !text.destroyed);
  }
}
