import { homing } from "./homing.ts";
import { instant } from "./instant.ts";
import { lob } from "./lob.ts";
import type { Motion } from "./motion.ts";
import { straight } from "./straight.ts";

export type MotionName = "homing" | "straight" | "lob" | "instant";

export const MOTIONS: Readonly<Record<MotionName, Motion>> = { homing, straight, lob, instant };

/** A motion from a later release, in a stream or a replay, is drawn as straight. */
export function motionNamed(name: MotionName): Motion {
  return Object.prototype.hasOwnProperty.call(MOTIONS, name) ? MOTIONS[name] : straight;
}
