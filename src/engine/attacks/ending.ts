import { releasedChannelEnd } from "../../shared/swing-timing.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import { cooldownUntil, moveCooldown } from "./cooldowns.ts";
import type { ActiveSwing } from "./swing.ts";

// How a swing ends before its time.

/** Takes the hit frames after this ms off the schedule. One that is due in this ms survives anything. */
export function withdrawLaterHits(world: World, swing: ActiveSwing): number[] {
  const withdrawn = [];
  while (swing.hasHitsAfter(world.now)) withdrawn.push(--swing.endHit);
  if (swing.nextHit === swing.endHit) world.agenda.cancel(swing);
  return withdrawn.reverse();
}

/** Cancels the hits not yet dealt, which frees the unit. A swing that has none runs out its recovery. */
export function cancelSwing(world: World, body: Body, reason: string, causedBy?: number): void {
  const { swing } = body;
  if (!swing || withdrawLaterHits(world, swing).length === 0) return;
  world.emit({ type: "cancel", seq: 0, at: 0, swing: swing.id, unit: body.id, reason }, causedBy);
  endSwing(world, body);
}

/** The unit stops swinging, whatever becomes of the hits. */
export function endSwing(world: World, body: Body): void {
  if (body.swing) holdBack(world, body.swing, world.now);
  world.writer.endSwing(body, world.now);
  body.swing = undefined;
  body.busyUntil = Math.min(body.busyUntil, world.now);
}

/**
 * A swing that has struck and is cut short at `time` must not let its attack come round sooner than finishing it
 * would. A channel is finished by releasing it, but never has its next hit frame sooner by starting again.
 */
export function holdBack(world: World, swing: ActiveSwing, time: number): void {
  const {
    attack,
    hitAt,
    endHit,
    source: { body },
  } = swing;
  if (!swing.hasHitBy(world.now)) return;
  const isChannelling = attack.channel !== undefined && !swing.isReleased;
  const until = isChannelling ? Math.max(releasedChannelEnd(swing, time), hitAt[endHit] ?? 0) : swing.endAt;
  if (until <= Math.max(time, cooldownUntil(body, attack))) return;
  moveCooldown(world, body, attack.name, until);
  world.writer.cooldown(body, attack.name, until);
}
