import type { CombatView, Point, ViewEvents } from "colyseus-combat/client";
import { Container, Sprite, Texture } from "pixi.js";
import { angleTo, distance } from "../../../rooms/skirmish/geometry.ts";
import { ring, star } from "../draw/effect-art.ts";

const [LINE_COLOUR, RING_COLOUR] = [0xffc857, 0x6ee7a0];
/** A little more than a unit's. */
const RING_RADIUS = 0.55;

/** An instant shot is gone in a frame. These stay: a ring where it was aimed, its line, and a star where it struck. */
export class ShotMarks extends Container {
  readonly #view: CombatView;
  readonly #launches: ViewEvents["launch"][] = [];

  constructor(view: CombatView) {
    super();
    this.#view = view;
    view.on("swing", ({ point }) => {
      if (point)
        this.addChild(new Sprite({ texture: ring(), tint: RING_COLOUR, ...point, scale: RING_RADIUS }));
    });
    view.on("launch", (launch) => this.#launches.push(launch));
    view.on("impact", ({ x, y }) => this.addChild(new Sprite({ texture: star(), x, y, scale: 0.4 })));
  }

  /** Call it after the view's `update`, when the shot's tip is where it ended. */
  draw(): void {
    for (const launch of this.#launches.splice(0))
      this.addChild(line(launch, this.#view.projectiles.get(launch.id) ?? launch));
  }
}

function line(from: Point, to: Point): Sprite {
  const place = { x: from.x, y: from.y, rotation: angleTo(from, to), anchor: { x: 0, y: 0.5 } };
  const sprite = new Sprite({ texture: Texture.WHITE, tint: LINE_COLOUR, ...place });
  sprite.setSize(distance(from, to), 0.06);
  return sprite;
}
