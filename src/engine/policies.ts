import type { Body } from "./body.ts";
import type { MeleePolicy } from "./definitions.ts";
import { dealMeleeHit } from "./melee.ts";
import type { Attack } from "./rules.ts";
import { cancelSwing, endSwing, type Swing } from "./swing.ts";
import type { World } from "./world.ts";

/** A hit frame that lands early. */
export interface Flush {
  readonly swing: Swing;
  readonly hit: number;
}

export function policyOf(world: World, attack: Attack): MeleePolicy {
  return attack.kind === "ranged" ? "cancel" : (attack.policy ?? world.rules.meleePolicy);
}

/** What happens to a swing when its attacker dies or is removed. */
export function attackerGone(world: World, body: Body, reason: "dead" | "removed"): void {
  const { swing } = body;
  if (!swing) return;
  swing.fellAt = world.positionOf(body);
  switch (policyOf(world, swing.attack)) {
    case "immediate": // It has already been dealt.
    case "delayed": // It lands on schedule.
      return endSwing(world, body);
    case "cancel":
      cancelSwing(world, body, reason);
      return endSwing(world, body);
    case "flush":
      endSwing(world, body);
      return flush(world, swing);
  }
}

/** Lands every remaining hit now. A flush that kills queues the next, so a chain never deepens the stack. */
function flush(world: World, swing: Swing): void {
  const { flushes } = world;
  const alreadyFlushing = flushes.length > 0;
  for (const hit of swing.withdrawLaterHits()) flushes.push({ swing, hit });
  if (alreadyFlushing) return;
  for (const { swing, hit } of flushes) dealMeleeHit(world, swing, hit, world.now, true);
  flushes.length = 0;
}
