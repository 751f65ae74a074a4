import type { AttackInfo } from "../../protocol/notices.ts";
import { lastOf } from "../../shared/arrays.ts";
import { chargeAtHit } from "../../shared/fighter/hit-frames.ts";
import type { HitFrameDue } from "../../shared/fighter/moment.ts";
import { isBeamAttack, isBehindWall, planShot, type Shooting } from "../../shared/flight/launch.ts";
import { motionNamed } from "../../shared/flight/motions.ts";
import { Trajectory } from "../../shared/flight/trajectory.ts";
import { distance, type Point } from "../../shared/geometry.ts";
import { arcStrikes, groundPoint, leewayOf, reachOf } from "../../shared/reach.ts";
import type { Clearance } from "../../shared/walls.ts";
import { emitImpact } from "../scene/impact.ts";
import type { SceneUnit } from "../scene/unit.ts";
import { drawsDashesEarly } from "./dashes.ts";
import type { PredictedIds } from "./ids.ts";
import type { Prediction } from "./prediction.ts";
import type { Subject } from "./surroundings.ts";

// Draws the hit frames of the player's own swing before the server has reported their outcomes.

/** `frames` are the hit frames that the server is certain to deal, and has not reported yet. */
export function drawHitFrames(
  subject: Subject,
  prediction: Prediction,
  frames: readonly HitFrameDue[],
  ids: PredictedIds,
): void {
  const { scene } = subject;
  const { swing, attack } = prediction;
  for (const frame of frames) {
    if (!swing || frame.at > scene.time) return;
    if (frame.index < prediction.nextHit) continue;
    const impact = swing.impacts[frame.index];
    if (impact && !impact.resolved && impact.awaitsCue(scene)) return;
    prediction.nextHit = frame.index + 1;
    if (attack.projectile && !isBeamAttack(attack)) launchShots(subject, prediction, frame, ids);
    else if (impact && !impact.resolved && knowsOutcome(subject, prediction))
      drawImpacts(subject, prediction, frame);
  }
}

/** Whether the view has all that the server will use to decide what a swing hits. If not, its impact waits for the outcome. */
function knowsOutcome(subject: Subject, { attack, isConfirmed }: Prediction): boolean {
  const { own, rules } = subject;
  const lacksStats = rules.lacks("stats") && !own.cooldowns.stats.has(attack.name);
  if (!isConfirmed && (lacksStats || rules.lacks("canAttack"))) return false;
  if (attack.targets === "self") return true;
  const isDashLate = attack.dash && !drawsDashesEarly(subject) && !subject.unit.predictedAt;
  if (attack.projectile?.inaccuracyDegrees || attack.oncePerUnit || isDashLate) return false;
  return !rules.lacks("raycast") && (attack.targets === "all" || !rules.lacks("hostile"));
}

function drawImpacts(subject: Subject, { swing, attack, viewId }: Prediction, frame: HitFrameDue): void {
  const { scene, unit, rules } = subject;
  const { index, at, judgedAt, aim, angle } = frame;
  const cause = { source: unit.drawn.id, attack: attack.name, swing: viewId, hit: index };
  const origin = unit.seenAt(judgedAt);
  if (attack.projectile) {
    const hits = beamHits(subject, attack, frame);
    for (const { target, point } of hits) emitImpact(scene, cause, at, point, target.drawn.id);
    swing!.showBeamEnd(scene, lastOf(hits)?.point, at);
  } else if (attack.kind === "cast" && attack.targets !== "self" && aim.target === undefined) {
    const wanted = Math.min(
      aim.point ? distance(origin, aim.point) : Infinity,
      reachOf(unit.drawn.radius, attack.range),
    );
    emitImpact(scene, cause, at, groundPoint(origin, aim.point, angle, wanted, rules.wallsAt(judgedAt)));
  } else {
    for (const target of unitsStruck(subject, attack, frame))
      emitImpact(scene, cause, at, swing!.impactPoint(target), target.drawn.id);
  }
}

