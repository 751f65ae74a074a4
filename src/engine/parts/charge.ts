import { z } from "zod";
import type { ReleaseEvent } from "../../protocol/events.ts";
import { releasedCharge } from "../../shared/swing-timing.ts";
import type { Writable } from "../../shared/writable.ts";
import { scheduleNextHit, type ActiveSwing } from "../attacks/swing.ts";
import type { Stats } from "../config/stats.ts";
import type { World } from "../core/world.ts";
import { positive, size, wholeMs } from "../validate.ts";
import type { Part } from "./part.ts";

export const chargeFormat = z
  .strictObject({
    maxMs: wholeMs,
    damage: size.default(1),
    speed: positive.default(1),
    holdMs: wholeMs.default(10_000),
  })
  .refine(({ maxMs, holdMs }) => maxMs <= holdMs, {
    path: ["holdMs"],
    message: "must not be below `maxMs`, or the charge could never be full",
  });

/** Holds the hit frame back until it is released, and makes it stronger for the wait. */
export const chargePart: Part = {
  isIn: ({ charge }) => charge !== undefined,

  check(attack, checking) {
    const { projectile }: Stats = attack;
    if (attack.charge!.speed !== 1 && projectile?.speed === undefined)
      checking.refuse("charge.speed", "this attack has no projectile with a speed; remove it");
  },

  describe: ({ charge }) => ({
    charge: { maxMs: charge!.maxMs, holdMs: charge!.holdMs, speed: charge!.speed },
  }),
};

/** Brings the hit frames forward to `time`. False if they no longer wait. */
export function releaseCharge(
  world: World,
  swing: ActiveSwing,
  time: number,
  key: number | undefined,
): boolean {
  if (swing.isReleased || swing.hitAt[0]! <= world.now) return false;
  const { body } = swing.source;
  swing.retime(releasedCharge(swing, swing.charge!, time));
  body.busyUntil = swing.endAt;
  scheduleNextHit(world, swing);
  const event: Writable<ReleaseEvent> = {
    type: "release",
    seq: 0,
    at: 0,
    swing: swing.id,
    unit: body.id,
    hitAt: [...swing.hitAt],
    endAt: swing.endAt,
    charge: swing.chargeAtHit,
  };
  if (time < world.now) event.startAt = time;
  if (key !== undefined) event.key = key;
  world.emit(event);
  world.writer.swing(body, swing);
  return true;
}
