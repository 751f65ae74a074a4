import { z } from "zod";
import { waitsForRelease } from "../../../shared/order-checks.ts";
import { arcStrikes, reachOf } from "../../../shared/reach.ts";
import { attackFields, policy } from "../../config/attack-fields.ts";
import type { World } from "../../core/world.ts";
import { applyHit } from "../../damage/apply-hit.ts";
import { miss } from "../../damage/outcomes.ts";
import { notifyLanding } from "../../parts/part.ts";
import { bodiesWithin } from "../../space/queries.ts";
import type { Body } from "../../units/body.ts";
import { size } from "../../validate.ts";
import { canStrike, directHit, groundPoint, strikeTarget } from "./direct.ts";
import type { AttackKind, HitFrame } from "./kind.ts";

export const meleeFormat = z.strictObject({
  ...attackFields,
  kind: z.literal("melee"),
  policy: policy.optional(),
  leeway: size.optional(),
  arcDegrees: z.number().positive().max(360).optional(),
  arcHits: z.enum(["centre", "body"]).optional(),
});

type Melee = z.output<typeof meleeFormat>;

/** Strikes its target, or every unit in an arc, at each hit frame. */
export const melee: AttackKind<Melee> = {
  isBlow: true,

  check(attack, checking) {
    const { arcDegrees, arcHits, targets, policy = "cancel" } = attack;
    if (arcHits && !arcDegrees) checking.refuse("arcHits", "it needs `arcDegrees`");
    if (arcDegrees && targets === "self")
      checking.refuse("targets", 'an arc strikes others; use `kind: "cast"`');
    if (waitsForRelease(attack) && policy !== "cancel")
      checking.refuse("policy", "a channel or a charge ends with its attacker; remove it");
  },

  aimRules: ({ arcDegrees }) => ({
    point: arcDegrees !== undefined,
    self: true,
    none: arcDegrees === 360,
    needsSight: true,
  }),

  describe: ({ arcDegrees, arcHits }) => ({ arcDegrees, arcHits }),

  policy: (attack, rules) => (waitsForRelease(attack) ? "cancel" : (attack.policy ?? rules.meleePolicy)),

  resolve(world, frame) {
    const { use, aim, origin, cause, time } = frame;
    const { arcDegrees, leeway, parts } = use.attack;
    if (arcDegrees === undefined) return strikeTarget(world, frame, leeway);

    const hit = directHit(frame);
    const targets = bodiesInArc(world, frame, arcDegrees);
    const causedBy = world.seq + 1;
    if (targets.length === 0) miss(world, hit, aim.target, "no-target");
    // An earlier target's death may flush a hit that kills a later one.
    for (const target of targets) if (target.alive) applyHit(world, target, hit);
    if (parts.length === 0) return;
    const point = arcDegrees === 360 ? origin : groundPoint(world, frame);
    notifyLanding(world, { use, cause, point, time, causedBy });
  },
};

function bodiesInArc(world: World, frame: HitFrame<Melee>, arcDegrees: number): Body[] {
  const { use, origin, radius, angle, time } = frame;
  const arc = {
    origin,
    angle,
    arcDegrees,
    reach: reachOf(radius, use.stats.range),
    arcHits: use.attack.arcHits,
  };
  return bodiesWithin(world, origin, arc.reach, time)
    .filter(
      ({ body, position }) =>
        arcStrikes(arc, position, body.radius) &&
        canStrike(world, frame, body) &&
        !world.hooks.isBlocked(origin, position),
    )
    .map(({ body }) => body);
}
