import type { CombatEvents } from "../../protocol/events.ts";
import { isBeamAttack } from "../../shared/launch.ts";
import { reachOf } from "../../shared/reach.ts";
import { swingTimes } from "../../shared/swing-timing.ts";
import type { Writable } from "../../shared/writable.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneUnit } from "../scene/unit.ts";
import { directionOf, hasAim } from "./aim.ts";
import { predictBeam } from "./beams.ts";
import { predictBlow, predictGroundCast } from "./blows.ts";
import type { PredictedIds } from "./ids.ts";
import type { Prediction } from "./prediction.ts";
import { predictShots } from "./shots.ts";

// What a prediction does to the picture: its start, its hit frames, and being taken back.

export function drawStart(scene: Scene, unit: SceneUnit, prediction: Prediction, ids: PredictedIds): void {
  const { attack, aim, drawAt, unreleased: times, order } = prediction;
  const id = (prediction.id = ids.create(times.endAt));
  const faces = hasAim(aim) && aim.target !== prediction.unit;
  const keepsFacing = !faces && attack.targets === "self";
  const angle = keepsFacing ? (unit.predictedFacing ?? unit.facing) : directionOf(scene, unit, aim, drawAt);
  if (faces) unit.showFacing(angle);
  const event: Writable<CombatEvents["swing"]> = {
    type: "swing",
    seq: 0,
    at: drawAt,
    id,
    unit: prediction.unit,
    attack: attack.name,
    kind: attack.kind,
    ...aim,
    angle,
    key: Array.from(prediction.keys.keys())[0],
    hitAt: [...times.hitAt],
    endAt: times.endAt,
  };
  if (times.charge) event.charge = times.charge;
  if (attack.channel) event.channel = true;
  if (isBeamAttack(attack)) event.beam = reachOf(unit.drawn.radius, attack.range);
  // The animation has the attack's own lengths, however long the server's start makes the windup.
  prediction.swing = scene.swings.showPredicted(unit, event, swingTimes(attack, 0, order.attackSpeed));
  if (prediction.release) prediction.swing.showPredictedRelease(scene, prediction.times, true);
  scene.emit(event);
}

/** Turns a swing to the player's latest aim, for as long as it has hit frames to come. */
export function drawAim(scene: Scene, { swing, aim, isTurned, times, nextHit }: Prediction): void {
  if (!swing || (!isTurned && !swing.predictedHeading) || nextHit >= times.hitAt.length) return;
  const angle = directionOf(scene, swing.attacker, aim, scene.time);
  swing.predictedHeading = isTurned ? { angle, target: aim.target } : undefined;
  swing.redraw(scene);
}

/** The server will not release a swing as was predicted, so it goes on, and what it launched is taken back. */
export function takeBackRelease(scene: Scene, prediction: Prediction): void {
  const { swing, shots, attack } = prediction;
  prediction.release = undefined;
  prediction.isReleased = false;
  prediction.times = prediction.unreleased;
  swing?.showPredictedRelease(scene, prediction.times, false);
  if (!attack.charge) return;
  prediction.nextHit = 0;
  if (swing) for (const { projectile } of shots) scene.projectiles.takeBack(projectile);
  shots.clear();
}

/** Draws the hit frames that are due, unless the server has already told what came of them. */
export function drawHitFrames(scene: Scene, prediction: Prediction, ids: PredictedIds): void {
  const { swing, attack, times, isSettled, aim, launched } = prediction;
  if (!swing) return;
  for (; times.hitAt[prediction.nextHit]! <= scene.time; prediction.nextHit++) {
    const hit = prediction.nextHit;
    const at = times.hitAt[hit]!;
    const isTold = isSettled && at <= scene.latestServerTime;
    const isCut = swing.attacker.swing !== swing || at > swing.busyUntil;
    if (isTold || isCut) continue;

    const impact = swing.impacts[hit];
    if (impact && !impact.resolved) {
      if (impact.awaitsCue(scene)) return;
      const isOnGround = attack.kind === "cast" && attack.targets !== "self" && aim.target === undefined;
      if (isBeamAttack(attack)) predictBeam(scene, swing, attack, hit);
      else if (isOnGround) predictGroundCast(scene, swing, attack, hit, aim);
      else predictBlow(scene, swing, attack, hit);
    } else if (!isBeamAttack(attack) && attack.projectile && !launched[hit]) {
      predictShots(scene, prediction, hit, ids);
    }
  }
}

/** Ends the predicted projectiles whose hit frame the server has passed or cancelled without launching them. */
export function takeBackUnlaunched(scene: Scene, prediction: Prediction): void {
  const { swing, shots, times, confirmedAt, isSettled } = prediction;
  if (!swing || confirmedAt === undefined || !isSettled) return;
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
