import type { UnitView } from "colyseus-combat/client";
import { Container, Sprite } from "pixi.js";
import { bubble, flame, snowflake } from "./effect-art.ts";

/** A flame for each stack of burning, snowflakes while chilled, and a bubble while shielded. */
export class StatusMarks extends Container {
  readonly #bubble = new Sprite({ texture: bubble(), tint: 0xffe08a });
  readonly #flames = [-0.36, 0.38, 0].map((x) => new Sprite({ texture: flame(), x, y: 0.25 }));
  readonly #flakes = [0, 1, 2].map(() => new Sprite({ texture: snowflake(), scale: 0.13 }));

  constructor() {
    super();
    this.addChild(...this.#flames, ...this.#flakes, this.#bubble);
  }

  draw({ statuses }: UnitView, time: number): void {
    this.visible = statuses.size > 0;
    if (!this.visible) return;
    this.#bubble.visible = statuses.has("shielded");
    this.#bubble.scale.set(0.85 + 0.03 * Math.sin(time / 150));
    this.#flames.forEach((sprite, i) => {
      sprite.visible = i < (statuses.get("burning")?.stacks ?? 0);
      sprite.scale.set(0.28, 0.34 + 0.06 * Math.sin(time / 55 + i * 2));
    });
    this.#flakes.forEach((sprite, i) => {
      const angle = time / 400 + (i * 2 * Math.PI) / 3;
      sprite.visible = statuses.has("chilled");
      sprite.position.set(Math.cos(angle) * 0.7, 0.25 + Math.sin(angle) * 0.3);
    });
  }
}
