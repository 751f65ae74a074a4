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
 * Takes the positions of a patch; `since` is the time of the patch before. When the stream has reached the
 * very same `seq`, any other difference is one that no event will tell of, so that is taken too.
 */
export function sample(sceneUnits: Units, state: StateShape, since: number, isLevel: boolean): void {
  const { now, seq, units } = state;
  sceneUnits.sampledSeq = seq;
  let present = 0;
  for (const unit of units.values()) {
    const figure = sceneUnits.get(unit.id);
    if (figure && figure.placedSeq <= seq) figure.receivedTrack.add(since, now, unit.x, unit.y);
    if (!isLevel) continue;
    if (figure) reconcile(sceneUnits, figure, unit, now);
    else sceneUnits.enter(snapshotOfUnit(unit), now, now);
    present++;
  }
  if (!isLevel || present === sceneUnits.heard.size) return;
  for (const [id, figure] of sceneUnits.heard)
    if (!figure.gone && !units.get(id)) sceneUnits.leave(figure, now);
}

function reconcile(sceneUnits: Units, figure: SceneUnit, unit: UnitShape, now: number): void {
  if (!sameTraits(figure.receivedTraits, unit)) sceneUnits.receiveTraits(figure, traitsOf(unit), now);
  const statusesDiffer =
    figure.waiting.size === 0 && (unit.statuses?.size ?? 0) !== figure.drawn.statuses.size;
  if (unit.hp === figure.receivedHp && unit.maxHp === figure.receivedMaxHp && !statusesDiffer) return;
  const show = figure.receiveTruth(snapshotOfUnit(unit));
  figure.gate = sceneUnits.add(figure, now, [...figure.waiting.keys()], show);
}
