import type { Client } from "@colyseus/core";
import { z } from "zod";
import { callback } from "../../engine/config/validate.ts";
import type { Unit } from "../../schema/index.ts";

/**
 * The rules of fog of war. The functions may query the fight, but must not act on it. If one throws, whatever it was
 * asked about is hidden.
 */
export interface VisionOptions<U extends Unit = Unit> {
  /**
   * How far a unit sees, from its centre to another unit's edge. Dead units see too, unless this returns 0 for them.
   */
  readonly radius: number | ((unit: U) => number);
  /**
   * With "owner", a client sees through its own units. With "team", it sees through every unit on their teams. The
   * units that it sees through are always in sight. Default: "owner".
   */
  readonly sharedBy?: "owner" | "team";
  /** Decides whether `viewer` sees a `target` that is in range and not behind a wall. Use it for stealth and bushes. */
  readonly canSee?: (viewer: U, target: U) => boolean;
  /** Whether sight ignores the `raycast` option. Default: false. */
  readonly throughWalls?: boolean;
  /** Return true for a spectator, who sees everything. Any other client that has no unit sees nothing. */
  readonly seesAll?: (client: Client) => boolean;
}

export function isRadius(value: unknown): value is number {
  return typeof value === "number" && value >= 0;
}

export const visionFormat = z.strictObject({
  radius: z.custom(
    (value) => typeof value === "function" || isRadius(value),
    "expected a number of 0 or more, or a function of the unit",
  ),
  sharedBy: z.enum(["owner", "team"]).optional(),
  canSee: callback.optional(),
  throughWalls: z.boolean().optional(),
  seesAll: callback.optional(),
});
