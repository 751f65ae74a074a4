import type { World } from "../world/world.ts";
import type { Body } from "../model/body.ts";
import { contactWith, isEarlier } from "./contacts.ts";
import { scheduleAt } from "./sweep.ts";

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
