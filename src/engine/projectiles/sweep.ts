import { roundUp } from "../../shared/flight/trajectory.ts";
import type { Body } from "../model/body.ts";
import type { ActiveProjectile } from "../model/projectile.ts";
import type { World } from "../world/world.ts";
import { contactWith, firstContact, isEarlier } from "./contacts.ts";

// How the server flies a projectile. Each step sweeps it against the units' strides and schedules its first
// contact; when that falls due, `advanceProjectile` deals it, and it is swept on from there.

/** The server looks for the projectile's contacts, from its launch on. */
export function flyOnServer(world: World, projectile: ActiveProjectile): void {
  const { motion, spentAt } = projectile.trajectory;

  if (motion.strikes === "ground") return scheduleAt(world, projectile, spentAt);
  if (projectile.lostTargetAt) return;
  world.swept.add(projectile);
  planSweep(world, projectile);
}

/** Schedules its first contact in the step under way, or its end if that comes first. */
export function planSweep(world: World, projectile: ActiveProjectile): void {
  const { sweptTo, trajectory } = projectile;
  const to = world.horizon;
  if (projectile.lostTargetAt || to < sweptTo) return;
  const contact = (projectile.nextContact = firstContact(world, projectile, sweptTo, to));
  if (contact) return scheduleAt(world, projectile, contact.at);
  projectile.sweptTo = to;
  if (roundUp(trajectory.spentAt) <= to) scheduleAt(world, projectile, trajectory.spentAt);
}

export function scheduleAt(world: World, projectile: ActiveProjectile, time: number): void {
  world.agenda.schedule(projectile, Math.max(roundUp(time), world.now));
}

/** Sweeps are planned when a step starts, so they have not seen a body that appears, grows or is pushed during one. */
export function sweepAgainstNewcomer(world: World, body: Body): void {
  if (!world.stepping || !body.alive) return;
  for (const projectile of world.swept.near(body)) {
    const { lostTargetAt, nextContact } = projectile;
    if (lostTargetAt) continue;
    const contact = contactWith(world, projectile, body, world.now, world.horizon);
    if (!contact || (nextContact && !isEarlier(projectile, contact, nextContact))) continue;
    projectile.nextContact = contact;
    scheduleAt(world, projectile, contact.at);
  }
}
