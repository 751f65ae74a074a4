import { z } from "zod";
import type { CancelEvent } from "../../protocol/events.ts";
import { releasedChannelEnd } from "../../shared/swing-timing.ts";
import type { Writable } from "../../shared/writable.ts";
import { holdBack, withdrawLaterHits } from "../attacks/ending.ts";
import type { ActiveSwing } from "../attacks/swing.ts";
import type { World } from "../core/world.ts";
import { wholeMs } from "../validate.ts";
import type { Part } from "./part.ts";

/** A `swing` event lists every hit frame. */
const MAX_HIT_FRAMES = 1000;

export const channelFormat = z
  .strictObject({ everyMs: wholeMs, durationMs: wholeMs })
  .refine(({ everyMs, durationMs }) => durationMs / everyMs <= MAX_HIT_FRAMES, {
    path: ["durationMs"],
    message: `a channel has at most ${MAX_HIT_FRAMES} hit frames; shorten it, or raise \`everyMs\``,
  });

/** Repeats the hit frame until its time is up or it is released. `swingTimes` lays the frames out. */
export const channelPart: Part = {
  isIn: ({ channel }) => channel !== undefined,

  check({ windupMs, charge }, checking) {
    if (windupMs.length > 1) checking.refuse("windupMs", "a channel makes its own hit frames; give one time");
    if (charge)
      checking.refuse("charge", "`release` would end both a channel and a charge; give one of them");
  },

  describe: ({ channel }) => ({ channel }),
};

/** Drops the hit frames that are still to come, and starts the recovery at `time`. False if there are none. */
export function releaseChannel(
  world: World,
  swing: ActiveSwing,
  time: number,
  key: number | undefined,
): boolean {
  if (withdrawLaterHits(world, swing).length === 0) return false;
  const { body } = swing.source;
  // Hit frames that have been dealt stay dealt.
  const releasedAt = Math.max(time, swing.hitAt[swing.endHit - 1] ?? 0);
  const endAt = Math.max(releasedChannelEnd(swing, releasedAt), swing.startAt + 1);
  holdBack(world, swing, releasedAt);
  const event: Writable<CancelEvent> = {
    type: "cancel",
    seq: 0,
    at: 0,
    swing: swing.id,
    unit: body.id,
    reason: "released",
    endAt,
  };
  if (key !== undefined) event.key = key;
  world.emit(event);
  swing.retime({ hitAt: swing.hitAt.slice(0, swing.endHit), endAt }, releasedAt);
  body.busyUntil = endAt;
  world.writer.swing(body, swing);
  return true;
}
