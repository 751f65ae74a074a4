import type { CombatEvents } from "../../protocol/events.ts";
import { EPSILON, angleTo, distance } from "../../shared/geometry.ts";
import { fanTurn, planLaunch } from "../../shared/launch.ts";
import { motionNamed } from "../../shared/motions/index.ts";
import { chargeAt, chargedMultiplier } from "../../shared/swing-timing.ts";
import type { Writable } from "../../shared/writable.ts";
import type { Scene } from "../scene/scene.ts";
import type { PredictedIds } from "./ids.ts";
import type { Prediction } from "./prediction.ts";

/** Launches the projectiles of a hit frame of the player's own swing, as the server will if no wall is in the way. */
export function predictShots(scene: Scene, prediction: Prediction, hit: number, ids: PredictedIds): void {
  const { attack, aim, times } = prediction;
  const { attacker, drawn } = prediction.swing!;
  const charge = times.charge ? chargeAt(times.charge, times.hitAt[0]!) : 0;
  const boost = chargedMultiplier(attack.charge?.speed ?? 1, charge);
  const numbers = { ...attack.projectile!, speed: (attack.projectile!.speed ?? 0) * boost };
  const { motion, speed, radius, pierce, count } = numbers;
  const at = times.hitAt[hit]!;
  const target = scene.units.get(aim.target);
  const isHoming = motionNamed(motion).strikes === "target";
  if (isHoming && !target?.drawn.alive) return;

  const origin = attacker.seenAt(at);
  const aimedAt = target ? target.path.positionAt(at) : aim.point;
  const toAim = aimedAt ? distance(origin, aimedAt) : Infinity;
  const direction = aimedAt && toAim >= EPSILON ? angleTo(origin, aimedAt) : drawn.angle;
  const { id: source, radius: shooterRadius, owner, team } = attacker.drawn;
  const shooting = { origin, shooterRadius, range: attack.range, toAim, targetRadius: target?.drawn.radius };

  for (let index = 0; index < count; index++) {
    const angle = direction + fanTurn(index, numbers);
    const plan = planLaunch(numbers, shooting, angle);
    const event: Writable<CombatEvents["launch"]> = {
      type: "launch",
      seq: 0,
      at,
      id: ids.create(at),
      swing: drawn.id,
      source,
      attack: attack.name,
      motion,
      x: plan.x,
      y: plan.y,
      angle,
      speed,
      distance: plan.distance,
    };
    if (isHoming) event.target = aim.target;
    if (radius > 0) event.radius = radius;
    if (pierce > 0) event.pierce = pierce;
    if (plan.offset > 0) event.offset = plan.offset;
    if (attack.targets === "allies" || attack.targets === "all") event.targets = attack.targets;
    if (attack.authority === "client") event.claimant = owner;
    if (attack.authority === "client" && team !== "") event.team = team;
    prediction.shots.add({ projectile: scene.projectiles.showPredicted(event), hit, index });
  }
}
