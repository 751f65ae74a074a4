import { schema, t, type SchemaType } from "@colyseus/schema";

/**
 * The launch data of one flight, written once. Pass it to `projectilePosition` to find where it is.
 * Instances and their keys in `state.projectiles` are reused: `id` is the identity.
 */
export const Projectile = schema(
  {
    id: t.number().default(0),
    source: t.string().default(""),
    attack: t.string().default(""),
    motion: t.string<"homing" | "straight" | "lob">().default("straight"),
    /** The combat time of the launch, in ms. */
    at: t.number().default(0),
    /** The launch point. */
    x: t.number().default(0),
    y: t.number().default(0),
    /** Radians from the x axis towards the y axis. */
    angle: t.number().default(0),
    /** World units a second. */
    speed: t.number().default(0),
    /** The furthest that it can fly, in world units. */
    distance: t.number().default(0),
    /** The unit that a homing projectile follows. */
    target: t.string().optional(),
    /** Absent when 0. */
    radius: t.number().optional(),
    /** Absent when 0. */
    pierce: t.number().optional(),
    /** Whom it can hit. Absent for enemies. */
    targets: t.string<"allies" | "all">().optional(),
    /** The session id of the client that must confirm its hits. Absent when the server flies it. */
    claimant: t.string().optional(),
    /** For a jump of a chain: 1 for the first. */
    jump: t.number().optional(),
    /** For one that was redirected: the id of the projectile that it goes on from. */
    continues: t.number().optional(),
  },
  "Projectile",
);
export type Projectile = SchemaType<typeof Projectile>;
