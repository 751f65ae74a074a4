import { aimOf, hasAim } from "../../shared/fighter/aim.ts";
import { angleTo } from "../../shared/geometry.ts";
import type { RedirectOptions } from "../config/combat.ts";
import type { World } from "../world/world.ts";
import { canContinue, continueFlight } from "./continuation.ts";
import { tipAt } from "./projectile.ts";
import { dealUnclaimed } from "./unclaimed.ts";

/** The game's own redirection of a projectile, from where it is now. */
export function redirectNow(world: World, id: number, given: RedirectOptions): boolean {
  const { now, bodies } = world;
  const projectile = world.projectiles.get(id);
  const isMissing = (unit: string | undefined) => unit !== undefined && !bodies.get(unit)?.alive;
  if (!projectile || isMissing(given.target) || isMissing(given.source)) return false;
  // A projectile whose flight is over may still be here, waiting for its claims.
  if (projectile.lostTargetAt || now >= projectile.trajectory.spentAt || !canContinue(world, projectile))
    return false;
  dealUnclaimed(world, projectile);
  if (projectile.landed) return false;

  const from = tipAt(projectile, now);
  const { target, point, angle } = aimOf(given);
  const followed = projectile.target;
  continueFlight(world, projectile, {
    from,
    time: now,
    target: hasAim(given) ? bodies.get(target!) : followed,
    point,
    angle: angle ?? (followed ? angleTo(projectile.trajectory, from) : projectile.trajectory.flight.angle),
    source: bodies.get(given.source!),
  });
  return true;
}
