import { hitFrameOf } from "../../shared/fighter/hit-frames.ts";
import { momentOf } from "../../shared/fighter/moment.ts";
import { cancelSwing, endSwing, withdrawLaterHits } from "../../shared/fighter/swing.ts";
import type { Body } from "../model/body.ts";
import type { ActiveSwing } from "../model/swing.ts";
import type { World } from "../world/world.ts";
import { resolveHitFrame } from "./hit-frames.ts";
import { applyOutputs, scheduleSwing } from "./outputs.ts";

/** What happens to a swing when its attacker dies or is removed. `causedBy` is the `seq` of that event. */
export function attackerGone(world: World, body: Body, reason: "dead" | "removed", causedBy: number): void {
  const { swing } = body;
  if (!swing) return;
  const { policy } = swing.attack;
  const moment = momentOf(body.fighter, world.now);
  swing.fellAt = world.space.positionAt(body, world.now);
  swing.state.isCommitted = policy !== "cancel";
  // Under "immediate" the hits have been dealt already, and under "delayed" they land on schedule.
  if (policy === "cancel") cancelSwing(moment, reason);
  endSwing(moment);
  const flushed = policy === "flush" ? withdrawLaterHits(moment, swing.state) : [];
  applyOutputs(world, body, moment.outputs, causedBy);
  scheduleSwing(world, swing);
  flush(world, swing, flushed, causedBy);
}

/**
 * Deals hit frames at once. If one kills a unit whose own swing is flushed, that flush is queued, so a chain of deaths
 * does not deepen the stack.
 */
function flush(world: World, swing: ActiveSwing, indexes: readonly number[], causedBy: number): void {
  const { flushes, now } = world;
  const alreadyFlushing = flushes.length > 0;
  for (const index of indexes) flushes.push({ swing, index, causedBy });
  if (alreadyFlushing) return;
  for (const next of flushes)
    resolveHitFrame(world, next.swing, hitFrameOf(next.swing.state, next.index, now, now), next.causedBy);
  flushes.length = 0;
}
