import { schema, t, type SchemaType } from "@colyseus/schema";
import { Projectile } from "./projectile.ts";
import { Unit } from "./unit.ts";
import { CombatZone } from "./zone.ts";

// A sibling of `CombatState`, not a subclass: merely defining one with a view field would change plain rooms' handshake.
/**
 * Takes the place of `CombatState` in a room with the `vision` option. A client gets only the units that it can see, and
 * its `units` is undefined until it has seen one.
 */
export const FoggedCombatState = schema(
  {
    /** Combat time, in whole ms. */
    now: t.number().default(0),
    /** The `seq` of the latest event that this state includes. */
    seq: t.number().default(0),
    /** By id. The dead stay until they are removed. */
    units: t.map(Unit).view(),
    /** Always empty, because the room is lean. */
    projectiles: t.map(Projectile),
    /** Always absent. */
    zones: t.map(CombatZone).optional(),
  },
  "FoggedCombatState",
);
export type FoggedCombatState = SchemaType<typeof FoggedCombatState>;
