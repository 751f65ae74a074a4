import { retry } from "../attacks/commands.ts";
import { runHitFrame } from "../attacks/outputs.ts";
import { settleKnownHits, tickStatus } from "../hits/apply-hit.ts";
import { endStatus } from "../hits/statuses.ts";
import type { Task } from "../model/tasks.ts";
import { beginLeg } from "../movement/pushes.ts";
import { advanceProjectile } from "../projectiles/advance.ts";
import { settleClaims } from "../projectiles/unclaimed.ts";
import type { World } from "../world/world.ts";
import { advanceZone } from "../zones/ticks.ts";
import { enterZone } from "../zones/traps.ts";

/** Runs the tasks of this ms in order, with those that they schedule for it. */
export function runDueTasks(world: World): void {
  for (let task; (task = world.agenda.takeDue(world.now));) runTask(world, task);
}

function runTask(world: World, task: Task): void {
  switch (task.type) {
    case "hitFrame":
      return runHitFrame(world, task);
    case "projectile":
      return advanceProjectile(world, task);
    case "zone":
      return advanceZone(world, task);
    case "zoneEntry":
      return enterZone(world, task.subject);
    case "pushEnd":
      return beginLeg(world, task.subject);
    case "pendingCheck":
      return settleKnownHits(world, task.subject);
    case "retry":
      return retry(world, task.subject);
    case "statusTick":
      return tickStatus(world, task.subject);
    case "statusExpiry":
      return endStatus(world, task.subject);
    case "claimDeadline":
      return settleClaims(world, task.subject);
    case "claimForgetting":
      return void world.claims.delete(task.subject);
    default:
      return task satisfies never;
  }
}
