import { roundUp } from "../../shared/flight/trajectory.ts";
import type { Body } from "../model/body.ts";
import type { ActiveProjectile, Block } from "../model/projectile.ts";
import type { ActiveZone } from "../model/zone.ts";
import type { World } from "../world/world.ts";
import { blockBy, firstBlock, stretchOf } from "./barriers.ts";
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
  const block =
    world.barriers.size > 0 && firstBlock(world, projectile, stretchOf(world, projectile, sweptTo, contact));
  projectile.nextBlock = undefined;
  if (block) return planBlock(world, projectile, block);
  if (contact) return scheduleAt(world, projectile, contact.at);
  projectile.sweptTo = to;
  if (roundUp(trajectory.spentAt) <= to) scheduleAt(world, projectile, trajectory.spentAt);
}

function planBlock(world: World, projectile: ActiveProjectile, block: Block): void {
  projectile.nextContact = undefined;
  projectile.nextBlock = block;
  scheduleAt(world, projectile, block.at);
}

function scheduleAt(world: World, projectile: ActiveProjectile, time: number): void {
  world.agenda.schedule(projectile, Math.max(roundUp(time), world.now));
}

/**
 * Sweeps the projectiles against a body that appears, grows or is pushed during a step. The sweeps planned at the start
 * of the step did not see that.
 */
export function sweepAgainstBody(world: World, body: Body): void {
  for (const projectile of world.swept.near(body)) {
    const { lostTargetAt, nextContact, nextBlock } = projectile;
    if (lostTargetAt) continue;
    const contact = contactWith(world, projectile, body, world.now, world.horizon);
    if (!contact || (nextContact && !isEarlier(projectile, contact, nextContact))) continue;
    if (nextBlock && nextBlock.at <= contact.at) continue;
    projectile.nextBlock = undefined;
    projectile.nextContact = contact;
    scheduleAt(world, projectile, contact.at);
  }
}

/** Sweeps the projectiles against a barrier that appears or moves during a step. */
export function sweepAgainstBarrier(world: World, zone: ActiveZone): void {
  for (const projectile of world.swept.all) {
    const { lostTargetAt, nextContact, nextBlock, trajectory } = projectile;
    // What falls due in this very ms happened before the barrier stood.
    if (lostTargetAt || Math.min(trajectory.spentAt, (nextContact ?? nextBlock)?.at ?? Infinity) <= world.now)
      continue;
    const ahead = stretchOf(world, projectile, world.now, nextContact);
    // With a block ahead there is no contact to end the stretch, and a homing shot does not fly evenly past its target.
    const block = blockBy(
      world,
      projectile,
      zone,
      nextBlock ? { ...ahead, end: nextBlock.point, to: nextBlock.at } : ahead,
    );
    if (block && block.at < (nextBlock?.at ?? Infinity)) planBlock(world, projectile, block);
  }
}
