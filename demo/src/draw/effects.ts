import type { Point } from "colyseus-combat/client";
import { Container, Sprite, type ColorSource, type Texture } from "pixi.js";
import { crescent, glow, ray, ring, star } from "./effect-art.ts";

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

/** Sparks and flashes. They run on the picture's time, so they slow down and pause with it. */
export class Effects extends Container {
  /** The time at which new effects are born. */
  time = 0;
  /** The width of a typical unit, which is what effects are measured in. */
  size = 1;
  #running: Effect[] = [];

  sparks(at: Point, tint: ColorSource, count = 9): void {
    this.#burst(star(), at, 0xffffff, 0.75, 160);
    this.#burst(glow(), at, tint, 1.1, 220);
    for (let i = 0; i < count; i++) {
      const rotation = Math.random() * 2 * Math.PI;
      const reach = (0.6 + Math.random() * 0.9) * this.size;
      const spark = new Sprite({ texture: star(), tint, rotation });
      this.#add(spark, 260 + Math.random() * 160, (age) => {
        const flown = reach * easeOut(age);
        spark.position.set(at.x + Math.cos(rotation) * flown, at.y + Math.sin(rotation) * flown);
        spark.scale.set(0.3 * (1 - age) * this.size, 0.13 * (1 - age) * this.size);
      });
    }
  }

  explosion(at: Point, radius: number): void {
    this.#burst(glow(), at, 0xff7a2e, (radius * 1.4) / this.size, 450);
    this.#burst(ring(), at, 0xffd27a, radius / this.size, 380);
    this.sparks(at, 0xffa040, 14);
  }

  ripple(at: Point, tint: ColorSource): void {
    this.#burst(ring(), at, tint, 1.4, 450);
  }

  /** The blow of an attacker that died in its windup, and so has no animation left to reach its hit frame. */
  lastBlow(from: Point, to: Point): void {
    const rotation = Math.atan2(to.y - from.y, to.x - from.x);
    const trail = new Sprite({ texture: crescent(), x: from.x, y: from.y, rotation, scale: 1.9 * this.size });
    this.#add(trail, 260, (age) => (trail.alpha = 1 - age));
  }

  /** The path of a hitscan shot. */
  tracer(from: Point, to: Point): void {
    this.#ray(from, to, 0xffe08a, 0.16, 140);
    this.#burst(star(), from, 0xffe08a, 0.45, 90);
  }

  /** One jump of a chain, as a jagged line. */
  lightning(from: Point, to: Point): void {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const length = Math.hypot(dx, dy);
    const legs = Math.min(12, Math.ceil(length / this.size));
    let start = from;
    for (let i = 1; i <= legs; i++) {
      const aside = i === legs ? 0 : ((i % 2 ? 1 : -1) * (0.1 + 0.3 * Math.random()) * this.size) / length;
      const end = { x: from.x + (dx * i) / legs - dy * aside, y: from.y + (dy * i) / legs + dx * aside };
      this.#ray(start, end, 0x7fd8ff, 0.45, 300);
      this.#ray(start, end, 0xffffff, 0.14, 300);
      start = end;
    }
  }

  /** The dust along the way that a unit is pushed. */
  skid(from: Point, to: Point, durationMs: number): void {
    const puffs = 5;
    for (let i = 0; i < puffs; i++) {
      const share = i / puffs;
      const at = {
        x: from.x + (to.x - from.x) * share,
        y: from.y + (to.y - from.y) * share + 0.4 * this.size,
      };
      const puff = new Sprite({ texture: glow(), tint: 0xc9d2e3, ...at, scale: 0.55 * this.size });
      // Each appears as the unit passes it.
      this.#add(puff, durationMs * 2, (age) => (puff.alpha = age < share / 2 ? 0 : 0.7 * (1 - age)));
    }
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
      shape.scale.set(radius * this.size * (0.55 + 0.45 * easeOut(age)));
      shape.alpha = 1 - age;
    });
  }

  #ray(from: Point, to: Point, tint: ColorSource, width: number, lifeMs: number): void {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const scale = { x: Math.hypot(dx, dy), y: width * this.size };
    const shape = new Sprite({
      texture: ray(),
      tint,
      x: from.x,
      y: from.y,
      rotation: Math.atan2(dy, dx),
      scale,
    });
    this.#add(shape, lifeMs, (age) => (shape.alpha = 1 - age ** 2));
  }

  #add(shape: Container, lifeMs: number, animate: Effect["animate"]): void {
    if (this.#running.length >= MAX_EFFECTS) return shape.destroy();
    this.#running.push({ shape: this.addChild(shape), bornAt: this.time, lifeMs, animate });
  }
}
