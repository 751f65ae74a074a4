import { z } from "zod";
import type { CombatOptions } from "./options.ts";
import {
  MAX_SIZE,
  amount,
  callback,
  dictionary,
  name,
  parse,
  positive,
  size,
  unknownName,
} from "./validate.ts";

const policy = z.enum(["flush", "cancel", "delayed", "immediate"]);
const fraction = z.number().min(0).max(1);
const wholeMs = z.number().min(1).max(MAX_SIZE).transform(Math.round);

const windup = z
  .union([size, z.array(size).min(1)], "expected a time of 0 ms or more, or an array of them")
  .transform((times) => (typeof times === "number" ? [times] : times))
  .refine((times) => times.every((time, i) => i === 0 || time >= times[i - 1]!), "expected ascending times");

const attackBase = {
  damage: amount.optional(),
  heal: amount.optional(),
  range: size,
  windupMs: windup,
  cooldownMs: size,
  recoveryMs: size.default(0),
  damageType: name.optional(),
  critChance: fraction.default(0),
  critMultiplier: size.default(2),
  lifesteal: size.default(0),
  applies: z.array(name).default([]),
  targets: z.enum(["enemies", "allies", "all"]).default("enemies"),
};

const melee = z.strictObject({
  ...attackBase,
  kind: z.literal("melee"),
  policy: policy.optional(),
  leeway: size.optional(),
  arcDegrees: z.number().positive().max(360).optional(),
});

const projectile = z
  .strictObject({
    motion: z.enum(["homing", "straight", "lob"]),
    speed: positive,
    radius: size.default(0),
    lifetimeMs: positive.optional(),
    pierce: z.int().min(0).default(0),
    count: z.int().min(1).default(1),
    spreadDegrees: z.number().min(0).max(360).default(0),
    splash: z.strictObject({ radius: positive, falloff: fraction.default(0) }).optional(),
  })
  .refine((p) => p.motion !== "lob" || p.splash, { path: ["splash"], message: "a lob needs one" })
  .refine((p) => p.motion !== "lob" || p.lifetimeMs === undefined, {
    path: ["lifetimeMs"],
    message: "a lob ends on arrival; remove it",
  })
  .refine((p) => p.motion === "straight" || p.pierce === 0, {
    path: ["pierce"],
    message: "only a straight projectile can pierce",
  });

const ranged = z
  .strictObject({
    ...attackBase,
    kind: z.literal("ranged"),
    authority: z.enum(["server", "client"]).default("server"),
    projectile,
  })
  .refine((a) => a.authority === "server" || a.projectile.motion !== "lob", {
    path: ["authority"],
    message: 'a lob has no hit for a client to confirm; use "server"',
  });

interface Amounts {
  damage?: number;
  heal?: number;
}

const hasAmount = ({ damage, heal }: Amounts) => damage !== undefined || heal !== undefined;
const hasOneAmountAtMost = ({ damage, heal }: Amounts) => damage === undefined || heal === undefined;
const NOT_BOTH = { path: ["heal"], message: "give `damage` or `heal`, not both" };

const attack = z
  .discriminatedUnion("kind", [melee, ranged])
  .refine(hasOneAmountAtMost, NOT_BOTH)
  .refine(hasAmount, { path: ["damage"], message: "give `damage` or `heal`" });

const status = z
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

const limit = z.int().min(1);

const settings = z.strictObject({
  attacks: dictionary,
  statuses: dictionary.default({}),
  meleePolicy: policy.default("flush"),
  seed: z.number().default(0),
  stats: callback.optional(),
  canAttack: callback.optional(),
  formula: callback.optional(),
  hostile: callback.optional(),
  raycast: callback.optional(),
  onError: callback.optional(),
  limits: z
    .strictObject({
      units: limit.default(20_000),
      projectiles: limit.default(20_000),
      handlerEvents: limit.default(10_000),
    })
    .prefault({}),
});

export const statsFormat = z.strictObject({
  damage: amount.optional(),
  range: size.optional(),
  windupMs: windup.optional(),
  cooldownMs: size.optional(),
});

/** The numbers of an attack that the `stats` hook can change. */
export interface Stats {
  readonly amount: number;
  readonly range: number;
  readonly windupMs: readonly number[];
  readonly cooldownMs: number;
}

interface Named {
  readonly name: string;
  /** Of damage, or of healing if `heals`. */
  readonly amount: number;
  readonly heals: boolean;
}

export type MeleeAttack = z.output<typeof melee> & Named;
export type RangedAttack = z.output<typeof ranged> & Named;
export type Attack = MeleeAttack | RangedAttack;
export type StatusRule = z.output<typeof status> & Named;

export type Rules = Omit<z.output<typeof settings>, "attacks" | "statuses"> & {
  readonly attacks: ReadonlyMap<string, Attack>;
  readonly statuses: ReadonlyMap<string, StatusRule>;
  /** Whether any attack's hits are confirmed by clients. */
  readonly hasClaims: boolean;
};

/** Validates the options and fills in their defaults. The result shares nothing with the game's objects. */
export function compileRules(options: CombatOptions): Rules {
  const rules = parse(settings, options, "");
  const statuses = compileEach(status, rules.statuses, "statuses");
  const attacks = compileEach(attack, rules.attacks, "attacks");
  for (const { name, applies } of attacks.values()) {
    const index = applies.findIndex((applied) => !statuses.has(applied));
    if (index >= 0)
      throw unknownName(`attacks.${name}.applies.${index}`, applies[index]!, "statuses", statuses.keys());
  }
  const hasClaims = [...attacks.values()].some(
    (attack) => attack.kind === "ranged" && attack.authority === "client",
  );
  return { ...rules, attacks, statuses, hasClaims };
}

function compileEach<T extends Amounts>(
  format: z.ZodType<T>,
  definitions: Record<string, unknown>,
  path: string,
) {
  return new Map(
    Object.entries(definitions).map(([name, definition]): [string, T & Named] => {
      const rule = parse(format, definition, `${path}.${name}`);
      return [name, { ...rule, name, amount: rule.heal ?? rule.damage ?? 0, heals: rule.heal !== undefined }];
    }),
  );
}
