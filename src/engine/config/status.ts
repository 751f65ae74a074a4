import { z } from "zod";
import { CombatError } from "../../shared/combat-error.ts";
import {
  amountOf,
  hasAmount,
  hasOneAmountAtMost,
  hitAmount,
  NOT_BOTH,
  type Amount,
  type HitAmount,
} from "./amount.ts";
import {
  amount,
  degrees,
  dictionary,
  fraction,
  lookUp,
  name,
  parse,
  positive,
  resistance,
  size,
  wholeMs,
} from "./validate.ts";

/** A status's time: whole ms, or Infinity for "until it is cleared". */
export const statusDuration = z.union(
  [wholeMs, z.literal(Infinity)],
  "expected a time of 1 ms or more, or Infinity",
);

/** The tag that stands for knockback in `immuneTo`. */
export const PUSH = "push";

const resist = dictionary
  .transform((given) => new Map(Object.entries(given)))
  .pipe(z.map(z.string(), resistance));

const statusFormat = z
  .strictObject({
    durationMs: statusDuration,
    stacking: z.enum(["refresh", "stack", "ignore"]).default("refresh"),
    maxStacks: z.int().min(1).optional(),
    everyMs: wholeMs.optional(),
    damage: hitAmount.optional(),
    heal: hitAmount.optional(),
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
        reflects: z.boolean().default(false),
      })
      .refine(({ parryMs, punishes }) => parryMs > 0 || punishes.length === 0, {
        path: ["punishes"],
        message: "only a parry punishes; give `parryMs`",
      })
      .refine(({ reflects, parryMs, reduction }) => !reflects || parryMs > 0 || reduction > 0, {
        path: ["reflects"],
        message: "this guard neither parries nor blocks",
      })
      .optional(),
    shield: amount.transform(Math.round).default(0),
    resist: resist.optional(),
    damageDealt: size.default(1),
    tags: z.array(name).default([]),
    immuneTo: z.array(name).default([]),
    blocks: z.array(name).default([]),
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
  Amount<HitAmount> & {
    readonly name: string;
    /** The status does nothing but absorb damage, so it ends when its shield is used up. */
    readonly isOnlyShield: boolean;
    /**
     * The numbers that the game passed to `applyStatus`. Present only on the copy that is made for that application.
     */
    readonly numbers?: StatusNumbers;
  };

export function compileStatuses(definitions: Record<string, unknown>): Map<string, StatusRule> {
  const statuses = new Map<string, StatusRule>();
  for (const [name, definition] of Object.entries(definitions)) {
    const fields = parse(statusFormat, definition, `statuses.${name}`);
    statuses.set(
      name,
      ruleOf(name, {
        ...fields,
        tags: [...new Set([name, ...fields.tags, ...(fields.stun ? ["stun"] : [])])],
      }),
    );
  }
  for (const { name, immuneTo, guard } of statuses.values()) {
    immuneTo.forEach((tag, i) => tag === PUSH || requireTag(`statuses.${name}.immuneTo.${i}`, tag, statuses));
    requireStatuses(`statuses.${name}.guard.punishes`, guard?.punishes ?? [], statuses);
  }
  return statuses;
}

function ruleOf(name: string, fields: StatusFields): StatusRule {
  return { ...fields, ...amountOf(fields), name, isOnlyShield: fields.shield > 0 && !doesMore(fields) };
}

/** The numbers that the game may give one application of a status. */
export const statusNumbers = z.strictObject({
  shield: amount.transform(Math.round).optional(),
  damage: hitAmount.optional(),
  heal: hitAmount.optional(),
  moveSpeed: size.optional(),
});
export type StatusNumbers = z.output<typeof statusNumbers>;

/** Returns the rule itself if no number is given. */
export function withNumbers(rule: StatusRule, numbers: StatusNumbers): StatusRule {
  if (Object.values(numbers).every((value) => value === undefined)) return rule;
  const {
    shield = rule.shield,
    moveSpeed = rule.moveSpeed,
    damage = rule.damage,
    heal = rule.heal,
  } = numbers;
  for (const field of ["damage", "heal"] as const)
    if (numbers[field] !== undefined && rule[field] === undefined)
      throw new CombatError(`applyStatus.${field}: the status "${rule.name}" has no \`${field}\` to replace`);
  return { ...ruleOf(rule.name, { ...rule, shield, moveSpeed, damage, heal }), numbers };
}

function doesMore(status: StatusFields): boolean {
  const { everyMs, stun, invulnerable, intangible, guard, resist, immuneTo, blocks } = status;
  const multiplies = [status.attackSpeed, status.moveSpeed, status.damageDealt].some(
    (factor) => factor !== 1,
  );
  return (
    multiplies ||
    [everyMs, stun, invulnerable, intangible, guard, resist, immuneTo.length, blocks.length].some(Boolean)
  );
}

export function requireStatuses(
  path: string,
  names: readonly string[],
  statuses: ReadonlyMap<string, unknown>,
): void {
  names.forEach((name, i) => lookUp(statuses, "statuses", name, `${path}.${i}`));
}

export function requireTag(path: string, tag: string, statuses: ReadonlyMap<string, StatusRule>): void {
  const tags = new Set([...statuses.values()].flatMap(({ tags }) => tags));
  if (tags.has(tag)) return;
  const known = [...tags].map((other) => `"${other}"`).join(", ");
  throw new CombatError(
    `${path}: "${tag}" is not in \`statuses\`, as a name or a tag; add it${known && `, or use one of ${known}`}`,
  );
}
