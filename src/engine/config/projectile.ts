import { z } from "zod";
import { MOTIONS, type MotionName } from "../../shared/flight/motions.ts";
import { degrees, fraction, positive, size } from "./validate.ts";
import { MOTION_FIELDS, type FieldRules } from "./motion-fields.ts";

/** A chain jumps at most this often. */
const MAX_JUMPS = 1000;

export const projectileFormat = z
  .strictObject({
    motion: z.enum(Object.keys(MOTIONS) as MotionName[]),
    speed: positive.optional(),
    radius: size.default(0),
    offset: size.default(0),
    lifetimeMs: positive.optional(),
    pierce: z.int().min(0).default(0),
    count: z.int().min(1).default(1),
    spreadDegrees: degrees.default(0),
    inaccuracyDegrees: degrees.default(0),
    splash: z.strictObject({ radius: positive, falloff: fraction.default(0) }).optional(),
    falloff: z
      .strictObject({ from: size, to: size, share: size })
      .refine(({ from, to }) => from <= to, { path: ["to"], message: "must not be below `from`" })
      .optional(),
    chain: z
      .strictObject({ count: z.int().min(0).max(MAX_JUMPS), range: size, falloff: fraction.default(0) })
      .optional(),
  })
  .superRefine((projectile, context) => {
    const { requires, forbids } = MOTION_FIELDS[projectile.motion];
    const refuse = (field: string, message: string) =>
      context.addIssue({ code: "custom", path: [field], message });
    for (const field of Object.keys({ ...requires, ...forbids }) as (keyof FieldRules)[]) {
      const message = projectile[field] ? forbids[field] : requires[field];
      if (message) refuse(field, message);
    }
    if (projectile.chain && projectile.pierce > 0)
      refuse("chain", "a projectile jumps on or pierces, not both");
  });

/** A definition's `projectile`, checked and with its defaults filled in. */
export type ProjectileRule = z.output<typeof projectileFormat>;