/** The drawn units that a blow, an arc or a cast strikes. */
function unitsStruck({ scene, unit, rules }: Subject, attack: AttackInfo, frame: HitFrameDue): SceneUnit[] {
  const { targets, arcDegrees, arcHits, range } = attack;
  const { index, judgedAt: time, aim, angle } = frame;
  if (targets === "self") return [unit];
  const origin = unit.seenAt(time);
  const reach = reachOf(unit.drawn.radius, range + (arcDegrees === undefined ? leewayOf(attack, index) : 0));
  const arc = { origin, angle, arcDegrees: arcDegrees ?? 360, arcHits, reach };
  const candidates = arcDegrees === undefined ? [scene.units.get(aim.target)] : Array.from(scene.units.shown);
  return candidates.filter((target): target is SceneUnit => {
    if (!target?.drawn.alive) return false;
    const position = target.seenAt(time);
    return (
      arcStrikes(arc, position, target.drawn.radius) &&
      rules.canStrike(targets, unit.drawn, target.drawn) &&
      rules.wallsAt(time)(origin, position) === 1
    );
  });
}

/** The drawn units that a hit frame of a beam meets, nearest first. */
function beamHits(
  subject: Subject,
  attack: AttackInfo,
  frame: HitFrameDue,
): { target: SceneUnit; point: Point }[] {
  const { scene, unit, rules } = subject;
  const time = frame.judgedAt;
  const walls = rules.wallsAt(time);
  const ray = new Trajectory(
    planShot(shootingOf(subject, attack, frame), 0, 0, 0, obstaclesAt(subject, time)).flight,
  );
  return Array.from(scene.units.shown)
    .filter((target) => target !== unit && target.drawn.alive && !scene.isIntangible(target, time))
    .map((target) => ({ target, disc: { ...target.path.positionAt(time), radius: target.drawn.radius } }))
    .filter(({ disc }) => ray.contact(disc, disc, disc.radius, time, time) < Infinity)
    .filter(({ target }) => rules.canStrike(attack.targets, unit.drawn, target.drawn))
    .map(({ target, disc }) => ({ target, disc, point: ray.tipAtContact(time, disc) }))
    .filter(({ disc, point }) => !isBehindWall(ray, point, disc, disc.radius, walls))
    .sort((a, b) => ray.entryDistance(a.disc) - ray.entryDistance(b.disc))
    .slice(0, attack.projectile!.pierce + 1);
}

function launchShots(subject: Subject, prediction: Prediction, frame: HitFrameDue, ids: PredictedIds): void {
  const { scene, unit } = subject;
  const { attack, viewId } = prediction;
  const { motion, count } = attack.projectile!;
  const { owner, team } = unit.drawn;
  if (motionNamed(motion).strikes === "target" && !scene.units.get(frame.aim.target)?.drawn.alive) return;
  const shooting = shootingOf(subject, attack, frame);
  for (let index = 0; index < count; index++) {
    const { flight } = planShot(
      shooting,
      ids.create(frame.at),
      index,
      0,
      obstaclesAt(subject, frame.judgedAt),
    );
    if (attack.authority === "client") flight.claimant = owner;
    if (attack.authority === "client" && team !== "") flight.team = team;
    const projectile = scene.projectiles.showPredicted({ type: "launch", seq: 0, swing: viewId, ...flight });
    projectile.isUncertain = !knowsOutcome(subject, prediction);
    projectile.mayContinue = attack.projectile!.mayContinue === true;
    prediction.shots.add({ projectile, hit: frame.index, index });
  }
}

/** The walls, and the barriers that are drawn. */
function obstaclesAt({ scene, unit: { drawn }, rules }: Subject, time: number): Clearance {
  const walls = rules.wallsAt(time);
  return (from, to) => Math.min(walls(from, to), scene.zones.clearShare(from, to, drawn.id, drawn.team));
}

function shootingOf({ scene, unit }: Subject, attack: AttackInfo, frame: HitFrameDue): Shooting {
  const { swing, judgedAt: at, aim, angle } = frame;
  const { id: source, radius } = unit.drawn;
  const target = scene.units.get(aim.target);
  const aimedAt = target ? target.path.positionAt(at) : aim.point;
  const [origin, charge] = [unit.seenAt(at), chargeAtHit(swing)];
  return { attack, source, at, origin, radius, target: target?.drawn, aimedAt, angle, charge };
}
