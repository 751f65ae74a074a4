import { z } from "zod";
import { hasAmount } from "../../config/amount.ts";
import { attackFields } from "../../config/attack-fields.ts";
import { touch } from "../../damage/outcomes.ts";
import { notifyLanding } from "../../parts/part.ts";
import { directHit, groundPoint, strikeTarget } from "./direct.ts";
import type { AttackKind } from "./kind.ts";

export const castFormat = z.strictObject({ ...attackFields, kind: z.literal("cast") });

type Cast = z.output<typeof castFormat>;

/** Acts on its target, or on a point of the ground, with no blow and no projectile. */
export const cast: AttackKind<Cast> = {
  isBlow: false,
  check() {},
  aimRules: (attack) => ({ point: canActOnGround(attack), self: true, none: false, needsSight: true }),
  describe: () => ({}),
  policy: () => "cancel",

  resolve(world, frame) {
    const { use, aim, cause, time } = frame;
    // Only the first hit frame has leeway, for a target that moved during the windup.
    if (aim.target || use.attack.targets === "self")
      return strikeTarget(world, frame, frame.index > 0 ? 0 : undefined);
    const point = groundPoint(world, frame);
    const { seq } = touch(world, { ...directHit(frame), point }, undefined);
    notifyLanding(world, { use, cause, point, time, causedBy: seq });
  },
};

/** It leaves a zone there; or it does nothing to a unit, so it is the game's handler that acts. */
function canActOnGround(attack: Cast): boolean {
  if (attack.zone) return !attack.zone.follows;
  return !hasAmount(attack) && attack.applies.length === 0 && !attack.knockback;
}
