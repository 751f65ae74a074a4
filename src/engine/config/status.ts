import { z } from "zod";
import { amount, name, parse, positive, size, wholeMs } from "../validate.ts";
import { NOT_BOTH, amountOf, hasAmount, hasOneAmountAtMost, type Amount } from "./attack-fields.ts";

const statusFormat = z
  .strictObject({
    durationMs: wholeMs,
    stacking: z.enum(["refresh", "stack", "ignore"]).default("refresh"),
    maxStacks: z.int().min(1).optional(),
    everyMs: wholeMs.optional(),
    damage: amount.optional(),
    heal: amount.optional(),
    damageType: name.optional(),
    stun: z.boolean().default(false),
    invulnerable: z.boolean().default(false),
    shield: amount.transform(Math.round).default(0),
    attackSpeed: positive.default(1),
    moveSpeed: size.default(1),
  })
  .refine(hasOneAmountAtMost, NOT_BOTH)
  .refine((s) => !hasAmount(s) || s.everyMs !== undefined, {
    path: ["everyMs"],
    message: "`damage` and `heal` need the time between ticks",
  })
  .refine((s) => hasAmount(s) || s.everyMs === undefined, {
    path: ["everyMs"],
    message: "give the `damage` or `heal` of each tick",
  })
  .refine((s) => s.stacking === "stack" || (s.maxStacks ?? 1) === 1, {
    path: ["maxStacks"],
    message: 'needs `stacking: "stack"`',
  });

/** A status's definition as the engine uses it. */
export type StatusRule = z.output<typeof statusFormat> & Amount & { readonly name: string };

export function compileStatus(name: string, definition: unknown): StatusRule {
  const fields = parse(statusFormat, definition, `statuses.${name}`);
  return { ...fields, ...amountOf(fields), name };
}
