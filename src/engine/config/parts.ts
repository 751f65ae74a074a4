import { z } from "zod";
import { isBeamAttack } from "../../shared/flight/launch.ts";
import { MOTIONS } from "../../shared/flight/motions.ts";
import { hasAmount, hasOneAmountAtMost, hitAmount, NOT_BOTH } from "./amount.ts";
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
    // The stream has 0 for a zone with no ticks.
    everyMs: wholeMs.default(0),
    trigger: z.enum(["tick", "enter"]).default("tick"),
    maxHits: z.int().min(1).optional(),
    blocksProjectiles: z.boolean().default(false),
    hidden: z.boolean().default(false),
    damage: hitAmount.optional(),
    heal: hitAmount.optional(),
    damageType: name.optional(),
    applies: z.array(name).default([]),
    targets: z.enum(["enemies", "allies", "all"]).optional(),
    follows: z.boolean().default(false),
  })
  .refine(hasOneAmountAtMost, NOT_BOTH)
  .superRefine((zone, context) => {
    const { everyMs, durationMs, trigger, maxHits, hidden, blocksProjectiles } = zone;
    const refuse = (field: string, message: string) =>
      context.addIssue({ code: "custom", path: [field], message });
    const hasTicks = trigger === "tick" && (hasAmount(zone) || zone.applies.length > 0);
    if (everyMs > durationMs)
      refuse("everyMs", "must not be above `durationMs`, or the zone would never act");
    if (hasTicks && everyMs === 0)
      refuse("everyMs", 'give the time between its ticks, or use `trigger: "enter"`');
    if (trigger === "enter" && everyMs > 0)
      refuse("everyMs", "a zone that acts on entry has no ticks; remove it");
    if (maxHits && trigger === "tick" && !hasTicks)
      refuse("maxHits", "this zone never acts on a unit; remove it");
    if (hidden && blocksProjectiles)
      refuse("hidden", "a zone that blocks projectiles would give itself away");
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
  for (const field of ["bounces", "returns"] as const)
    if (projectile?.[field] && isBeamAttack(attack))
      checking.refuse(`projectile.${field}`, "a beam has no projectile to redirect");
  checking.requireTags("clears", attack.clears ?? []);
  if (zone) checking.requireStatuses("zone.applies", zone.applies);
  if (zone?.follows && projectile && MOTIONS[projectile.motion].strikes === "ground")
    checking.refuse("zone.follows", "this projectile strikes no unit itself, so there is none to follow");
}
