import { retryOrder } from "../attacks/orders.ts";
import { runHitFrame, type ActiveSwing } from "../attacks/swing.ts";
import { advanceProjectile } from "../projectiles/advance.ts";
import type { ActiveProjectile } from "../projectiles/projectile.ts";
import { settleClaims } from "../projectiles/unclaimed.ts";
import { beginLeg } from "../space/pushes.ts";
import { endStatus } from "../statuses/statuses.ts";
import { tickStatus } from "../statuses/ticks.ts";
import { advanceZone } from "../zones/ticks.ts";
import type { ActiveZone } from "../zones/zone.ts";
import type { Timer } from "./timer.ts";
import type { World } from "./world.ts";

/** All that can be on the agenda. */
export type Task = ActiveSwing | ActiveProjectile | ActiveZone | Timer;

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
    case "pushEnd":
      return beginLeg(world, task.subject);
    case "retry":
      return retryOrder(world, task.subject);
    case "statusTick":
      return tickStatus(world, task.subject);
    case "statusExpiry":
      return endStatus(world, task.subject);
    case "claimDeadline":
      return settleClaims(world, task.subject);
    case "claimForgetting":
      return void world.claims.byId.delete(task.subject);
    default:
      return task satisfies never;
  }
}
