import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import { cancelSwing, endSwing, withdrawLaterHits } from "./ending.ts";
import { resolveHitFrame, type ActiveSwing } from "./swing.ts";

/** A hit frame that lands early. */
export interface Flush {
  readonly swing: ActiveSwing;
  readonly index: number;
  readonly causedBy: number;
}

/** What happens to a swing when its attacker dies or is removed. `causedBy` is the `seq` of that event. */
export function attackerGone(world: World, body: Body, reason: "dead" | "removed", causedBy: number): void {
  const { swing } = body;
  if (!swing) return;
  swing.fellAt = world.space.positionAt(body, world.now);
  const policy = swing.attack.behaviour.policy(swing.attack, world.rules);
  swing.isCommitted = policy !== "cancel";
  switch (policy) {
    case "immediate": // It has already been dealt.
    case "delayed": // It lands on schedule.
      return endSwing(world, body);
    case "cancel":
      cancelSwing(world, body, reason, causedBy);
      return endSwing(world, body);
    case "flush":
      endSwing(world, body);
      return flush(world, swing, causedBy);
  }
}

/** Lands every remaining hit now. A flush that kills queues the next, so a chain never deepens the stack. */
function flush(world: World, swing: ActiveSwing, causedBy: number): void {
  const { flushes } = world;
  const alreadyFlushing = flushes.length > 0;
  for (const index of withdrawLaterHits(world, swing)) flushes.push({ swing, index, causedBy });
  if (alreadyFlushing) return;
  for (const next of flushes)
    resolveHitFrame(world, next.swing, next.index, world.now, world.now, next.causedBy);
  flushes.length = 0;
}
