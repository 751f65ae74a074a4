import type { Flight } from "../shared/flight.ts";
import type { Writable } from "../shared/writable.ts";
import { EPSILON, angleTo, distance, type Point } from "../shared/geometry.ts";
import { roundFlight } from "../protocol/precision.ts";
import { awaitClaims } from "./claims.ts";
import { miss } from "./hp.ts";
import type { RangedAttack } from "./rules.ts";
import { Shot } from "./shot.ts";
import { livingTarget, type Swing } from "./swing.ts";
import type { World } from "./world.ts";

/** A homing projectile's default lifetime, in times the time to fly its range. */
const HOMING_PATIENCE = 3;

export function hasRoomFor(world: World, attack: RangedAttack): boolean {
  return world.state.projectiles.size + attack.projectile.count <= world.rules.limits.projectiles;
}

/** Resolves a ranged hit frame: it launches the projectiles, or is a `miss`. */
export function launch(world: World, swing: Swing, attack: RangedAttack, hit: number): void {
  const { motion, count, spreadDegrees } = attack.projectile;
  const target = livingTarget(swing.aim);
  const reason =
    motion === "homing" && !target ? "target-lost" : hasRoomFor(world, attack) ? undefined : "limit";
  if (reason) {
    miss(
      world,
      { source: swing.source.id, attack: attack.name, swing: swing.id, hit },
      swing.aim.target,
      reason,
    );
    return;
  }

  const { origin } = swing;
  const aimedAt = target ? world.positionOf(target) : swing.aimedAt;
  const angle = distance(origin, aimedAt) < EPSILON ? swing.angle : angleTo(origin, aimedAt);
  // In a ring the last projectile would otherwise fall on the first.
  const gaps = spreadDegrees === 360 ? count : Math.max(count - 1, 1);
  for (let i = 0; i < count; i++) {
    const turn = ((i - (count - 1) / 2) * spreadDegrees * Math.PI) / 180 / gaps;
    launchOne(
      world,
      swing,
      attack,
      origin,
      angle + turn,
      fullDistance(swing, attack, distance(origin, aimedAt)),
    );
  }
}

/** How far it flies if nothing stops it. */
function fullDistance({ stats, source }: Swing, { projectile }: RangedAttack, toAim: number): number {
  const inLifetime = projectile.lifetimeMs && (projectile.lifetimeMs * projectile.speed) / 1000;
  switch (projectile.motion) {
    case "homing":
      return inLifetime ?? HOMING_PATIENCE * stats.range;
    case "straight":
      return Math.min(source.body.radius + stats.range, inLifetime ?? Infinity);
    case "lob":
      return Math.min(toAim, stats.range);
  }
}

function launchOne(
  world: World,
  swing: Swing,
  attack: RangedAttack,
  origin: Point,
  angle: number,
  full: number,
): void {
  const { motion, speed, radius, pierce } = attack.projectile;
  const { source } = swing;
  const { x, y } = origin;
  const clearance =
    motion === "straight"
      ? world.hooks.clearance(origin, { x: x + Math.cos(angle) * full, y: y + Math.sin(angle) * full })
      : 1;
  const flight: Writable<Flight> = {
    id: ++world.lastId,
    source: source.id,
    attack: attack.name,
    motion,
    at: world.now,
    x,
    y,
    angle,
    speed,
    distance: full * clearance,
  };
  if (motion === "homing") flight.target = swing.aim.target!.id;
  if (radius > 0) flight.radius = radius;
  if (pierce > 0) flight.pierce = pierce;
  if (attack.targets !== "enemies") flight.targets = attack.targets;
  if (attack.authority === "client" && world.host?.isConnected(source.body.owner))
    flight.claimant = source.body.owner;

  world.emit({ type: "launch", seq: 0, swing: swing.id, ...roundFlight(flight) });

  const shot = new Shot(world, swing, flight, full);
  if (flight.claimant === undefined) shot.fly();
  else awaitClaims(world, shot);
}
