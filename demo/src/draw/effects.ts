import type { Point } from "colyseus-combat/client";
import { Container, Sprite, type ColorSource, type Texture } from "pixi.js";
import { crescent, glow, ring, star } from "./effect-art.ts";
import { label } from "./label.ts";

interface Effect {
  readonly shape: Container;
  readonly bornAt: number;
  readonly lifeMs: number;
  /** `age` runs from 0 to 1. */
  readonly animate: (age: number) => void;
}

/** More than the arena ever needs; a replay of a huge battle would otherwise stall the page. */
const MAX_EFFECTS = 600;

const easeOut = (age: number) => 1 - (1 - age) ** 3;

/** Sparks and numbers. They run on the picture's time, so they slow down and pause with it. */
export class Effects extends Container {
  /** The time at which new effects are born. */
  time = 0;
  /** World units to a CSS pixel. */
  pixel = 1;
  #running: Effect[] = [];

  sparks(at: Point, tint: ColorSource, count = 9): void {
    this.#burst(star(), at, 0xffffff, 0.75, 160);
    this.#burst(glow(), at, tint, 1.1, 220);
    for (let i = 0; i < count; i++) {
      const rotation = Math.random() * 2 * Math.PI;
      const reach = 0.6 + Math.random() * 0.9;
      const spark = new Sprite({ texture: star(), tint, rotation });
      this.#add(spark, 260 + Math.random() * 160, (age) => {
        const flown = reach * easeOut(age);
        spark.position.set(at.x + Math.cos(rotation) * flown, at.y + Math.sin(rotation) * flown);
        spark.scale.set(0.3 * (1 - age), 0.13 * (1 - age));
      });
    }
  }

  explosion(at: Point, radius: number): void {
    this.#burst(glow(), at, 0xff7a2e, radius * 1.4, 450);
    this.#burst(ring(), at, 0xffd27a, radius, 380);
    this.sparks(at, 0xffa040, 14);
  }

  ripple(at: Point, tint: ColorSource): void {
    this.#burst(ring(), at, tint, 1.4, 450);
  }

  /** The blow of an attacker that died in its windup, and so has no animation left to reach its hit frame. */
  lastBlow(from: Point, to: Point): void {
    const rotation = Math.atan2(to.y - from.y, to.x - from.x);
    const trail = new Sprite({ texture: crescent(), x: from.x, y: from.y, rotation, scale: 1.9 });
    this.#add(trail, 260, (age) => (trail.alpha = 1 - age));
  }

  /** `rise` is in world units. */
  float({ x, y }: Point, text: string, size: number, colour: ColorSource, rise = 0.7): void {
    const shape = label(text, size, colour);
    this.#add(shape, 700, (age) => {
      shape.position.set(x, y - rise * easeOut(age));
      shape.scale.set(this.pixel * Math.max(1, 1.35 - age * 3));
      shape.alpha = Math.min(1, (1 - age) * 4);
    });
  }

  draw(): void {
    this.#running = this.#running.filter(({ shape, bornAt, lifeMs, animate }) => {
      const age = (this.time - bornAt) / lifeMs;
      if (age < 1) animate(age);
      else shape.destroy();
      return age < 1;
    });
  }

  clear(): void {
    for (const { shape } of this.#running.splice(0)) shape.destroy();
  }

  #burst(texture: Texture, { x, y }: Point, tint: ColorSource, radius: number, lifeMs: number): void {
    const shape = new Sprite({ texture, tint, x, y });
    this.#add(shape, lifeMs, (age) => {
      shape.scale.set(radius * (0.55 + 0.45 * easeOut(age)));
      shape.alpha = 1 - age;
    });
  }

  #add(shape: Container, lifeMs: number, animate: Effect["animate"]): void {
    if (this.#running.length >= MAX_EFFECTS) return shape.destroy();
    this.#running.push({ shape: this.addChild(shape), bornAt: this.time, lifeMs, animate });
  }
}
