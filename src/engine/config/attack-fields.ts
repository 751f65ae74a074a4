import { z } from "zod";
import { MAX_BACKDATE_MS } from "../../shared/limits.ts";
import { attackAmount } from "./amount.ts";
import { PART_FIELDS } from "./parts.ts";
import { fraction, name, size } from "./validate.ts";

// The formats of the fields that all kinds of attack have. Each kind adds its own.

export const policy = z.enum(["flush", "cancel", "delayed", "immediate"]);

export const windup = z
  .union([size, z.array(size).min(1)], "expected a time of 0 ms or more, or an array of them")
  .transform((times) => (typeof times === "number" ? [times] : times))
  .refine((times) => times.every((time, i) => i === 0 || time >= times[i - 1]!), "expected ascending times");

export const backdate = z.number().min(0).max(MAX_BACKDATE_MS).transform(Math.round);

export const attackFields = {
  damage: attackAmount.optional(),
  heal: attackAmount.optional(),
  range: size.optional(),
  windupMs: windup,
  cooldownMs: size,
  recoveryMs: size.default(0),
  cancelsRecovery: z.boolean().default(false),
  turnable: z.boolean().default(false),
  maxBackdateMs: backdate.optional(),
  damageType: name.optional(),
  critChance: fraction.default(0),
  critMultiplier: size.default(2),
  lifesteal: size.default(0),
  applies: z
    .union(
      [z.array(name), z.array(z.array(name))],
      "expected an array of statuses, or one such array for each hit frame",
    )
    .default([]),
  clears: z.array(name).optional(),
  tags: z.array(name).default([]),
  whileStunned: z.boolean().optional(),
  oncePerUnit: z.boolean().optional(),
  targets: z.enum(["enemies", "allies", "all", "self"]).default("enemies"),
  data: z.unknown().optional(),
  ...PART_FIELDS,
};
