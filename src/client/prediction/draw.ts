import type { CombatEvents } from "../../protocol/events.ts";
import { swingTimes } from "../../shared/swing-timing.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneUnit } from "../scene/unit.ts";
import { directionOf } from "./aim.ts";
import { predictBlow } from "./blows.ts";
import type { PredictedIds } from "./ids.ts";
import type { Prediction } from "./prediction.ts";
import { predictShots } from "./shots.ts";

// What a prediction does to the picture: its start, its hit frames, and being taken back.

export function drawStart(scene: Scene, unit: SceneUnit, prediction: Prediction, ids: PredictedIds): void {
  const { attack, aim, drawAt, times, order } = prediction;
  const id = (prediction.id = ids.create(times.endAt));
  const event: CombatEvents["swing"] = {
    type: "swing",
    seq: 0,
    at: drawAt,
    id,
    unit: prediction.unit,
    attack: attack.name,
    kind: attack.kind,
    ...aim,
    angle: directionOf(scene, unit, aim, drawAt),
    key: [...prediction.keys.keys()][0],
    hitAt: [...times.hitAt],
    endAt: times.endAt,
  };
  // The animation has the attack's own lengths, however long the server's start makes the windup.
  prediction.swing = scene.swings.showPredicted(unit, event, swingTimes(attack, 0, order.attackSpeed));
  scene.emit(event);
}

/** Draws the hit frames that are due, unless the server has already told what came of them. */
export function drawHitFrames(scene: Scene, prediction: Prediction, ids: PredictedIds): void {
  const { swing, attack, times, confirmedAt, launched } = prediction;
  if (!swing) return;
  for (; times.hitAt[prediction.nextHit]! <= scene.time; prediction.nextHit++) {
    const hit = prediction.nextHit;
    const at = times.hitAt[hit]!;
    const isTold = confirmedAt !== undefined && at <= scene.latestServerTime;
    const isCut = swing.attacker.swing !== swing || at > swing.busyUntil;
    if (isTold || isCut) continue;

    const impact = swing.impacts[hit];
    if (impact && !impact.resolved) {
      if (impact.awaitsCue(scene)) return;
      predictBlow(scene, swing, attack, hit);
    } else if (attack.projectile && !launched[hit]) {
      predictShots(scene, prediction, hit, ids);
    }
  }
}

/** Ends the predicted projectiles whose hit frame the server has passed or cancelled without launching them. */
export function takeBackUnlaunched(scene: Scene, { swing, shots, times, confirmedAt }: Prediction): void {
  if (!swing || confirmedAt === undefined) return;
  for (const shot of shots) {
    const at = times.hitAt[shot.hit] ?? Infinity;
    if (at <= swing.busyUntil && Math.max(at, confirmedAt) >= scene.latestServerTime) continue;
    shots.delete(shot);
    scene.projectiles.takeBack(shot.projectile);
  }
}

export function takeBack(scene: Scene, { swing, shots, unit }: Prediction, reason: string): void {
  if (!swing) return;
  scene.swings.takeBack(swing);
  scene.emit({ type: "cancel", seq: 0, at: scene.time, swing: swing.drawn.id, unit, reason });
  for (const { projectile } of shots) scene.projectiles.takeBack(projectile);
}
