import { swingEvent } from "../../protocol/swing-event.ts";
import type { HitFrameDue, Started } from "../../shared/fighter/moment.ts";
import { isTooEarly } from "../../shared/fighter/readiness.ts";
import type { CooldownState, Swing } from "../../shared/fighter/state.ts";
import { beamLength } from "../../shared/flight/launch.ts";
import type { Times } from "../scene/animation.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneSwing } from "../scene/swing.ts";
import type { DrawnStatus } from "../scene/unit.ts";
import type { Dashes } from "./dashes.ts";
import { isCertain, isSameSwing, outputsOf, type Forecast, type Replayed } from "./forecast.ts";
import type { PredictedIds } from "./ids.ts";
import type { OwnFighter } from "./own-fighter.ts";
import { drawHitFrames } from "./own-hits.ts";
import { Prediction, type PredictedShot } from "./prediction.ts";
import type { Subject } from "./surroundings.ts";

// Compares a forecast with what has been drawn, and then draws, retimes or takes back.

/** Moves the swings that are being drawn to their latest expected times. Call it before units are drawn. */
export function retimeSwings(subject: Subject, [usual]: Forecast): void {
  const { own, scene } = subject;
  for (const prediction of own.predictions) {
    const expected = prediction.isConfirmed ? undefined : expectedSwing(subject, usual, prediction);
    if (!expected) continue;
    prediction.startAt = expected.startAt;
    prediction.swing?.retime(expected.startAt, timesOf(expected));
  }
  for (const expected of usual.swings) {
    const swing = drawnSwing(subject, expected);
    if (!swing || swing.isReleased) continue;
    if (expected.isReleased) swing.showPredictedRelease(scene, timesOf(expected), true);
    else if (swing.drawn.released) takeBackRelease(subject, swing, expected);
  }
}

/**
 * The replayed swing that a prediction stands for. If the prediction's own order starts no swing, the prediction is
 * moved to another order that does.
 */
function expectedSwing({ own }: Subject, usual: Replayed, prediction: Prediction): Swing | undefined {
  const same = usual.swings.find((swing) => isSameSwing(prediction, swing));
  if (same || (prediction.refusal !== undefined && !isTooEarly(prediction.refusal))) return same;
  const other = usual.swings.find(
    (swing) =>
      swing.id === 0 &&
      swing.key !== undefined &&
      !predictionOf(own, swing) &&
      prediction.overlaps(swing.attack.name, swing.startAt),
  );
  if (!other) return undefined;
  prediction.key = other.key;
  prediction.refusal = undefined;
  return other;
}

/**
 * The server will not release a swing as was predicted. The swing goes on, and any shots that its charge launched are
 * taken back.
 */
function takeBackRelease({ own, scene }: Subject, swing: SceneSwing, expected: Swing): void {
  swing.showPredictedRelease(scene, timesOf(expected), false);
  const prediction = predictionOf(own, expected);
  if (!prediction || !expected.charge) return;
  prediction.nextHit = 0;
  takeBackShots(scene, prediction);
}

/** Call it after the server's changes have been shown. */
export function drawForecast(subject: Subject, forecast: Forecast, ids: PredictedIds, dashes: Dashes): void {
  const { own, scene, unit } = subject;
  const [usual] = forecast;
  for (const prediction of own.predictions) if (isRefused(own, prediction)) takeBack(own, scene, prediction);

  for (const started of outputsOf(usual, "started")) {
    const { swing, wantedAt } = started;
    // Just after a reset, the picture is ahead of the time being drawn.
    const isDue = unit.drawn.alive && wantedAt <= Math.max(scene.time, scene.snapshotAt);

    const isNew = swing.key !== undefined && !predictionOf(own, swing);
    if (!isDue || !isNew || !isCertain(forecast, started)) continue;
    const prediction = drawStart(subject, started, ids);
    const dash = outputsOf(usual, "dash").find((output) => output.swing === swing);
    if (dash) dashes.add(subject, prediction, dash, wantedAt);
  }
  for (const swing of usual.swings) steer(subject, forecast, swing);

  for (const prediction of own.predictions) {
    const framesIn = (replayed: Replayed) =>
      outputsOf(replayed, "hitFrame").filter(({ swing }) => isSameSwing(prediction, swing));
    const frames = forecast.map(framesIn);
    const isCertainFrame = ({ index }: HitFrameDue) =>
      frames.every((all) => all.some((frame) => frame.index === index));
    drawHitFrames(subject, prediction, frames[0]!.filter(isCertainFrame), ids);
    if (!prediction.isConfirmed) continue;

    // The server has passed or cancelled these hit frames, and launched nothing.
    takeBackShots(
      scene,
      prediction,
      ({ hit }) => !frames.some((all) => all.some(({ index }) => index === hit)),
    );
    const told = own.sent!.swing;
    if (told?.id !== prediction.id || told.endAt < Math.min(scene.time, scene.latestServerTime))
      forget(own, scene, prediction);
  }
}

/** An unconfirmed prediction stands only while its order is unanswered, or is held or repeated by the server. */
function isRefused(own: OwnFighter, { isConfirmed, refusal, key }: Prediction): boolean {
  const { held, repeat } = own.sent ?? {};
  return (
    !isConfirmed && (refusal !== undefined || !(own.withKey(key) || held?.key === key || repeat?.key === key))
  );
}

