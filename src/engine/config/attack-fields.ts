import { z } from "zod";
import { amount, fraction, name, size } from "../validate.ts";

// The formats of the fields that all kinds of attack have. Each kind adds its own.

export const policy = z.enum(["flush", "cancel", "delayed", "immediate"]);

export const windup = z
  .union([size, z.array(size).min(1)], "expected a time of 0 ms or more, or an array of them")
  .transform((times) => (typeof times === "number" ? [times] : times))
  .refine((times) => times.every((time, i) => i === 0 || time >= times[i - 1]!), "expected ascending times");

export const backdate = z.number().min(0).max(5000).transform(Math.round);

export const attackFields = {
  damage: amount.optional(),
  heal: amount.optional(),
  range: size,
  windupMs: windup,
  cooldownMs: size,
  recoveryMs: size.default(0),
  maxBackdateMs: backdate.optional(),
  damageType: name.optional(),
  critChance: fraction.default(0),
  critMultiplier: size.default(2),
  lifesteal: size.default(0),
  applies: z.array(name).default([]),
  targets: z.enum(["enemies", "allies", "all"]).default("enemies"),
};

export interface Amounts {
  readonly damage?: number;
  readonly heal?: number;
}

export const hasAmount = ({ damage, heal }: Amounts) => damage !== undefined || heal !== undefined;
export const hasOneAmountAtMost = ({ damage, heal }: Amounts) => damage === undefined || heal === undefined;
export const NOT_BOTH = { path: ["heal"], message: "give `damage` or `heal`, not both" };

/** Whichever of `damage` and `heal` a definition has. */
export interface Amount {
  readonly amount: number;
  readonly heals: boolean;
}

export function amountOf({ damage, heal }: Amounts): Amount {
  return { amount: heal ?? damage ?? 0, heals: heal !== undefined };
}
