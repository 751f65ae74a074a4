import type { ReplayView, UnitView } from "colyseus-combat/client";
import { HEIGHT, WIDTH } from "../../../rooms/arena-rules.ts";
import { FIGHTER_KINDS } from "../../../rooms/skirmish/fighters.ts";
import type { Ground, Rectangle } from "../draw/picture.ts";
import { SKIRMISH } from "../play/modes.ts";

/** The replay is played through in steps of this many ms, or in longer ones if that would take too many. */
const [STEP_MS, MAX_STEPS] = [1000, 2000];
/** It lets the page draw this often, in real ms. */
const PAUSE_EVERY_MS = 50;
/** Around the units of an unknown world, in their radii. It leaves room for a name and an HP bar. */
const MARGIN = 4;
const ARENA: Ground = { x: 0, y: 0, width: WIDTH, height: HEIGHT };

export interface Death {
  readonly seq: number;
  readonly at: number;
  readonly victim: UnitView;
  readonly killer: UnitView | undefined;
}

/** A replay holds no map, no list of who takes part and no score, so these are worked out by playing it through. */
export interface Survey {
  /** That of the demo's room that it fits, or else one that just holds its units. */
  readonly ground: Ground;
  /** By id: each unit as it was last seen, and the combat time at which it first appears. */
  readonly cast: ReadonlyMap<string, { readonly unit: UnitView; readonly since: number }>;
  readonly deaths: readonly Death[];
}

/** Leaves the replay at its start. */
export async function survey(replay: ReplayView): Promise<Survey> {
  const cast = new Map<string, { unit: UnitView; since: number }>();
  const deaths: Death[] = [];
  let [left, top, right, bottom, largest] = [Infinity, Infinity, -Infinity, -Infinity, 0];
  function see(unit: UnitView | undefined, at: number): void {
    if (!unit) return;
    cast.set(unit.id, { unit, since: cast.get(unit.id)?.since ?? at });
    [left, right] = [Math.min(left, unit.x), Math.max(right, unit.x)];
    [top, bottom] = [Math.min(top, unit.y), Math.max(bottom, unit.y)];
    largest = Math.max(largest, unit.radius);
  }

  const stops = [
    replay.on("spawn", ({ unit, at }) => see(replay.units.get(unit), at)),
    replay.on("death", ({ seq, at, unit, killer = "" }) => {
      const victim = cast.get(unit)?.unit ?? replay.units.get(unit);
      if (victim) deaths.push({ seq, at, victim, killer: cast.get(killer)?.unit });
    }),
  ];
  // One ms of this clock is one step.
  replay.speed = Math.max(STEP_MS, replay.duration / MAX_STEPS);
  let pausedAt = performance.now();
  for (let step = 0; step < replay.duration / replay.speed + 1; step++) {
    replay.update(step);
    for (const unit of replay.units.values()) see(unit, replay.time);
    if (performance.now() < pausedAt + PAUSE_EVERY_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    pausedAt = performance.now();
  }
  for (const stop of stops) stop();
  replay.seek(0);
  if (cast.size === 0) return { ground: ARENA, cast, deaths };

  const used = { x: left, y: top, width: right - left, height: bottom - top };
  const kinds: readonly string[] = FIGHTER_KINDS;
  const known = [...cast.values()].every(({ unit }) => kinds.includes(unit.kind)) ? SKIRMISH.ground : ARENA;
  return { ground: holds(known, used) ? known : around(used, MARGIN * largest || 1), cast, deaths };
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
