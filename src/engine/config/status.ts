import { z } from "zod";
import {
  amount,
  degrees,
  dictionary,
  fraction,
  name,
  parse,
  positive,
  size,
  unknownName,
  wholeMs,
} from "./validate.ts";
import { NOT_BOTH, amountOf, hasAmount, hasOneAmountAtMost, type Amount } from "./amount.ts";

/** A status's time: whole ms, or Infinity for "until it is cleared". */
export const statusDuration = z.union(
  [wholeMs, z.literal(Infinity)],
  "expected a time of 1 ms or more, or Infinity",
);

const resist = dictionary
  .transform((given) => new Map(Object.entries(given)))
  .pipe(z.map(z.string(), z.number().max(1)));

const statusFormat = z
  .strictObject({
    durationMs: statusDuration,
    stacking: z.enum(["refresh", "stack", "ignore"]).default("refresh"),
    maxStacks: z.int().min(1).optional(),
    everyMs: wholeMs.optional(),
    damage: amount.optional(),
    heal: amount.optional(),
    damageType: name.optional(),
    stun: z.boolean().default(false),
    invulnerable: z.boolean().default(false),
    intangible: z.boolean().default(false),
    guard: z
      .strictObject({
        arcDegrees: degrees.positive().default(360),
        reduction: fraction.default(1),
        parryMs: size.default(0),
        punishes: z.array(name).default([]),
      })
      .refine(({ parryMs, punishes }) => parryMs > 0 || punishes.length === 0, {
        path: ["punishes"],
        message: "only a parry punishes; give `parryMs`",
      })
      .optional(),
    shield: amount.transform(Math.round).default(0),
    resist: resist.optional(),
    damageDealt: size.default(1),
    immuneTo: z.array(name).default([]),
    attackSpeed: positive.default(1),
    moveSpeed: size.optional(),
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
  })
  .transform((s) => ({ ...s, moveSpeed: s.moveSpeed ?? (s.stun ? 0 : 1) }));

type StatusFields = z.output<typeof statusFormat>;

/** A status's definition as the engine uses it. */
export type StatusRule = StatusFields &
  Amount<number> & {
    readonly name: string;
    /** It does nothing but absorb damage, so it ends when its shield is used up. */
    readonly isOnlyShield: boolean;
  };

export function compileStatuses(definitions: Record<string, unknown>): Map<string, StatusRule> {
  const statuses = new Map<string, StatusRule>();
  for (const [name, definition] of Object.entries(definitions)) {
    const fields = parse(statusFormat, definition, `statuses.${name}`);
    statuses.set(name, {
      ...fields,
      ...amountOf(fields),
      name,
      isOnlyShield: fields.shield > 0 && !doesMore(fields),
    });
  }
  for (const { name, immuneTo, guard } of statuses.values()) {
    requireStatuses(`statuses.${name}.immuneTo`, immuneTo, statuses);
    requireStatuses(`statuses.${name}.guard.punishes`, guard?.punishes ?? [], statuses);
  }
  return statuses;
}

function doesMore(status: StatusFields): boolean {
  const { everyMs, stun, invulnerable, intangible, guard, resist, immuneTo } = status;
  const multiplies = [status.attackSpeed, status.moveSpeed, status.damageDealt].some(
    (factor) => factor !== 1,
  );
  return (
    multiplies || [everyMs, stun, invulnerable, intangible, guard, resist, immuneTo.length].some(Boolean)
  );
}

export function requireStatuses(
  path: string,
  names: readonly string[],
  statuses: ReadonlyMap<string, unknown>,
): void {
  names.forEach((name, i) => {
    if (!statuses.has(name)) throw unknownName(`${path}.${i}`, name, "statuses", statuses.keys());
  });
}
