import {
  sameTraits,
  snapshotOfUnit,
  traitsOf,
  type StateShape,
  type UnitShape,
} from "../../protocol/snapshot.ts";
import type { SceneUnit } from "./unit.ts";
import type { Units } from "./units.ts";

/**
 * Takes the positions from a patch. `since` is the time of the patch before. If the stream has reached the same `seq`
 * as the patch (`isInSync`), no event will explain any other difference, so those are taken from the patch too.
 */
export function receivePatch(units: Units, state: StateShape, since: number, isInSync: boolean): void {
  const { now, seq } = state;
  units.patchSeq = seq;
  let place = 0;
  for (const synced of state.units.values()) {
    const unit = units.getAt(place++, synced.id);
    if (unit && unit.received.pathSeq <= seq) unit.received.path.add(since, now, synced.x, synced.y);
    if (!isInSync) continue;
    if (unit) reconcile(units, unit, synced, now);
    else units.enter(snapshotOfUnit(synced), now, now);
  }
  units.forgetPlacesFrom(place);
  if (!isInSync || state.units.size === units.received.size) return;
  for (const [id, unit] of units.received) {
    if (!unit.received.hasLeft && !state.units.get(id)) units.leave(unit, now);
  }
}

function reconcile(units: Units, unit: SceneUnit, synced: UnitShape, now: number): void {
  const { received } = unit;
  if (!sameTraits(received.traits, synced)) units.receiveTraits(unit, traitsOf(synced), now);
  // A unit that has never had a status has no map of them.
  const { statuses } = synced;
  const statusesDiffer = statuses && unit.pending.size === 0 && statuses.size !== unit.unpredictedStatusCount;
  if (synced.hp !== received.hp || synced.maxHp !== received.maxHp || statusesDiffer)
    units.receiveVitals(unit, snapshotOfUnit(synced), now);
}
