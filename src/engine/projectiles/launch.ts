import { isBeamAttack, planLaunch, type Shooting } from "../../shared/launch.ts";
import { MOTIONS } from "../../shared/motions/index.ts";
import { chargedMultiplier } from "../../shared/swing-timing.ts";
import type { HitFrame } from "../attacks/kinds/kind.ts";
import type { Ranged } from "../attacks/kinds/ranged.ts";
import type { World } from "../core/world.ts";
import { ActiveProjectile, addProjectile, flightOf } from "./projectile.ts";
import { flyOnServer } from "./sweep.ts";
import { awaitClaims } from "./unclaimed.ts";

/** Launches one projectile, at the time of its hit frame. If that is past, it is swept up to now at once. */
export function launch(world: World, frame: HitFrame<Ranged>, shooting: Shooting, angle: number): void {
  const { attack, stats, source } = frame.use;
  const rule = stats.projectile!;
  const speed = rule.speed && rule.speed * chargedMultiplier(attack.charge?.speed ?? 1, frame.charge);
  const plan = planLaunch(
    speed === rule.speed ? rule : { ...rule, speed },
    shooting,
    angle,
    world.hooks.clearance,
  );
  const target = MOTIONS[rule.motion].strikes === "target" ? frame.aim.target : undefined;

  const flight = flightOf(world, frame, rule.motion, plan, angle, speed ?? 0, frame.time);
  if (target) flight.target = target.id;
  if (rule.pierce > 0) flight.pierce = rule.pierce;
  if (plan.offset > 0) flight.offset = plan.offset;
  if (attack.authority === "client" && frame.attacker && world.host?.isConnected(frame.attacker.owner)) {
    flight.claimant = frame.attacker.owner;
    if (source!.team !== "") flight.team = source!.team;
  }

  const isBeam = frame.attacker !== undefined && isBeamAttack(attack);
  const projectile = new ActiveProjectile(frame, flight, plan.fullDistance, target, isBeam);
  addProjectile(world, projectile);
  if (flight.claimant !== undefined) awaitClaims(world, projectile, flight.claimant);
  flyOnServer(world, projectile);
}
