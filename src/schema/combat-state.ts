import { schema, t, type SchemaType } from "@colyseus/schema";
import { Projectile } from "./projectile.ts";
import { Unit } from "./unit.ts";

/** What is true in a fight. Put it in the room's state as `combat`; change it through the plugin. */
export const CombatState = schema(
  {
    /** Combat time, in whole ms. */
    now: t.number().default(0),
    /** The `seq` of the latest event that this state includes. */
    seq: t.number().default(0),
    /** By id. The dead stay until they are removed. */
    units: t.map(Unit),
    /** By an opaque, reused key. */
    projectiles: t.map(Projectile),
  },
  "CombatState",
);
export type CombatState = SchemaType<typeof CombatState>;
