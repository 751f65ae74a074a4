import { isBeamAttack, planShot, type Shooting } from "../../shared/flight/launch.ts";
import { toRadians } from "../../shared/geometry.ts";
import type { HitFrame } from "../model/hit.ts";
import { ActiveProjectile } from "../model/projectile.ts";
import type { World } from "../world/world.ts";
import { addProjectile } from "./projectile.ts";
import { flyOnServer } from "./sweep.ts";
import { awaitClaims } from "./unclaimed.ts";

/** Launches projectile number `index` of a hit frame's fan. If the frame's time is past, it is swept up to now at once. */
export function launch(world: World, frame: HitFrame, shooting: Shooting, index: number): void {
  const { attack, source, attacker, time } = frame;
  const { inaccuracyDegrees } = attack.projectile!;
  const stray = inaccuracyDegrees && (world.random() - 0.5) * toRadians(inaccuracyDegrees);
  const { flight, fullDistance } = planShot(
    shooting,
    ++world.lastId,
    index,
    stray,
    world.hooks.wallsAt(time),
  );
  if (attack.authority === "client" && attacker && world.host?.isConnected(attacker.owner)) {
    flight.claimant = attacker.owner;
    if (source!.team !== "") flight.team = source!.team;
  }

  const target = flight.target === undefined ? undefined : frame.target!.body;
  const isBeam = attacker !== undefined && isBeamAttack(attack);
  const projectile = new ActiveProjectile(frame, flight, fullDistance, target, isBeam);
  addProjectile(world, projectile);
  if (flight.claimant !== undefined) awaitClaims(world, projectile, flight.claimant);
  flyOnServer(world, projectile);
}
