import { CombatError } from "../shared/combat-error.ts";
import { act, settle } from "./call.ts";
import { removeDeleted } from "./lifecycle.ts";
import type { World } from "./world.ts";

export function step(world: World, dtMs: number): void {
  if (world.busy)
    throw new CombatError(
      "step() cannot be called from a handler or a hook; call it from the room's timestep",
    );
  act(world, () => {
    removeDeleted(world);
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
  startStrides(world);
  for (const shot of world.flown) shot.plan();
  while (world.agenda.nextAt <= end) {
    world.state.now = world.now = world.agenda.nextAt;
    settle(world);
  }
  world.state.now = world.now = end;
  world.stepping = false;
}

/** A position written between steps is reached evenly over the next step. */
function startStrides(world: World): void {
  const { now, horizon, moving, moved } = world;
  // The box of one that has stopped still covers its last stride, which may have been long.
  for (const body of moved) if (!body.isMoving && !body.removed) world.index.update(body, now);
  for (const body of moving) {
    body.stride(now, horizon);
    body.track?.add(now, horizon, body.x, body.y);
    body.track?.forgetBefore(now - world.host!.maxRewindMs);
  }
  world.moved = moving;
  world.moving = [];
}
