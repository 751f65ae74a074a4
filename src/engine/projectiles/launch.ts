import type { LaunchEvent } from "../../protocol/events.ts";
import { roundFlight } from "../../protocol/precision.ts";
import type { Flight } from "../../shared/flight.ts";
import { planLaunch, type Shooting } from "../../shared/launch.ts";
import { MOTIONS } from "../../shared/motions/index.ts";
import type { Writable } from "../../shared/writable.ts";
import type { HitFrame } from "../attacks/kinds/kind.ts";
import type { Ranged } from "../attacks/kinds/ranged.ts";
import type { World } from "../core/world.ts";
import { awaitClaims } from "./claims.ts";
import { ActiveProjectile, addProjectile } from "./projectile.ts";
import { flyOnServer } from "./sweep.ts";

/** Launches one projectile, at the time of its hit frame. If that is past, it is swept up to now at once. */
export function launch(world: World, frame: HitFrame<Ranged>, shooting: Shooting, angle: number): void {
  const { attack, source } = frame.use;
  const { motion, speed = 0, radius, pierce } = attack.projectile;
  const { x, y, offset, distance, fullDistance } = planLaunch(
    attack.projectile,
    shooting,
    angle,
    world.hooks.clearance,
  );
  const target = MOTIONS[motion].strikes === "target" ? frame.aim.target : undefined;

  const flight: Writable<Flight> = {
    id: ++world.lastId,
    source: source.id,
    attack: attack.name,
    motion,
    at: frame.time,
    x,
    y,
    angle,
    speed,
    distance,
  };
  if (target) flight.target = target.id;
  if (radius > 0) flight.radius = radius;
  if (pierce > 0) flight.pierce = pierce;
  if (offset > 0) flight.offset = offset;
  if (attack.targets !== "enemies") flight.targets = attack.targets;
  if (attack.authority === "client" && world.host?.isConnected(source.body.owner)) {
    flight.claimant = source.body.owner;
    if (source.team !== "") flight.team = source.team;
  }
  const event: Writable<LaunchEvent> = {
    type: "launch",
    seq: 0,
    swing: frame.cause.swing,
    ...roundFlight(flight),
  };
  if (frame.time < world.now) event.startAt = frame.time;
  world.emit(event);

  const projectile = new ActiveProjectile(frame, flight, fullDistance, target);
  addProjectile(world, projectile);
  if (flight.claimant === undefined) flyOnServer(world, projectile);
  else awaitClaims(world, projectile);
}