function drawStart({ own, scene, unit }: Subject, started: Started, ids: PredictedIds): Prediction {
  const { swing, times, wantedAt } = started;
  const prediction = new Prediction(ids.create(times.endAt), started);
  own.predictions.add(prediction);
  const beam = beamLength(prediction.attack, unit.drawn.radius);
  const event = swingEvent(own.id, prediction.viewId, started, beam);
  event.at = wantedAt;
  prediction.swing = scene.swings.showPredicted(unit, event, swing.startAt);
  if (swing.isReleased) prediction.swing.showPredictedRelease(scene, timesOf(swing), true);
  scene.emit(event);
  return prediction;
}

/** Turns a swing to its player's latest aim, or ends it if its player has stopped it in time. */
function steer(subject: Subject, forecast: Forecast, expected: Swing): void {
  const { scene, unit } = subject;
  const swing = drawnSwing(subject, expected);
  if (!swing) return;
  const { aim, angle, turned, hitAt, endHit } = expected;
  if (turned || swing.predictedHeading) {
    swing.predictedHeading = turned && { angle, target: aim.target };
    swing.redraw(scene);
  }
  const isStopped = forecast.every((replayed) =>
    outputsOf(replayed, "cancelled").some(
      (output) => output.reason === "stopped" && isSameSwing(expected, output.swing),
    ),
  );
  // The hit frames that the server deals before the stop arrives are still drawn.
  if (!isStopped || scene.previousTime < (hitAt[endHit - 1] ?? -Infinity)) return;
  swing.isStopped = true;
  unit.showCancel(swing.drawn.id);
}

/**
 * The statuses that the unit is predicted to give itself, and that the server has not reported yet. A status that it is
 * predicted to clear maps to undefined.
 */
export function predictedStatuses(
  { own, scene, rules }: Subject,
  forecast: Forecast,
): Map<string, DrawnStatus | undefined> {
  const statuses = new Map<string, DrawnStatus | undefined>();
  const [usual] = forecast;
  for (const { status, at, swing } of outputsOf(usual, "cleared"))
    if (at <= scene.time && predictionOf(own, swing)) statuses.set(status.rule.name, undefined);
  for (const { status, swing } of outputsOf(usual, "status")) {
    const { stacks, since, until, rule } = status;
    const prediction = predictionOf(own, swing!);
    if (!prediction || since > scene.time || until <= scene.time) continue;
    const isCertainStatus = forecast.every((replayed) =>
      outputsOf(replayed, "status").some(
        (other) => other.status.rule === rule && isSameSwing(prediction, other.swing!),
      ),
    );
    const shield = rules.statuses.get(rule.name)!.shield * stacks;
    const guard = rule.guard && { angle: usual.fighter.facing };
    if (isCertainStatus) statuses.set(rule.name, { stacks, since, until, shield, ...guard });
  }
  return statuses;
}

/** By attack, the cooldowns and magazines that the drawn swings and the reloads have changed. */
export function predictedCooldowns({ own }: Subject, [usual]: Forecast): Map<string, CooldownState> {
  const cooldowns = new Map<string, CooldownState>();
  for (const { attack, state, swing } of outputsOf(usual, "cooldown"))
    if (!swing || predictionOf(own, swing)) cooldowns.set(attack, state);
  return cooldowns;
}

/** Takes back a swing that was drawn, and that the server will not start. */
export function takeBack(own: OwnFighter, scene: Scene, prediction: Prediction): void {
  const { swing, viewId, isConfirmed, refusal: reason = "unconfirmed" } = prediction;
  if (swing && !isConfirmed) {
    scene.swings.takeBack(swing);
    scene.emit({ type: "cancel", seq: 0, at: scene.time, swing: viewId, unit: own.id, reason });
  }
  forget(own, scene, prediction);
}

function forget(own: OwnFighter, scene: Scene, prediction: Prediction): void {
  own.predictions.delete(prediction);
  takeBackShots(scene, prediction);
}

function takeBackShots(
  scene: Scene,
  { shots }: Prediction,
  isUnlaunched: (shot: PredictedShot) => boolean = () => true,
): void {
  for (const shot of shots) {
    if (!isUnlaunched(shot)) continue;
    shots.delete(shot);
    scene.projectiles.takeBack(shot.projectile);
  }
}

function predictionOf(own: OwnFighter, swing: Swing): Prediction | undefined {
  return Array.from(own.predictions).find((prediction) => isSameSwing(prediction, swing));
}

/** The scene's swing for a replayed one, whether the view predicted it or the server began it. */
function drawnSwing({ own, unit }: Subject, expected: Swing): SceneSwing | undefined {
  const prediction = predictionOf(own, expected);
  const { swing } = unit.received;
  const isTold = expected.id > 0 && swing?.startAt === expected.startAt;
  return prediction?.swing ?? (isTold ? swing : undefined);
}

/** Copies the times, so that the scene keeps no reference to a replayed swing. */
function timesOf({ hitAt, endAt, charge }: Swing): Times {
  return { hitAt, endAt, charge };
}
