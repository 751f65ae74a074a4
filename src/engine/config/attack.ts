import { z } from "zod";
import type { AimRules } from "../../shared/order-checks.ts";
import { KINDS, KIND_FORMATS } from "../attacks/kinds/index.ts";
import type { AttackKind } from "../attacks/kinds/kind.ts";
import { parse, unknownName } from "../validate.ts";
import { NOT_BOTH, amountOf, hasAmount, hasOneAmountAtMost, type Amount } from "./attack-fields.ts";
import type { Rules } from "./compile.ts";

const attackFormat = z
  .discriminatedUnion("kind", KIND_FORMATS)
  .refine(hasOneAmountAtMost, NOT_BOTH)
  .refine(hasAmount, { path: ["damage"], message: "give `damage` or `heal`" });

/** A definition that has been checked, with its defaults filled in. */
export type AttackFields = z.output<typeof attackFormat>;

/** An attack as the engine uses it. It shares nothing with the game's objects. */
export type Attack<Fields = AttackFields> = Fields &
  Amount & {
    readonly name: string;
    /** The module of its `kind`. */
    readonly behaviour: AttackKind<Fields>;
    readonly aim: AimRules;
    readonly maxBackdateMs: number;
  };

export function compileAttack(
  name: string,
  definition: unknown,
  rules: Pick<Rules, "statuses" | "limits" | "maxBackdateMs">,
): Attack {
  const { statuses } = rules;
  const path = `attacks.${name}`;
  const fields = parse(attackFormat, definition, path);
  fields.applies.forEach((status, i) => {
    if (!statuses.has(status)) throw unknownName(`${path}.applies.${i}`, status, "statuses", statuses.keys());
  });
  const behaviour: AttackKind<AttackFields> = KINDS[fields.kind];
  behaviour.checkLimits?.(fields, rules.limits, path);
  const { maxBackdateMs = rules.maxBackdateMs } = fields;
  return { ...fields, ...amountOf(fields), name, maxBackdateMs, behaviour, aim: behaviour.aimRules(fields) };
}
