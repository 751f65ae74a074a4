import { z } from "zod";
import { pushFormat } from "./parts.ts";
import { statusDuration, statusNumbers } from "./status.ts";
import { amount, coordinate, dictionary, MAX_HP, name, point, size } from "./validate.ts";

// The formats of the arguments of `Combat`'s methods.

const hp = z.int().min(1).max(MAX_HP);

export const id = z.string();

// The arguments that a game passes in every tick have compiled formats, which are several times quicker to check.
export const stepMs = z.compile(size);
export const centre = z.compile(point);
export const reach = z.compile(
  z.union([z.number().min(0), z.literal(Infinity)], "expected a number of 0 or more"),
);

export const spawn = z
  .strictObject({
    id: name.optional(),
    kind: z.string().optional(),
    hp,
    maxHp: hp.optional(),
    x: coordinate,
    y: coordinate,
    radius: size.optional(),
    team: z.string().optional(),
    owner: z.string().optional(),
    attacks: z.array(z.string()).optional(),
    resist: dictionary.optional(),
  })
  .refine((unit) => unit.hp <= (unit.maxHp ?? unit.hp), {
    path: ["hp"],
    message: "must not be above `maxHp`",
  });

export const revive = z.strictObject({
  hp: hp.optional(),
  x: coordinate.optional(),
  y: coordinate.optional(),
});

const aim = { target: id.optional(), point: point.optional(), angle: z.number().optional() };
const timed = { at: z.number().optional(), key: z.number().optional() };

export const order = z.compile(
  z.strictObject({
    unit: id,
    attack: z.string(),
    ...aim,
    ...timed,
    repeat: z.boolean().optional(),
    interrupt: z.boolean().optional(),
    ahead: z.boolean().optional(),
    ignoreFog: z.boolean().optional(),
    bufferMs: size.optional(),
  }),
);

export const timedAim = z.strictObject({ ...aim, ...timed, ignoreFog: z.boolean().optional() });
export const timing = z.strictObject(timed);

export const fire = z.strictObject({
  attack: z.string(),
  source: id.optional(),
  from: point,
  stats: dictionary.optional(),
  ...aim,
});

export const redirect = z.strictObject({ ...aim, source: id.optional() });

export const push = pushFormat.extend({ unit: id, angle: z.number() });

export const announcement = z.strictObject({
  name: name.max(100),
  data: z.unknown().optional(),
  unit: id.optional(),
});

export const damage = z
  .strictObject({
    target: id,
    amount: amount.optional(),
    source: id.optional(),
    attack: z.string().optional(),
    damageType: name.optional(),
  })
  .refine((hit) => hit.amount !== undefined || hit.attack !== undefined, {
    path: ["amount"],
    message: "give `amount` or `attack`",
  });

export const heal = z.strictObject({ target: id, amount, source: id.optional() });

export const clearing = z
  .strictObject({ target: id, status: z.string().optional(), tag: z.string().optional() })
  .refine(({ status, tag }) => (status === undefined) !== (tag === undefined), {
    path: ["status"],
    message: "give either `status` or `tag`",
  });

export const status = statusNumbers.extend({
  target: id,
  status: z.string(),
  source: id.optional(),
  durationMs: statusDuration.optional(),
});
