import type { Client } from "@colyseus/core";
import { z } from "zod";
import { callback } from "../../engine/config/validate.ts";
import type { Unit } from "../../schema/index.ts";

/** Who sees what. The functions may query the fight, but must not act on it. One that throws hides what it was asked about. */
export interface VisionOptions<U extends Unit = Unit> {
  /** How far a unit sees, from its centre to another's edge. The dead see too, unless this gives them 0. */
  readonly radius: number | ((unit: U) => number);
  /** A client sees through its own units, or through all those of their teams. Those are always seen. Default: "owner". */
  readonly sharedBy?: "owner" | "team";
  /** The last word on a unit that is in range and not behind a wall: for stealth and bushes. */
  readonly canSee?: (viewer: U, target: U) => boolean;
  /** Whether sight ignores the `raycast` option. Default: false. */
  readonly throughWalls?: boolean;
  /** For spectators. Any other client with no unit sees nothing. */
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
