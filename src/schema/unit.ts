import { ArraySchema, MapSchema, Metadata, Schema, schema, t, type SchemaType } from "@colyseus/schema";
import { Status } from "./status.ts";
import { Swing } from "./swing.ts";

// Games append their own fields to these, so a field added here would shift the indexes of theirs.
/**
 * Anything that has HP. Add your own fields with `Unit.extend({ ... })` and pass an instance to `spawn`.
 *
 * The game may write `x`, `y`, `team`, `owner`, `radius`, `attackSpeed`, `moveSpeed`, `attacks` and `resist`.
 * A write to `hp` or `maxHp` becomes an event by the next step. The other fields are for reading.
 */
export const Unit = schema(
  {
    id: t.string().default(""),
    /** The game's label, for choosing a sprite. */
    kind: t.string().default(""),
    /** The session id of the client that may give it orders, or "". */
    owner: t.string().default(""),
    /** With "", the unit is hostile to all others. */
    team: t.string().default(""),
    x: t.number().default(0),
    y: t.number().default(0),
    radius: t.number().default(0.5),
    hp: t.number().default(0),
    maxHp: t.number().default(0),
    alive: t.boolean().default(true),
    /** Divides the windup, recovery and cooldown of each swing that starts. Must be above 0. */
    attackSpeed: t.number().default(1),
    /** Its base speed times its statuses' `moveSpeed`, for the game's movement to read. A write sets the base. */
    moveSpeed: t.number().default(1),
    /** The latest swing, which may be over. */
    swing: t.ref(Swing).optional(),
    /** By attack, the combat time at which its cooldown ends. */
    readyAt: t.map("number").optional(),
    statuses: t.map(Status).optional(),
    /** The attacks that it may use. When absent, all. */
    attacks: t.array("string").optional(),
    /** By damage type, the fraction removed. A negative fraction is a weakness. */
    resist: t.map("number").optional(),
  },
  "Unit",
);
export type Unit = SchemaType<typeof Unit>;

// devMode restores state from JSON, and `Schema.restore` throws on a collection that does not exist yet.
// It also skips quantized fields. Both may be a game's own.
Unit.prototype.restore = function (json) {
  for (const [name, type] of Object.entries(
    Metadata.getFields(this.constructor) as Record<string, unknown>,
  )) {
    const value: unknown = Reflect.get(json, name);
    if (value === undefined || typeof type !== "object") continue;
    if ("map" in type!) Reflect.set(this, name, new MapSchema());
    else if ("array" in type!) Reflect.set(this, name, new ArraySchema());
    else if ("quantized" in type!) Reflect.set(this, name, value);
  }
  Schema.prototype.restore.call(this, json);
  return this;
};
