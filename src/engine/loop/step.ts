import { CombatError } from "../../shared/combat-error.ts";
import { planSweep } from "../projectiles/sweep.ts";
import { startPushedLegs } from "../movement/pushes.ts";
import { act, settle } from "./call.ts";
import type { World } from "../world/world.ts";

export function step(world: World, dtMs: number): void {
  if (world.busy)
    throw new CombatError(
      "step() cannot be called from a handler or a hook; call it from the room's timestep",
    );
  act(world, () => {
    settle(world);
    // Only the fraction is carried as a float, so the sum stays exact however large `now` grows.
    const wholeMs = Math.max(0, Math.round(world.remainder + dtMs));
    world.remainder += dtMs - wholeMs;
    if (wholeMs > 0) advanceTo(world, world.now + wholeMs);
  });
}

function advanceTo(world: World, end: number): void {
  world.stepping = true;
  world.horizon = end;
  world.space.startStrides();
  startPushedLegs(world);
  world.swept.forEachBusy(world.space, world.now, end, (projectile) => planSweep(world, projectile));
  while (world.agenda.nextAt <= end) {
    world.setTime(world.agenda.nextAt);
    settle(world);
  }
  world.setTime(end);
  world.stepping = false;
}
