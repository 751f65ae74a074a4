import { schema, t, type SchemaType } from "@colyseus/schema";

/**
 * A unit's latest swing. It is under way while `state.now < at + durationMs`; a cancel or a death cuts
 * `durationMs` short. Times after `at` are offsets, so that repeating an attack resends none of them.
 */
export const Swing = schema(
  {
    id: t.number().default(0),
    attack: t.string().default(""),
    kind: t.string<"melee" | "ranged" | "cast">().default("melee"),
    /** The combat time at which it started, in ms. */
    at: t.number().default(0),
    /** Its hit frames, in ms after `at`. */
    hitMs: t.array("number"),
    durationMs: t.number().default(0),
    /** Radians from the x axis towards the y axis. */
    angle: t.number().default(0),
    /** The id of the unit it is aimed at, or "" when it is aimed at a point. */
    target: t.string().default(""),
    /** For a charge: the ms after `at` between which it grows. Its hit frames move when it is released. */
    chargeFromMs: t.number().optional(),
    chargeFullMs: t.number().optional(),
    channel: t.boolean().optional(),
    /** Its charge or channel has been released. */
    released: t.boolean().optional(),
    /** For a beam, how far it reaches from the unit's centre. */
    beam: t.number().optional(),
  },
  "Swing",
);
export type Swing = SchemaType<typeof Swing>;
