import type { UnitView } from "colyseus-combat/client";
import { Container, Sprite, Texture, type ColorSource, type Text } from "pixi.js";
import { teamColour } from "./body-art.ts";
import { label } from "./label.ts";
import { INK } from "./paint.ts";

const WIDTH = 1.4;
const HEIGHT = 0.17;
const EDGE = 0.045;
/** The HP just lost stays as a pale strip, which shrinks by this share of the bar each ms. */
const TRAIL_PER_MS = 0.0005;

/** A unit's name and HP. The bar itself is never eased: it drops in the frame in which the HP does. */
export class HpBar extends Container {
  readonly #trail = strip(0xfff1d6);
  readonly #fill: Sprite;
  readonly #shield = strip(0xffe08a);
  readonly #nameColour: number;
  #name: Text | undefined;
  #trailShare = 0;

  constructor(unit: UnitView, isMine: boolean) {
    super();
    this.#fill = strip(isMine ? 0x6ee7a0 : teamColour(unit.team));
    const back = strip(INK);
    back.position.set(-WIDTH / 2 - EDGE, -EDGE);
    back.setSize(WIDTH + 2 * EDGE, HEIGHT + 2 * EDGE);
    this.#shield.height = HEIGHT / 2.5;
    this.addChild(back, this.#trail, this.#fill, this.#shield);
    this.#nameColour = isMine ? 0xffc857 : 0xdfe5f2;
  }

  /** The bar is to its unit's scale, and the name to the screen's: `pixel` is world units to a CSS pixel. */
  draw(unit: UnitView, name: string, dtMs: number, pixel: number): void {
    const size = unit.radius * 2 || 1;
    this.position.set(unit.x, unit.y - size * 1.25);
    this.scale.set(size);
    const share = unit.hp / unit.maxHp;
    let shield = 0;
    for (const status of unit.statuses.values()) shield += status.shield;
    this.#trailShare = Math.max(share, this.#trailShare - dtMs * TRAIL_PER_MS);
    this.#fill.width = WIDTH * share;
    this.#trail.width = WIDTH * this.#trailShare;
    this.#shield.width = WIDTH * Math.min(1, shield / unit.maxHp);
    this.alpha = this.#trailShare > 0 ? 1 : 0.35;
    this.#drawName(name, pixel / size);
  }

  #drawName(name: string, pixel: number): void {
    if (name) this.#name ??= this.addChild(label(name, 12, this.#nameColour));
    if (!this.#name) return;
    this.#name.text = name;
    this.#name.scale.set(pixel);
    this.#name.position.set(0, -EDGE - 8 * pixel);
  }
}

function strip(tint: ColorSource): Sprite {
  return new Sprite({ texture: Texture.WHITE, tint, x: -WIDTH / 2, height: HEIGHT });
}
