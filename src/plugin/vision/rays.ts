import type { CombatEvents } from "../../protocol/events.ts";
import { roundFlight, roundPoint } from "../../protocol/precision.ts";
import { OUT_OF_SIGHT, type Moment } from "../../protocol/sightings.ts";
import { along } from "../../shared/geometry.ts";
import { launchOf } from "./sightings.ts";
import type { Eyes } from "./eyes.ts";
import type { Ray } from "./run.ts";

/** A ray that ends this close beyond a stretch, as it does on the face of a wall, counts as ending in it. */
const EDGE = 1e-2;

export interface SeenRay {
  readonly launch: CombatEvents["launch"];
  readonly land: CombatEvents["land"];
}

/**
 * The part of a hidden shooter's ray that is in sight, as an instant projectile with no source. Neither end may reveal
 * how far away the shooter is. So the part starts at the edge of sight even if the shooter hides within sight, and a
 * ray that runs out of range goes on to the far edge.
 */
export function seenPartOf(ray: Ray, eyes: Eyes, moment: Moment): SeenRay | undefined {
  const { id, attack, from, angle, length } = ray;
  // The search needs bounds, because the radius of sight may be infinite.
  const bound = Math.max(2 ** Math.ceil(Math.log2(length + 1)), 2 * eyes.longestFiniteSight);
  const stretches = eyes
    .stretches(ray, { start: length - bound, end: length + bound })
    .filter(({ start, end }) => end > 0 && start < length);
  if (stretches.length === 0) return undefined;
  const { start } = stretches[0]!;
  const edge = stretches.at(-1)!.end;
  const endsInSight = ray.reason !== "out-of-range" && length <= edge + EDGE;
  const end = endsInSight ? length : edge;
  const flight = { id, source: "", attack, motion: "instant", at: moment.at, angle, speed: 0 } as const;
  return {
    launch: launchOf(roundFlight({ ...flight, ...along(from, angle, start), distance: end - start }), moment),
    land: {
      type: "land",
      ...moment,
      projectile: id,
      ...roundPoint(along(from, angle, end)),
      reason: endsInSight ? ray.reason : OUT_OF_SIGHT,
      attack,
    },
  };
}
