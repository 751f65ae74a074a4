import { roundFlight } from "../../protocol/precision.ts";
import type { Flight } from "../../shared/flight.ts";
import { along } from "../../shared/geometry.ts";
import { MOTIONS } from "../../shared/motions/index.ts";
import type { Writable } from "../../shared/writable.ts";
import type { HitFrame } from "../attacks/kinds/kind.ts";
import type { Ranged } from "../attacks/kinds/ranged.ts";
import type { World } from "../core/world.ts";
import { awaitClaims } from "./claims.ts";
import { ActiveProjectile, addProjectile } from "./projectile.ts";
import { flyOnServer } from "./sweep.ts";

/** Launches one projectile. `toAim` is the distance to the unit or point that it is aimed at. */
export function launch(world: World, frame: HitFrame<Ranged>, angle: number, toAim: number): void {
  const { origin, aim } = frame;
  const { attack, stats, source } = frame.use;
  const { speed, radius, pierce, lifetimeMs } = attack.projectile;
  const motion = MOTIONS[attack.projectile.motion];
  const fullDistance = motion.flightDistance({
    range: stats.range,
    shooterRadius: source.body.radius,
    toAim,
    isAimedAtUnit: aim.target !== undefined,
    inLifetime: lifetimeMs && (lifetimeMs * speed) / 1000,
  });
  const clearance = motion.stopsAtWalls
    ? world.hooks.clearance(origin, along(origin, angle, fullDistance))
    : 1;
  const target = motion.strikes === "target" ? aim.target : undefined;

  const flight: Writable<Flight> = {
    id: ++world.lastId,
    source: source.id,
    attack: attack.name,
    motion: attack.projectile.motion,
    at: world.now,
    x: origin.x,
    y: origin.y,
    angle,
    speed,
    distance: fullDistance * clearance,
  };
  if (target) flight.target = target.id;
  if (radius > 0) flight.radius = radius;
  if (pierce > 0) flight.pierce = pierce;
  if (attack.targets !== "enemies") flight.targets = attack.targets;
  if (attack.authority === "client" && world.host?.isConnected(source.body.owner)) {
    flight.claimant = source.body.owner;
    if (source.team !== "") flight.team = source.team;
  }
  world.emit({ type: "launch", seq: 0, swing: frame.cause.swing, ...roundFlight(flight) });

  const projectile = new ActiveProjectile(frame, flight, fullDistance, target);
  addProjectile(world, projectile);
  if (flight.claimant === undefined) flyOnServer(world, projectile);
  else awaitClaims(world, projectile);
}
