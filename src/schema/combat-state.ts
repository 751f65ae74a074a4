import { MapSchema, Schema, schema, t, type SchemaType } from "@colyseus/schema";
import { Projectile } from "./projectile.ts";
import { Unit } from "./unit.ts";
import { CombatZone } from "./zone.ts";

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
    /** By an opaque, reused key. Absent until the first zone. */
    zones: t.map(CombatZone).optional(),
  },
  "CombatState",
);
export type CombatState = SchemaType<typeof CombatState>;

// devMode restores state from JSON, and `Schema.restore` throws on a collection that does not exist yet.
CombatState.prototype.restore = function (json) {
  if (json.zones) this.zones = new MapSchema();
  Schema.prototype.restore.call(this, json);
  return this;
};
