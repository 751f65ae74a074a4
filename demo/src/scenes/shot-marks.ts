import type { UnitView, ViewEvents } from "colyseus-combat/client";
import { Container, Sprite, Texture } from "pixi.js";
import { ring } from "../draw/effect-art.ts";

const MARK = { tint: 0xffc857, alpha: 0.7 };

/** An instant shot is gone in a frame. These stay: its line, and a ring where its target was drawn in that frame. */
export function shotMarks({ x, y, angle, distance }: ViewEvents["launch"], target: UnitView): Container {
  const line = new Sprite({
    ...MARK,
    texture: Texture.WHITE,
    anchor: { x: 0, y: 0.5 },
    x,
    y,
    rotation: angle,
  });
  line.setSize(distance, 0.05);
  const outline = new Sprite({
    ...MARK,
    texture: ring(),
    x: target.x,
    y: target.y,
    scale: target.radius * 1.1,
  });
  return new Container({ children: [line, outline] });
}
