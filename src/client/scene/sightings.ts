import type { EnterSighting, LeaveSighting } from "../../protocol/sightings.ts";
import type { Scene } from "./scene.ts";

/** Queues a unit's coming into sight, whole, or its going out of it. */
export function receiveSighting(scene: Scene, sighting: EnterSighting | LeaveSighting): void {
  const { at } = sighting;
  if (sighting.type === "enter") {
    const { id, swing } = sighting.unit;
    const unit = scene.units.enter(sighting.unit, at, at);
    if (swing) scene.swings.add(unit, swing, at);
    // Last, so that its handlers find the swing too.
    const event = { type: "enter", seq: 0, at, unit: id } as const;
    scene.enqueue({ event }, at, [unit.barrier], unit.pending);
    return;
  }
  const unit = scene.units.get(sighting.unit);
  if (!unit) return;
  // What comes of its swing is now told as a hit from the fog, with an impact of its own.
  for (const impact of unit.received.swing?.impacts ?? []) if (impact.at > at) impact.resolved = true;
  scene.units.leave(unit, at, { type: "leave", seq: 0, at, unit: sighting.unit });
}
