import { z } from "zod";
import { MOTIONS } from "../../shared/motions/index.ts";
import { NOT_BOTH, hasOneAmountAtMost, hitAmount } from "../config/amount.ts";
import type { Stats } from "../config/stats.ts";
import { name, positive, wholeMs } from "../validate.ts";
import { addZone } from "../zones/zone.ts";
import type { Part } from "./part.ts";

export const zoneFormat = z
  .strictObject({
    radius: positive,
    durationMs: wholeMs,
    everyMs: wholeMs,
    damage: hitAmount.optional(),
    heal: hitAmount.optional(),
    damageType: name.optional(),
    applies: z.array(name).default([]),
    targets: z.enum(["enemies", "allies", "all"]).optional(),
    follows: z.boolean().default(false),
  })
  .refine(hasOneAmountAtMost, NOT_BOTH)
  .refine(({ everyMs, durationMs }) => everyMs <= durationMs, {
    path: ["everyMs"],
    message: "must not be above `durationMs`, or the zone would never act",
  });

/** Leaves a zone where the attack lands, or on each unit that it strikes. */
export const zonePart: Part = {
  isIn: ({ zone }) => zone !== undefined,

  check(attack, checking) {
    const { follows, applies } = attack.zone!;
    const { projectile }: Stats = attack;
    checking.requireStatuses("zone.applies", applies);
    if (follows && projectile && MOTIONS[projectile.motion].strikes === "ground")
      checking.refuse("zone.follows", "this projectile strikes no unit itself, so there is none to follow");
  },

  onLand(world, landing) {
    if (!landing.use.attack.zone!.follows) addZone(world, landing, undefined);
  },

  onHit(world, { attack, source, cause, splash, time = world.now }, target, causedBy) {
    if (!attack!.zone!.follows || splash) return;
    const point = world.space.positionAt(target, time);
    addZone(world, { use: { attack: attack!, source }, cause, point, time, causedBy }, target);
  },
};
