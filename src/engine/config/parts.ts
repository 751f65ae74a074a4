import { z } from "zod";
import { MOTIONS } from "../../shared/flight/motions.ts";
import { hasOneAmountAtMost, hitAmount, NOT_BOTH } from "./amount.ts";
import type { Attack, Checking } from "./attack.ts";
import { coordinate, name, positive, size, wholeMs } from "./validate.ts";

// The optional parts of an attack: the format of each, and the combinations that make no sense.

export const pushFormat = z.strictObject({ distance: coordinate, durationMs: size.transform(Math.round) });

const dashFormat = pushFormat
  .extend({ stopsAtPoint: z.boolean().optional() })
  .refine(({ distance, stopsAtPoint }) => !stopsAtPoint || distance > 0, {
    path: ["stopsAtPoint"],
    message: "a dash that leads away from its point never reaches it",
  });

const ammoFormat = z.strictObject({
  size: z.int().min(1),
  reloadMs: wholeMs,
  reload: z.enum(["all", "each"]).default("all"),
});

/** A `swing` event lists every hit frame. */
const MAX_HIT_FRAMES = 1000;

const channelFormat = z
  .strictObject({ everyMs: wholeMs, durationMs: wholeMs })
  .refine(({ everyMs, durationMs }) => durationMs / everyMs <= MAX_HIT_FRAMES, {
    path: ["durationMs"],
    message: `a channel has at most ${MAX_HIT_FRAMES} hit frames; shorten it, or raise \`everyMs\``,
  });

const chargeFormat = z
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

const zoneFormat = z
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

/** The fields that the parts add to a definition. */
export const PART_FIELDS = {
  minRange: size.optional(),
  channel: channelFormat.optional(),
  charge: chargeFormat.optional(),
  ammo: ammoFormat.optional(),
  dash: dashFormat.optional(),
  knockback: z
    .union(
      [pushFormat, z.array(pushFormat.nullable()).min(1)],
      "expected `{ distance, durationMs }`, or an array with that or null for each hit frame",
    )
    .optional(),
  sharedCooldown: z.strictObject({ group: name, ms: wholeMs }).optional(),
  followUp: z.strictObject({ attack: name, withinMs: wholeMs }).optional(),
  zone: zoneFormat.optional(),
};

export function checkParts(attack: Attack, checking: Checking): void {
  const { minRange, range, targets, windupMs, channel, charge, knockback, zone, projectile } = attack;
  if (minRange !== undefined) {
    if (targets === "self")
      checking.refuse("minRange", 'an attack with `targets: "self"` has no range; remove it');
    if (minRange > range) checking.refuse("minRange", "must not be above `range`");
  }
  if (channel && windupMs.length > 1)
    checking.refuse("windupMs", "a channel makes its own hit frames; give one time");
  if (channel && charge)
    checking.refuse("charge", "`release` would end both a channel and a charge; give one of them");
  if (charge && charge.speed !== 1 && projectile?.speed === undefined)
    checking.refuse("charge.speed", "this attack has no projectile with a speed; remove it");
  if (knockback && targets === "self") checking.refuse("knockback", "an attacker moves itself with `dash`");
  if (attack.oncePerUnit && targets === "self")
    checking.refuse("oncePerUnit", "this attack acts on its attacker alone; remove it");
  if (attack.dash?.stopsAtPoint && !attack.aim.point)
    checking.refuse("dash.stopsAtPoint", "this attack cannot be aimed at a point");
  if (attack.followUp?.attack === attack.name)
    checking.refuse("followUp.attack", "an attack cannot follow itself");
  checking.requireTags("clears", attack.clears ?? []);
  if (zone) checking.requireStatuses("zone.applies", zone.applies);
  if (zone?.follows && projectile && MOTIONS[projectile.motion].strikes === "ground")
    checking.refuse("zone.follows", "this projectile strikes no unit itself, so there is none to follow");
}
