import { roundUp } from "../../shared/trajectory.ts";
import type { World } from "../core/world.ts";
import { firstContact, isBehindWall } from "./contacts.ts";
import { endFlight, hitBody } from "./hits.ts";
import { isValidTarget, land, type ActiveProjectile } from "./projectile.ts";

// How the server flies a projectile. Each step sweeps it against the units' strides and schedules its first
// contact; when that falls due, it hits and is swept on from there.

/** The server looks for the projectile's hits, from its launch on. */
export function flyOnServer(world: World, projectile: ActiveProjectile): void {
  const { motion, spentAt } = projectile.trajectory;
  if (motion.strikes === "ground") return scheduleAt(world, projectile, spentAt);
  world.agenda.cancel(projectile);
  world.swept.add(projectile);
  planSweep(world, projectile);
}

/** Schedules its first contact in the step under way, or its end if that comes first. */
export function planSweep(world: World, projectile: ActiveProjectile): void {
  const { horizon } = world;
  const { spentAt } = projectile.trajectory;
  if (projectile.lostTargetAt) return;
  const contact = (projectile.nextContact = firstContact(world, projectile, projectile.sweptTo, horizon));
  if (contact) return scheduleAt(world, projectile, contact.at);
  projectile.sweptTo = horizon;
  if (roundUp(spentAt) <= horizon) scheduleAt(world, projectile, spentAt);
}

/** Does what the projectile was scheduled for. */
export function advanceProjectile(world: World, projectile: ActiveProjectile): void {
  const { lostTargetAt, nextContact } = projectile;
  if (lostTargetAt) return land(world, projectile, lostTargetAt, "target-lost");
  if (!nextContact) return endFlight(world, projectile);

  const { body, at, position, placement } = nextContact;
  projectile.sweptTo = at;
  if (body.alive && body.placement === placement) {
    const tip = projectile.trajectory.tipAtContact(at, { x: position.x, y: position.y, radius: body.radius });
    (projectile.passed ??= new Set()).add(body);
    const impactAt = roundUp(at);
    if (!isValidTarget(world, projectile, body)) {
      if (projectile.target) land(world, projectile, tip, "invalid-target", impactAt);
    } else if (!isBehindWall(world, projectile, tip, position, body.radius)) {
      hitBody(world, projectile, body, tip, impactAt);
    }
  }
  if (!projectile.landed) planSweep(world, projectile);
}

export function scheduleAt(world: World, projectile: ActiveProjectile, time: number): void {
  world.agenda.schedule(projectile, Math.max(roundUp(time), world.now));
}
