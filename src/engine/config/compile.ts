import { z } from "zod";
import { callback, dictionary, parse } from "../validate.ts";
import { backdate, policy } from "./attack-fields.ts";
import { compileAttack, type Attack } from "./attack.ts";
import type { CombatOptions } from "./options.ts";
import { compileStatus, type StatusRule } from "./status.ts";

const limit = z.int().min(1);

const optionsFormat = z.strictObject({
  attacks: dictionary,
  statuses: dictionary.default({}),
  meleePolicy: policy.default("flush"),
  maxBackdateMs: backdate.default(0),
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

/** The options of a fight, checked and with their defaults filled in. */
export type Rules = Omit<z.output<typeof optionsFormat>, "attacks" | "statuses"> & {
  readonly attacks: ReadonlyMap<string, Attack>;
  readonly statuses: ReadonlyMap<string, StatusRule>;
  /** Whether any attack's hits are confirmed by clients. */
  readonly hasClaims: boolean;
  /** The largest `maxBackdateMs` of any attack. */
  readonly longestBackdateMs: number;
};

export function compileRules(options: CombatOptions): Rules {
  const checked = parse(optionsFormat, options, "");
  const statuses = compileEach(checked.statuses, compileStatus);
  const attacks = compileEach(checked.attacks, (name, attack) =>
    compileAttack(name, attack, { ...checked, statuses }),
  );
  const hasClaims = [...attacks.values()].some(
    (attack) => "authority" in attack && attack.authority === "client",
  );
  const longestBackdateMs = [...attacks.values()].reduce(
    (ms, attack) => Math.max(ms, attack.maxBackdateMs),
    0,
  );
  return { ...checked, attacks, statuses, hasClaims, longestBackdateMs };
}

function compileEach<T>(
  definitions: object,
  compile: (name: string, definition: unknown) => T,
): Map<string, T> {
  return new Map(Object.entries(definitions).map(([name, definition]) => [name, compile(name, definition)]));
}
