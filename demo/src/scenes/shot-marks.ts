import type { CombatView, Point } from "colyseus-combat/client";
import { Container, Sprite, Texture } from "pixi.js";
import { angleTo, distance } from "../../../rooms/skirmish/geometry.ts";
import { ring } from "../draw/effect-art.ts";

const [LINE_COLOUR, RING_COLOUR] = [0xffc857, 0x6ee7a0];
/** A little more than a unit's. */
const RING_RADIUS = 0.55;

/** An instant shot is gone in a frame. These stay: a ring where it was aimed, and its line as this view drew it. */
export function shotMarks(view: CombatView): Container {
  const marks = new Container();
  view.on("swing", ({ point }) => {
    if (point)
      marks.addChild(new Sprite({ texture: ring(), tint: RING_COLOUR, ...point, scale: RING_RADIUS }));
  });
  view.on("launch", (launch) => marks.addChild(line(launch, view.projectiles.get(launch.id) ?? launch)));
  return marks;
}

function line(from: Point, to: Point): Sprite {
  const place = { x: from.x, y: from.y, rotation: angleTo(from, to), anchor: { x: 0, y: 0.5 } };
  const sprite = new Sprite({ texture: Texture.WHITE, tint: LINE_COLOUR, ...place });
  sprite.setSize(distance(from, to), 0.06);
  return sprite;
}
