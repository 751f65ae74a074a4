import { schema, t, type SchemaType } from "@colyseus/schema";
import type { AttackDefinition, StatusDefinition } from "colyseus-combat";
import { CombatState, Unit } from "colyseus-combat/schema";

/** The ground runs from (0, 0) to (WIDTH, HEIGHT). */
export const WIDTH = 36;
export const HEIGHT = 20;
/** World units a second. */
export const WALK_SPEED = 5;
export const RESPAWN_MS = 3000;
/** How long a player whose connection drops has to come back. */
export const SEAT_SECONDS = 20;

export const statuses = {
  burning: { durationMs: 3000, everyMs: 500, damage: 2, damageType: "fire", stacking: "stack", maxStacks: 3 },
  chilled: { durationMs: 2000, moveSpeed: 0.5, attackSpeed: 0.8 },
  shielded: { durationMs: 4000, shield: 30 },
} as const satisfies Record<string, StatusDefinition>;

export const attacks = {
  slash: {
    kind: "melee",
    damage: 26,
    range: 1.6,
    arcDegrees: 130,
    windupMs: 350,
    recoveryMs: 200,
    cooldownMs: 800,
    lifesteal: 0.2,
  },
  // The server flies this one.
  bolt: {
    kind: "ranged",
    damage: 14,
    range: 12,
    windupMs: 300,
    recoveryMs: 100,
    cooldownMs: 1500,
    applies: ["chilled"],
    projectile: { motion: "homing", speed: 16 },
  },
  // The shooter's client confirms this one's hits.
  arrow: {
    kind: "ranged",
    authority: "client",
    damage: 18,
    range: 16,
    windupMs: 250,
    recoveryMs: 100,
    cooldownMs: 900,
    critChance: 0.2,
    projectile: { motion: "straight", speed: 28, radius: 0.1 },
  },
  bomb: {
    kind: "ranged",
    damage: 22,
    damageType: "fire",
    range: 11,
    windupMs: 400,
    recoveryMs: 150,
    cooldownMs: 4000,
    applies: ["burning"],
    projectile: { motion: "lob", speed: 11, splash: { radius: 2.2, falloff: 0.5 } },
  },
} as const satisfies Record<string, AttackDefinition<keyof typeof statuses>>;

export type AttackName = keyof typeof attacks;

export const Fighter = Unit.extend({ name: t.string().default(""), kills: t.number().default(0) }, "Fighter");
export type Fighter = SchemaType<typeof Fighter>;

export const ArenaState = schema({ combat: CombatState }, "ArenaState");

/** Where the player wants to walk: each from -1 to 1. */
export const MoveInput = schema({ x: t.float32().default(0), y: t.float32().default(0) }, "MoveInput");
