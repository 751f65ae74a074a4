import { roundUp } from "../../shared/trajectory.ts";
import type { World } from "../core/world.ts";
import { defenceAt } from "../statuses/defence.ts";
import { isBehindWall, type Contact } from "./contacts.ts";
import { endFlight, hitBody } from "./hits.ts";
import { isValidTarget, land, type ActiveProjectile } from "./projectile.ts";
import { planSweep } from "./sweep.ts";

/** Does what a projectile that the server flies was scheduled for. */
export function advanceProjectile(world: World, projectile: ActiveProjectile): void {
  const { lostTargetAt, nextContact } = projectile;
  if (lostTargetAt) return void land(world, projectile, lostTargetAt, "target-lost");
  if (!nextContact) return endFlight(world, projectile);

  projectile.sweptTo = nextContact.at;
  if (stillHolds(projectile, nextContact)) meet(world, projectile, nextContact);
  if (!projectile.landed) planSweep(world, projectile);
}

/** Since the contact was planned, its body may have died, been placed elsewhere, been pushed off its way, or been claimed. */
function stillHolds({ passed }: ActiveProjectile, { body, at, placement, turns }: Contact): boolean {
  const isOnSameWay = body.stride.turns === turns || at <= body.stride.fromAt;
  return body.alive && body.placement === placement && isOnSameWay && !passed?.has(body);
}

function meet(world: World, projectile: ActiveProjectile, { body, at, position }: Contact): void {
  const tip = projectile.trajectory.tipAtContact(at, { x: position.x, y: position.y, radius: body.radius });
  const impactAt = roundUp(at);
  (projectile.passed ??= new Set()).add(body);
  const reason = !isValidTarget(world, projectile, body)
    ? "invalid-target"
    : defenceAt(body, impactAt).intangible
      ? "intangible"
      : undefined;
  if (reason) {
    // One that can strike only this body has nowhere else to go.
    if (projectile.target) land(world, projectile, tip, reason, impactAt);
  } else if (projectile.target || !isBehindWall(world, projectile, tip, position, body.radius)) {
    hitBody(world, projectile, body, tip, impactAt);
  }
}
