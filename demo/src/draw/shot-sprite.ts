import type { AttackDefinition } from "colyseus-combat";
import type { ProjectileView } from "colyseus-combat/client";
import { Container, Sprite } from "pixi.js";
import { disc } from "./effect-art.ts";
import { shotArt, weaponFor } from "./weapon-art.ts";

/** In widths of a unit. The server's world is flat: the arc of a lob is only drawn. */
const LOB_HEIGHT = 2.5;

/** One projectile. */
export class ShotSprite extends Container {
  readonly #sprite: Sprite;
  readonly #isLob: boolean;
  /** Hitscan has a tracer in place of a sprite. */
  readonly #isInstant: boolean;

  constructor(attack: AttackDefinition | undefined) {
    super();
    const weapon = weaponFor(attack) ?? "bow";
    this.#isLob = weapon === "bomb";
    this.#isInstant = attack?.kind === "ranged" && attack.projectile.motion === "instant";
    if (this.#isLob)
      this.addChild(new Sprite({ texture: disc(), tint: 0, alpha: 0.35, scale: { x: 0.3, y: 0.14 } }));
    this.#sprite = this.addChild(new Sprite(shotArt(weapon)));
  }

  /** `size` is the width of a typical unit, and `turn` is the camera's. */
  draw({ x, y, angle, progress }: ProjectileView, size: number, turn: number): void {
    this.rotation = this.#isLob ? -turn : 0;
    this.visible = !this.#isInstant;
    this.scale.set(size);
    this.position.set(x, y);
    this.#sprite.rotation = this.#isLob ? progress * 9 : angle;
    this.#sprite.y = this.#isLob ? -4 * LOB_HEIGHT * progress * (1 - progress) : 0;
  }
}
