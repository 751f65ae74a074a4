import type { UnitView } from "colyseus-combat/client";
import { Container, Sprite, Texture, type ColorSource, type Text } from "pixi.js";
import { teamColour } from "./body-art.ts";
import { INK } from "./paint.ts";
import type { Camera } from "./camera.ts";
import { label, overlap, type TextBox } from "./label.ts";
import { WALL } from "./ground-art.ts";

const WIDTH = 1.4;
const HEIGHT = 0.17;
const EDGE = 0.045;
/** The HP just lost stays as a pale strip, which shrinks by this share of the bar each ms. */
const TRAIL_PER_MS = 0.0005;

/** A name that had to give way to another stays hidden for this long, so that it does not flicker. */
const NAME_HIDDEN_MS = 400;
/** The height that a name takes up, in CSS pixels. */
const NAME_PX = 13;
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
    // At the top of the ground, the bar and its name come down, so as to stay in the picture.
    const top = { x, y: y - size * 1.25, width: 0, height: 2 * (NAME_PX * camera.pixel - WALL) };
    this.position.set(x, top.y + Math.max(0, camera.keepOnGround(top).y - top.y));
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
    this.#drawName(name, camera);
  }

  /** Shows the name and adds it to `names`, unless it would cover one of those or a number. Call it after `draw`. */
  placeName(names: TextBox[], numbers: readonly TextBox[], time: number): void {
    const box = this.#nameBox;
    if (!box) return;
    const isInTheWay = (other: TextBox) => overlap(box, other);
    if (names.some(isInTheWay)) this.#nameHiddenUntil = time + NAME_HIDDEN_MS;
    this.#name!.visible = time >= this.#nameHiddenUntil && !numbers.some(isInTheWay);
    if (this.#name!.visible) names.push(box);
  }

  #drawName(name: string, camera: Camera): void {
    if (name) this.#name ??= this.addChild(label(name, 12, this.#nameColour));
    if (!this.#name) return;
    this.#name.text = name;
    const [size, { pixel }] = [this.scale.x, camera];
    this.#name.scale.set(pixel / size);
    const box = {
      x: this.x,
      y: this.y - EDGE * size - 8 * pixel,
      width: this.#name.width * size,
      height: NAME_PX * pixel,
    };
    this.#nameBox = { ...box, x: camera.keepOnGround({ ...box, width: box.width - 2 * WALL }).x };
    this.#name.position.set((this.#nameBox.x - this.x) / size, (box.y - this.y) / size);
  }
}

function strip(tint: ColorSource): Sprite {
  return new Sprite({ texture: Texture.WHITE, tint, x: -WIDTH / 2, height: HEIGHT });
}
