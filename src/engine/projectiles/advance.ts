import { roundUp } from "../../shared/flight/trajectory.ts";
import type { ActiveProjectile, Block } from "../model/projectile.ts";
import { stillHolds } from "../space/overlap.ts";
import type { World } from "../world/world.ts";
import { endFlight, meet } from "./hits.ts";
import { land } from "./projectile.ts";
import { planSweep } from "./sweep.ts";
import { dealUnclaimed, noteContact, noteFlightEnd } from "./unclaimed.ts";

/** Does what a projectile was scheduled for. */
export function advanceProjectile(world: World, projectile: ActiveProjectile): void {
  const { lostTargetAt, nextContact, nextBlock, claims } = projectile;
  if (lostTargetAt) return void land(world, projectile, lostTargetAt, "target-lost");
  if (nextBlock) return meetBarrier(world, projectile, nextBlock);
  if (!nextContact) return claims ? noteFlightEnd(world, claims) : endFlight(world, projectile);

  projectile.sweptTo = nextContact.at;
  // A client may have claimed a hit on this body since the contact was planned.
  if (stillHolds(nextContact) && !projectile.passed?.has(nextContact.body)) {
    if (claims) noteContact(world, claims, nextContact);
    else meet(world, projectile, nextContact);
  }
  if (!projectile.landed) planSweep(world, projectile);
}

/** A barrier swallows a projectile, with no burst. */
function meetBarrier(world: World, projectile: ActiveProjectile, { zone, at, point }: Block): void {
  projectile.sweptTo = at;
  if (!world.barriers.has(zone)) return planSweep(world, projectile);
  dealUnclaimed(world, projectile);
  if (!projectile.landed) land(world, projectile, point, "blocked", roundUp(at), false);
}
