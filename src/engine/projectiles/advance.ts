import type { ActiveProjectile, Contact } from "../model/projectile.ts";
import type { World } from "../world/world.ts";
import { endFlight, meet } from "./hits.ts";
import { land } from "./projectile.ts";
import { planSweep } from "./sweep.ts";
import { noteContact, noteFlightEnd } from "./unclaimed.ts";

/** Does what a projectile was scheduled for. */
export function advanceProjectile(world: World, projectile: ActiveProjectile): void {
  const { lostTargetAt, nextContact, claims } = projectile;
  if (lostTargetAt) return void land(world, projectile, lostTargetAt, "target-lost");
  if (!nextContact) return claims ? noteFlightEnd(world, claims) : endFlight(world, projectile);

  projectile.sweptTo = nextContact.at;
  if (stillHolds(projectile, nextContact)) {
    if (claims) noteContact(world, claims, nextContact);
    else meet(world, projectile, nextContact);
  }
  if (!projectile.landed) planSweep(world, projectile);
}

/** Since the contact was planned, its body may have died, been placed elsewhere, been pushed off its way, or been claimed. */
function stillHolds({ passed }: ActiveProjectile, { body, at, placement, turns }: Contact): boolean {
  const { stride } = body;
  // A turn that came only after the contact does not undo it.
  const isOnSameWay = stride.turns === turns || (at <= stride.fromAt && turns >= stride.earlierTurns);
  return body.alive && body.placement === placement && isOnSameWay && !passed?.has(body);
}
