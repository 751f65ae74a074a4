import type { UnitView } from "colyseus-combat/client";
import { Container, Sprite, Texture, type ColorSource, type Text } from "pixi.js";
import { teamColour } from "./body-art.ts";
import { INK } from "./paint.ts";
import type { Camera } from "./camera.ts";
import { label, overlap, type TextBox } from "./label.ts";

const WIDTH = 1.4;
const HEIGHT = 0.17;
const EDGE = 0.045;
/** The HP just lost stays as a pale strip, which shrinks by this share of the bar each ms. */
const TRAIL_PER_MS = 0.0005;

/** A name that had to give way stays hidden for this long, so that it does not flicker. */
const NAME_HIDDEN_MS = 400;
const PENDING_COLOUR = 0xff4fd8;

/** A unit's name and HP, with the part that a pending hit has at stake. The bar itself is never eased: it drops in the frame in which the HP does. */
export class HpBar extends Container {
  readonly #trail = strip(0xfff1d6);
  readonly #fill: Sprite;
  readonly #pending = strip(PENDING_COLOUR);
  readonly #shield = strip(0xffe08a);
  readonly #nameColour: number;
  #name: Text | undefined;
  #trailShare = 0;
  #nameBox: TextBox | undefined;
  #nameHiddenUntil = -Infinity;

  constructor(unit: UnitView, isMine: boolean) {
    super();
    this.#fill = strip(isMine ? 0x6ee7a0 : teamColour(unit.team));
    const back = strip(INK);
    back.position.set(-WIDTH / 2 - EDGE, -EDGE);
    back.setSize(WIDTH + 2 * EDGE, HEIGHT + 2 * EDGE);
    this.#shield.height = HEIGHT / 2.5;
    this.addChild(back, this.#trail, this.#fill, this.#pending, this.#shield);
    this.#nameColour = isMine ? 0xffc857 : 0xdfe5f2;
  }

  /** The bar is to its unit's scale, and the name to the screen's. */
  draw(unit: UnitView, name: string, camera: Camera, dtMs: number): void {
    const size = unit.radius * 2 || 1;
    const { x, y } = camera.toUpright(unit);
    this.position.set(x, y - size * 1.25);
    this.scale.set(size);
    const share = unit.hp / unit.maxHp;
    let shield = 0;
    for (const status of unit.statuses.values()) shield += status.shield;
    this.#trailShare = Math.max(share, this.#trailShare - dtMs * TRAIL_PER_MS);
    this.#fill.width = WIDTH * share;
    const atStake = Math.min(unit.pendingDamage, unit.hp) / unit.maxHp;
    this.#pending.width = WIDTH * atStake;
    this.#pending.x = WIDTH * (share - atStake - 0.5);
    this.#trail.width = WIDTH * this.#trailShare;
    this.#shield.width = WIDTH * Math.min(1, shield / unit.maxHp);
    this.alpha = this.#trailShare > 0 ? 1 : 0.35;
    this.#drawName(name, camera.pixel / size);
  }

  /** Shows the name and adds it to `taken`, unless it would cover something there. Call it after `draw`. */
  placeName(taken: TextBox[], time: number): void {
    const box = this.#nameBox;
    if (!box) return;
    if (taken.some((other) => overlap(box, other))) this.#nameHiddenUntil = time + NAME_HIDDEN_MS;
    this.#name!.visible = time >= this.#nameHiddenUntil;
    if (this.#name!.visible) taken.push(box);
  }

  #drawName(name: string, pixel: number): void {
    if (name) this.#name ??= this.addChild(label(name, 12, this.#nameColour));
    if (!this.#name) return;
    this.#name.text = name;
    this.#name.scale.set(pixel);
    this.#name.position.set(0, -EDGE - 8 * pixel);
    const size = this.scale.x;
    const [x, y] = [this.x, this.y + this.#name.y * size];
    this.#nameBox = { x, y, width: this.#name.width * size, height: 13 * pixel * size };
  }
}

function strip(tint: ColorSource): Sprite {
  return new Sprite({ texture: Texture.WHITE, tint, x: -WIDTH / 2, height: HEIGHT });
}
