import type { CombatEvent } from "../../protocol/events.ts";
import type { Snapshot } from "../../protocol/snapshot.ts";
import { Trajectory } from "../../shared/flight/trajectory.ts";
import type { PredictedIds } from "./ids.ts";
import type { OwnFighter } from "./own-fighter.ts";
import type { Prediction } from "./prediction.ts";

// Matches the server's swings and projectiles with the predicted ones, so that each pair has one id.

/** `event` is about the unit, and still has the server's ids. */
export function matchEvent(own: OwnFighter, event: CombatEvent, ids: PredictedIds): void {
  const predictions = Array.from(own.predictions);
  switch (event.type) {
    case "swing": {
      const { key, attack, at, startAt = at } = event;
      own.noteAccepted(attack);
      const prediction =
        predictions.find(
          (other) => !other.isConfirmed && other.key === key && other.attack.name === attack,
        ) ?? predictions.find((other) => other.overlaps(attack, startAt));
      if (!prediction) return;
      confirm(prediction, event.id, ids);
      prediction.toldHitAt = event.hitAt;
      return ids.keep(prediction.viewId, event.endAt);
    }
    case "release":
      for (const prediction of predictions)
        if (prediction.id === event.swing) prediction.toldHitAt = event.hitAt;
      return;
    case "launch": {
      const { at, spentAt } = new Trajectory(event);
      ids.keep(ids.toView(event.swing), spentAt);
      const prediction = predictions.find(({ id }) => id > 0 && id === event.swing);
      const shot = (event.jump ?? event.continues) ? undefined : prediction?.takeShot(at);
      if (!shot) return;
      ids.link(shot.drawn.id, event.id);
      return ids.keep(shot.drawn.id, spentAt);
    }
    // An order that has no answer yet came too late. If it starts a swing in a new life, that is another swing.
    case "death":
      return own.abandon("dead");
    case "remove":
      return own.abandon("removed");
  }
}

/** The view is about to reset from `snapshot`. The swing that the unit has there may be one that was predicted. */
export function matchSnapshot(own: OwnFighter, { units }: Snapshot, ids: PredictedIds): void {
  const swing = units.find(({ id }) => id === own.id)?.swing;
  for (const prediction of own.predictions) {
    if (swing && ids.toView(swing.id) === swing.id && prediction.overlaps(swing.attack, swing.at))
      confirm(prediction, swing.id, ids);
    prediction.swing = undefined;
    prediction.shots.clear();
  }
}

function confirm(prediction: Prediction, id: number, ids: PredictedIds): void {
  prediction.id = id;
  ids.link(prediction.viewId, id);
}
