import { z } from "zod";
import { MOTIONS, type MotionName } from "../../shared/flight/motions.ts";
import { degrees, fraction, positive, size } from "./validate.ts";

/** Maps fields of `projectile` to their error messages. */
type FieldRules = Readonly<
  Partial<
    Record<
      "speed" | "splash" | "lifetimeMs" | "pierce" | "chain" | "inaccuracyDegrees" | "bounces" | "returns",
      string
    >
  >
>;

interface MotionFields {
  /** The optional fields of a definition that the motion cannot do without, and those that make no sense with it. */
  readonly requires: FieldRules;
  readonly forbids: FieldRules;
  /** The error message for `authority: "client"`, if a client cannot confirm this motion's hits. */
  readonly whyUnclaimable?: string;
}

const speed = "give it in world units a second";
const pierce = "only a straight projectile can pierce";
const bounces = "this projectile passes walls, so it never bounces";
const takesNoTime = "an instant projectile takes no time; remove it";

/** What a definition may say of each motion. Only the server checks definitions, so a view's bundle has none of this. */
export const MOTION_FIELDS: Readonly<Record<MotionName, MotionFields>> = {
  straight: { requires: { speed }, forbids: {} },
  homing: {
    requires: { speed },
    forbids: { pierce, bounces, inaccuracyDegrees: "a homing projectile cannot stray" },
  },
  lob: {
    requires: { speed, splash: "a lob needs one" },
    forbids: {
      lifetimeMs: "a lob ends on arrival; remove it",
      pierce,
      chain: "a lob strikes no unit itself, so it has none to jump from",
      bounces,
      returns: "a lob bursts where it comes down",
    },
    whyUnclaimable: 'a lob has no hit for a client to confirm; use "server"',
  },
  instant: {
    requires: {},
    forbids: { speed: takesNoTime, lifetimeMs: takesNoTime, returns: takesNoTime },
    whyUnclaimable: 'an instant projectile leaves no time for a claim; use "server" with `maxBackdateMs`',
  },
};

/** A chain jumps at most this often. */
const MAX_JUMPS = 1000;

/** One shot is redirected at most this often, by all causes together. */
export const MAX_REDIRECTS = 1000;

export const projectileFormat = z
  .strictObject({
    motion: z.enum(Object.keys(MOTIONS) as MotionName[]),
    speed: positive.optional(),
    radius: size.default(0),
    offset: size.default(0),
    lifetimeMs: positive.optional(),
    pierce: z.int().min(0).default(0),
    bounces: z.int().min(0).max(MAX_REDIRECTS).default(0),
    returns: z.boolean().default(false),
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
    if (projectile.chain && projectile.returns) refuse("chain", "a projectile jumps on or returns, not both");
  });

/** A definition's `projectile`, checked and with its defaults filled in. */
export type ProjectileRule = z.output<typeof projectileFormat>;
