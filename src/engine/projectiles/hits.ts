import type { Outcome } from "../../protocol/events.ts";
import { EPSILON, clamp, nearestOnDisc, type Point } from "../../shared/geometry.ts";
import { roundUp } from "../../shared/trajectory.ts";
import type { World } from "../core/world.ts";
import { applyHit } from "../damage/apply-hit.ts";
import { hitOf } from "../damage/hit.ts";
import { bodiesWithin } from "../space/queries.ts";
import type { Body } from "../units/body.ts";
import { shortOfWall } from "./contacts.ts";
import { isValidTarget, land, type ActiveProjectile } from "./projectile.ts";

/** A projectile strikes a body, with its tip at `tip`. It lands, unless it pierces. */
export function hitBody(
  world: World,
  projectile: ActiveProjectile,
  body: Body,
  tip: Point,
  impactAt: number,
): Outcome {
  const { use, cause } = projectile;
  projectile.hits++;
  const outcome = applyHit(world, body, hitOf(use, cause, impactAt));
  splash(world, projectile, tip, impactAt, { body, seq: outcome.seq });
  if (projectile.hits > use.attack.projectile.pierce) land(world, projectile, tip, "hit", impactAt);
  return outcome;
}

/** A projectile has flown its whole distance. */
export function endFlight(world: World, projectile: ActiveProjectile): void {
  const { trajectory, use } = projectile;
  const tip = projectile.tipAt(trajectory.spentAt);
  const impactAt = roundUp(trajectory.spentAt);
  if (projectile.endsAtWall) {
    projectile.hits += splash(world, projectile, shortOfWall(trajectory, tip), impactAt);
    return land(world, projectile, tip, "blocked", impactAt);
  }
  if (trajectory.motion.strikes === "ground") projectile.hits += splash(world, projectile, tip, impactAt);
  const { lifetimeMs = Infinity } = use.attack.projectile;
  land(
    world,
    projectile,
    tip,
    trajectory.motion.endReason(trajectory.spentAt - trajectory.at >= lifetimeMs - EPSILON),
    impactAt,
  );
}

/** Strikes the bodies around `centre`, other than that of the `direct` hit. Returns how many. */
function splash(
  world: World,
  projectile: ActiveProjectile,
  centre: Point,
  impactAt: number,
  direct?: { readonly body: Body; readonly seq: number },
): number {
  const { use, cause } = projectile;
  if (!use.attack.projectile.splash) return 0;
  const { radius, falloff } = use.attack.projectile.splash;
  let struck = 0;
  for (const { body, position, gap } of bodiesWithin(world, centre, radius, impactAt)) {
    if (body === direct?.body || !body.alive || !isValidTarget(world, projectile, body)) continue;
    if (world.hooks.isBlocked(centre, nearestOnDisc(position, body.radius, centre))) continue;
    const hit = hitOf(use, cause, impactAt);
    hit.splashShare = 1 - falloff * clamp(gap / radius, 0, 1);
    hit.causedBy = direct?.seq;
    applyHit(world, body, hit);
    struck++;
  }
  return struck;
}
