import { schema, t, type SchemaType } from "@colyseus/schema";

// Not plain "Zone": `schema-codegen` makes a class of this name beside the game's own.
/** An area that acts on the units in it, written once. Instances and their keys are reused: `id` is the identity. */
export const CombatZone = schema(
  {
    id: t.number().default(0),
    /** "" when no unit left it. */
    source: t.string().default(""),
    attack: t.string().default(""),
    /** Where it was left. */
    x: t.number().default(0),
    y: t.number().default(0),
    radius: t.number().default(0),
    /** The combat times at which it began and ends, in ms. */
    at: t.number().default(0),
    until: t.number().default(0),
    everyMs: t.number().default(0),
    /** The id of the unit that it stays on. */
    follows: t.string().optional(),
    blocksProjectiles: t.boolean().optional(),
    hidden: t.boolean().optional(),
  },
  "CombatZone",
);
export type CombatZone = SchemaType<typeof CombatZone>;
