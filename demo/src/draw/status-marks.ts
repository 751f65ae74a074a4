import type { UnitView } from "colyseus-combat/client";
import { Container, Sprite } from "pixi.js";
import { bubble, flame, guardArc, jaws, snowflake, star } from "./effect-art.ts";

/** A flame for each stack of burning, snowflakes while chilled, stars while staggered, a snare, a shield and a guard. */
export class StatusMarks extends Container {
  readonly #bubble = new Sprite({ texture: bubble(), tint: 0xffe08a });
  readonly #flames = [-0.36, 0.38, 0].map((x) => new Sprite({ texture: flame(), x, y: 0.25 }));
  readonly #flakes = [0, 1, 2].map(() => new Sprite({ texture: snowflake(), scale: 0.13 }));
  readonly #stars = [0, 1, 2].map(() => new Sprite({ texture: star(), tint: 0xffe08a, scale: 0.2 }));
  readonly #guard = new Sprite({ texture: guardArc(), tint: 0xd6f6ff, scale: 1.05 });

  readonly #snare = new Sprite({ texture: jaws(), y: 0.4, scale: { x: 0.75, y: 0.4 } });

  constructor() {
    super();
    this.addChild(this.#snare, ...this.#flames, ...this.#flakes, ...this.#stars, this.#bubble, this.#guard);
  }

  /** `turn` is the camera's. */
  draw({ statuses }: UnitView, time: number, turn: number): void {
    this.visible = statuses.size > 0;
    if (!this.visible) return;
    const guard = [...statuses.values()].find(({ angle }) => angle !== undefined)?.angle;
    this.#guard.visible = guard !== undefined;
    this.#guard.rotation = (guard ?? 0) + turn;
    this.#snare.visible = statuses.has("snared");
    this.#stars.forEach((sprite, i) => {
      const angle = time / 150 + (i * 2 * Math.PI) / 3;
      sprite.visible = statuses.has("staggered");
      sprite.position.set(Math.cos(angle) * 0.55, -0.7 + Math.sin(angle) * 0.15);
    });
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
