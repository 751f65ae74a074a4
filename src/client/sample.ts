import {
  sameTraits,
  snapshotOfUnit,
  traitsOf,
  type StateShape,
  type UnitShape,
} from "../protocol/snapshot.ts";
import type { Figure } from "./figure.ts";
import type { Figures } from "./figures.ts";

/**
 * Takes the positions of a patch; `since` is the time of the patch before. When the stream has reached the
 * very same `seq`, any other difference is one that no event will tell of, so that is taken too.
 */
export function sample(figures: Figures, state: StateShape, since: number, isLevel: boolean): void {
  const { now, seq, units } = state;
  figures.sampledSeq = seq;
  let present = 0;
  for (const unit of units.values()) {
    const figure = figures.get(unit.id);
    if (figure && figure.placedSeq <= seq) figure.heardTrack.add(since, now, unit.x, unit.y);
    if (!isLevel) continue;
    if (figure) reconcile(figures, figure, unit, now);
    else figures.enter(snapshotOfUnit(unit), now, now);
    present++;
  }
  if (!isLevel || present === figures.heard.size) return;
  for (const [id, figure] of figures.heard) if (!figure.gone && !units.get(id)) figures.leave(figure, now);
}

function reconcile(figures: Figures, figure: Figure, unit: UnitShape, now: number): void {
  if (!sameTraits(figure.heardTraits, unit)) figures.hearTraits(figure, traitsOf(unit), now);
  const statusesDiffer =
    figure.waiting.size === 0 && (unit.statuses?.size ?? 0) !== figure.drawn.statuses.size;
  if (unit.hp === figure.heardHp && unit.maxHp === figure.heardMaxHp && !statusesDiffer) return;
  const show = figure.hearTruth(snapshotOfUnit(unit));
  figure.gate = figures.add(figure, now, [...figure.waiting.keys()], show);
}
