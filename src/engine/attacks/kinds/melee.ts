import { z } from "zod";
import { isInArc, isInReach, reachOf } from "../../../shared/reach.ts";
import { attackFields, policy } from "../../config/attack-fields.ts";
import type { World } from "../../core/world.ts";
import { applyHit } from "../../damage/apply-hit.ts";
import { hitOf, type AttackUse } from "../../damage/hit.ts";
import { miss } from "../../damage/outcomes.ts";
import { bodiesWithin } from "../../space/queries.ts";
import type { Body } from "../../units/body.ts";
import { sourceOf } from "../../units/source.ts";
import { size } from "../../validate.ts";
import { livingTarget } from "../aim.ts";
import type { AttackKind, HitFrame } from "./kind.ts";

export const meleeFormat = z.strictObject({
  ...attackFields,
  kind: z.literal("melee"),
  policy: policy.optional(),
  leeway: size.optional(),
  arcDegrees: z.number().positive().max(360).optional(),
});

type Melee = z.output<typeof meleeFormat>;

/** Strikes its target, or every unit in an arc, at each hit frame. */
export const melee: AttackKind<Melee> = {
  aimRules: ({ arcDegrees }) => ({
    point: arcDegrees !== undefined,
    self: true,
    none: arcDegrees === 360,
    needsSight: true,
  }),

  describe: ({ arcDegrees }) => ({ arcDegrees }),

  policy: (attack, rules) => attack.policy ?? rules.meleePolicy,

  resolve(world, frame) {
    const { use, aim, causedBy } = frame;
    const { arcDegrees } = use.attack;
    const hit = hitOf(use, frame.cause, frame.impactAt, frame.time);
    hit.flushed = causedBy !== undefined;
    hit.causedBy = causedBy;

    if (arcDegrees === undefined) {
      const reason = whyMissed(world, frame);
      if (reason) miss(world, hit, aim.target, reason);
      else applyHit(world, aim.target!, hit);
      return;
    }
    const targets = bodiesInArc(world, frame, arcDegrees);
    if (targets.length === 0) miss(world, hit, aim.target, "no-target");
    // An earlier target's death may flush a hit that kills a later one.
    for (const target of targets) if (target.alive) applyHit(world, target, hit);
  },
};

function whyMissed(world: World, { use, aim, origin, time }: HitFrame<Melee>): string | undefined {
  const target = livingTarget(aim);
  if (!target) return "target-lost";
  if (!canStrike(world, use, target)) return "invalid-target";
  if (target === use.source.body) return undefined;
  const { range } = use.stats;
  const reach = reachOf(use.source.body.radius, range + (use.attack.leeway ?? range / 2));
  const position = world.space.positionAt(target, time);
  if (!isInReach(origin, reach, position, target.radius)) return "out-of-range";
  return world.hooks.isBlocked(origin, position) ? "blocked" : undefined;
}

function bodiesInArc(
  world: World,
  { use, origin, angle, time }: HitFrame<Melee>,
  arcDegrees: number,
): Body[] {
  return bodiesWithin(world, origin, reachOf(use.source.body.radius, use.stats.range), time)
    .filter(
      ({ body, position }) =>
        isInArc(origin, angle, arcDegrees, position) &&
        canStrike(world, use, body) &&
        !world.hooks.isBlocked(origin, position),
    )
    .map(({ body }) => body);
}

/** A blow is still in its attacker's hand, so it goes by the side that the attacker is on now. */
function canStrike(world: World, { attack, source }: AttackUse, target: Body): boolean {
  return world.hooks.canStrike(attack.targets, sourceOf(source.body), target);
}
