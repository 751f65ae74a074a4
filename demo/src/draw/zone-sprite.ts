import type { AttackDefinition } from "colyseus-combat";
import type { ZoneView } from "colyseus-combat/client";
import { Container, Sprite } from "pixi.js";
import { teamColour } from "./body-art.ts";
import { disc, flame, jaws, ring } from "./effect-art.ts";

const FADE_MS = 200;
const FLAMES = 11;
/** Seeds that each turn by this much, as a sunflower's do, cover a disc evenly. */
const GOLDEN_ANGLE = 2.4;

/** One zone. Its art has a radius of 1. */
export class ZoneSprite extends Container {
  readonly #fill: Sprite;
  readonly #rim: Sprite;
  readonly #flames: Sprite[];

  constructor(attack: AttackDefinition | undefined) {
    super();
    const isFire = attack?.zone?.damageType === "fire";
    const tint = isFire ? 0xff7a2e : attack?.zone?.heal ? 0x6ee7a0 : 0xc5b3e6;
    this.#fill = new Sprite({ texture: disc(), tint });
    this.#flames = Array.from({ length: isFire ? FLAMES : 0 }, (_, i) => {
      const [out, angle] = [0.85 * Math.sqrt((i + 0.5) / FLAMES), i * GOLDEN_ANGLE];
      return new Sprite({ texture: flame(), x: Math.cos(angle) * out, y: Math.sin(angle) * out });
    });
    this.#rim = new Sprite({ texture: ring(), tint, alpha: 0.8 });
    this.addChild(this.#fill, this.#rim, ...this.#flames);
    if (attack?.zone?.trigger === "enter") this.addChild(new Sprite({ texture: jaws(), scale: 0.85 }));
  }

  /** `team` is that of its source, while that is in the picture. The rim says whose it is. */
  draw(
    { x, y, radius, since, until, everyMs }: ZoneView,
    time: number,
    team: string | undefined,
    turn: number,
  ): void {
    this.rotation = -turn;
    if (team !== undefined) this.#rim.tint = teamColour(team);
    this.position.set(x, y);
    this.scale.set(radius);
    this.alpha = Math.max(0, Math.min(1, (time - since) / FADE_MS, (until - time) / FADE_MS));
    // It flares each time that it acts.
    this.#fill.alpha = everyMs ? 0.34 - 0.16 * (((time - since) / everyMs) % 1) : 0.1;
    this.#flames.forEach((sprite, i) => sprite.scale.set(0.14, 0.18 + 0.04 * Math.sin(time / 70 + i * 2)));
  }
}
