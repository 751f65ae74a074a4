import type { ReplayView, UnitView } from "colyseus-combat/client";
import { HEIGHT, WIDTH } from "../../../rooms/arena-rules.ts";
import { FIGHTER_KINDS } from "../../../rooms/skirmish/fighters.ts";
import type { Ground, Rectangle } from "../draw/picture.ts";
import { SKIRMISH } from "../play/terrain.ts";

const SAMPLES = 12;
/** Around the units of an unknown world, in their radii. It leaves room for a name and an HP bar. */
const MARGIN = 4;

const ARENA: Ground = { x: 0, y: 0, width: WIDTH, height: HEIGHT };

/** A replay holds no map and no list of who takes part, so these are worked out from a few of its moments. */
export interface Survey {
  /** That of the demo's room that it fits, or else one that just holds its units. */
  readonly ground: Ground;
  /** By id, each as it was last seen. */
  readonly units: ReadonlyMap<string, UnitView>;
}

/** Leaves the replay at its start. */
export function survey(replay: ReplayView): Survey {
  const units = new Map<string, UnitView>();
  let [left, top, right, bottom, largest] = [Infinity, Infinity, -Infinity, -Infinity, 0];
  for (let i = 0; i <= SAMPLES; i++) {
    replay.seek((replay.duration * i) / SAMPLES);
    replay.update();
    for (const unit of replay.units.values()) {
      units.set(unit.id, unit);
      [left, right] = [Math.min(left, unit.x), Math.max(right, unit.x)];
      [top, bottom] = [Math.min(top, unit.y), Math.max(bottom, unit.y)];
      largest = Math.max(largest, unit.radius);
    }
  }
  replay.seek(0);
  if (units.size === 0) return { ground: ARENA, units };

  const used = { x: left, y: top, width: right - left, height: bottom - top };
  const kinds: readonly string[] = FIGHTER_KINDS;
  const known = [...units.values()].every(({ kind }) => kinds.includes(kind)) ? SKIRMISH : ARENA;
  return { ground: holds(known, used) ? known : around(used, MARGIN * largest || 1), units };
}

function holds(outer: Rectangle, { x, y, width, height }: Rectangle): boolean {
  return (
    x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height
  );
}

/** It is at least half as tall as it is wide, so that a fight along one line still has a floor. */
function around({ x, y, width, height }: Rectangle, margin: number): Ground {
  const wide = width + 2 * margin;
  const tall = Math.max(height + 2 * margin, wide / 2);
  return { x: x - margin, y: y + (height - tall) / 2, width: wide, height: tall };
}
