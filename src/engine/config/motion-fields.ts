import type { MotionName } from "../../shared/flight/motions.ts";

/** By the name of a field of `projectile`, the message for its error. */
export type FieldRules = Readonly<
  Partial<Record<"speed" | "splash" | "lifetimeMs" | "pierce" | "chain" | "inaccuracyDegrees", string>>
>;

interface MotionFields {
  /** The optional fields of a definition that the motion cannot do without, and those that make no sense with it. */
  readonly requires: FieldRules;
  readonly forbids: FieldRules;
  /** If a client cannot confirm its hits, the message for the error. */
  readonly whyUnclaimable?: string;
}

const speed = "give it in world units a second";
const pierce = "only a straight projectile can pierce";
const takesNoTime = "an instant projectile takes no time; remove it";

/** What a definition may say of each motion. Only the server checks definitions, so a view's bundle has none of this. */
export const MOTION_FIELDS: Readonly<Record<MotionName, MotionFields>> = {
  straight: { requires: { speed }, forbids: {} },
  homing: { requires: { speed }, forbids: { pierce, inaccuracyDegrees: "a homing projectile cannot stray" } },
  lob: {
    requires: { speed, splash: "a lob needs one" },
    forbids: {
      lifetimeMs: "a lob ends on arrival; remove it",
      pierce,
      chain: "a lob strikes no unit itself, so it has none to jump from",
    },
    whyUnclaimable: 'a lob has no hit for a client to confirm; use "server"',
  },
  instant: {
    requires: {},
    forbids: { speed: takesNoTime, lifetimeMs: takesNoTime },
    whyUnclaimable: 'an instant projectile leaves no time for a claim; use "server" with `maxBackdateMs`',
  },
};
