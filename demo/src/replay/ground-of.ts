import type { ReplayView } from "colyseus-combat/client";
import type { Ground } from "../draw/picture.ts";
import { ARENA } from "../play/arena-ground.ts";

const SAMPLES = 12;

/** A replay does not say how large its world is. This is the arena, grown to hold the units at a few moments. */
export function groundOf(replay: ReplayView): Ground {
  let [left, top, right, bottom] = [ARENA.x, ARENA.y, ARENA.x + ARENA.width, ARENA.y + ARENA.height];
  for (let i = 0; i <= SAMPLES; i++) {
    replay.seek((replay.duration * i) / SAMPLES);
    replay.update();
    for (const { x, y, radius } of replay.units.values()) {
      left = Math.min(left, x - radius);
      top = Math.min(top, y - radius);
      right = Math.max(right, x + radius);
      bottom = Math.max(bottom, y + radius);
    }
  }
  replay.seek(0);
  return { x: left, y: top, width: right - left, height: bottom - top };
}
