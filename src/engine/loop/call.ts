import { HEALTH } from "../../schema/watch.ts";
import { CombatError } from "../../shared/combat-error.ts";
import { stepFrames } from "../movement/frames.ts";
import { startPushedLegs } from "../movement/pushes.ts";
import { planSweep } from "../projectiles/sweep.ts";
import { readSilentWrites, readWrites } from "../units/game-writes.ts";
import { hasDeleted, removeDeleted } from "../units/lifecycle.ts";
import type { World } from "../world/world.ts";
import { planEntriesInto } from "../zones/traps.ts";
import { runDueTasks } from "./tasks.ts";

/**
 * Runs a method that changes the fight. The change takes effect at once, and handlers get its events when everything
 * has been resolved.
 */
export function act<T>(world: World, action: () => T): T {
  if (world.hooks.running) {
    throw new CombatError(
      `${world.hooks.running}() may query the fight but not act on it; act in an event handler`,
    );
  }
  if (world.busy) return actInHandler(world, action);
  world.busy = true;
  try {
    takeInWrites(world);
    return action();
  } finally {
    settle(world);
    world.busy = false;
    world.fighterNotices.tellChanges();
    world.deliverErrors();
  }
}

function actInHandler<T>(world: World, action: () => T): T {
  if (world.seq >= world.handlerSeqLimit) throw runaway(world);
  takeInWrites(world);
  const result = action();
  runDueTasks(world);
  return result;
}

/** Takes in all that the game has done to the state since the engine last looked. */
function takeInWrites(world: World): void {
  readWrites(world);
  removeDeleted(world);
}

/** Runs a method that only reads the fight. */
export function query<T>(world: World, look: () => T): T {
  if (hasDeleted(world) && !world.hooks.running) act(world, () => {});
  readSilentWrites(world);
  const result = look();
  if (!world.busy && !world.hooks.running) world.deliverErrors();
  return result;
}

/**
 * Runs the tasks that are due in this ms, and passes their events to the handlers. Events that handlers raise are
 * delivered in turn.
 */
export function settle(world: World): void {
  const { undelivered } = world;
  runDueTasks(world);
  world.handlerSeqLimit = world.seq + world.rules.limits.handlerEvents;
  for (let delivered = 0; delivered < undelivered.length;) {
    world.handlers.emit(undelivered[delivered++]!, world.report, world.reportRejection);
    if (delivered < undelivered.length) continue;
    if (world.seq < world.handlerSeqLimit) takeInWrites(world);
    else if (world.unread.of(HEALTH).some((body) => body.unit.hp !== body.hp)) world.report(runaway(world));
    runDueTasks(world);
  }
  undelivered.length = 0;
}

const RUNAWAY = "limits.handlerEvents";

/**
 * Reports that handlers have raised too many events. Every refused call gets the same error, so that it is reported
 * once.
 */
function runaway(world: World): Error {
  const error =
    [...world.errors].find(({ message }) => message.startsWith(RUNAWAY)) ??
    new CombatError(
      `${RUNAWAY}: handlers raised ${world.rules.limits.handlerEvents} events at ${world.now} ms, so their ` +
        "further calls in that ms were refused; look for a handler that triggers itself, or raise the limit",
    );
  world.report(error);
  return error;
}

export function step(world: World, dtMs: number): void {
  if (world.busy)
    throw new CombatError(
      "step() cannot be called from a handler or a hook; call it from the room's timestep",
    );
  act(world, () => {
    settle(world);
    if (world.mover) {
      stepFrames(world, dtMs);
      takeInWrites(world);
    }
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
  for (const zone of world.barriers.all) if (zone.bearer) world.barriers.put(zone);
  for (const zone of world.traps.all) {
    if (zone.bearer) world.traps.put(zone);
    planEntriesInto(world, zone);
  }
  world.swept.forEachToSweep(world.space, world.barriers, world.now, end, (projectile) =>
    planSweep(world, projectile),
  );
  while (world.agenda.nextAt <= end) {
    world.setTime(world.agenda.nextAt);
    settle(world);
  }
  world.setTime(end);
  world.stepping = false;
}
