import { z } from "zod";
import { CombatError } from "../../shared/combat-error.ts";
import type { AimRules } from "../../shared/order-checks.ts";
import { hitOffsets } from "../../shared/swing-timing.ts";
import { KINDS, KIND_FORMATS } from "../attacks/kinds/index.ts";
import type { AttackKind } from "../attacks/kinds/kind.ts";
import { PARTS } from "../parts/index.ts";
import type { Part } from "../parts/part.ts";
import { parse } from "../validate.ts";
import { NOT_BOTH, amountOf, hasOneAmountAtMost, type Amount, type AttackAmount } from "./amount.ts";
import type { Rules } from "./compile.ts";
import { requireStatuses } from "./status.ts";

const attackFormat = z.discriminatedUnion("kind", KIND_FORMATS).refine(hasOneAmountAtMost, NOT_BOTH);

/** A definition whose fields have been checked one by one, with its defaults filled in. */
export type AttackFields = z.output<typeof attackFormat>;

/** An attack as the engine uses it. Apart from `data`, it shares nothing with the game's objects. */
export type Attack<Fields = AttackFields> = Fields &
  Amount<AttackAmount> & {
    readonly name: string;
    readonly range: number;
    readonly maxBackdateMs: number;
    readonly aim: AimRules;
    /** The module of its `kind`. */
    readonly behaviour: AttackKind<Fields>;
    /** The modules of the parts that it has. */
    readonly parts: readonly Part[];
  };

/** What a check of a whole definition is given. */
export interface Checking extends Pick<Rules, "statuses" | "limits" | "maxBackdateMs"> {
  /** Throws the `CombatError` for a field, such as "zone.everyMs". */
  refuse(field: string, problem: string): never;
  requireStatuses(field: string, names: readonly string[]): void;
}

export function compileAttack(
  name: string,
  definition: unknown,
  rules: Omit<Checking, "refuse" | "requireStatuses">,
): Attack {
  const path = `attacks.${name}`;
  const fields = parse(attackFormat, definition, path);
  const behaviour: AttackKind<AttackFields> = KINDS[fields.kind];
  const { range = 0, maxBackdateMs = rules.maxBackdateMs } = fields;
  const aim = fields.targets === "self" ? ANY_AIM : behaviour.aimRules(fields);
  const parts = PARTS.filter((part) => part.isIn(fields));
  const attack = { ...fields, ...amountOf(fields), name, range, maxBackdateMs, aim, behaviour, parts };

  const checking: Checking = {
    ...rules,
    refuse(field, problem) {
      throw new CombatError(`${path}.${field}: ${problem}`);
    },
    requireStatuses: (field, names) => requireStatuses(`${path}.${field}`, names, rules.statuses),
  };
  if (fields.range === undefined && fields.targets !== "self")
    checking.refuse("range", 'give it; only an attack with `targets: "self"` needs none');
  checking.requireStatuses("applies", attack.applies);
  behaviour.check(attack, checking);
  for (const part of parts) part.check?.(attack, checking);
  checkAmounts(attack, checking);
  return attack;
}

/** What acts on its attacker uses its aim only for a direction. */
const ANY_AIM: AimRules = { point: true, self: true, none: true, needsSight: false };

function checkAmounts(attack: Attack, checking: Checking): void {
  const frames = hitOffsets(attack).length;
  if (Array.isArray(attack.amount) && attack.amount.length !== frames) {
    const problem = `it lists ${attack.amount.length} amounts for ${frames} hit frames; give one for each`;
    checking.refuse(attack.heals ? "heal" : "damage", problem);
  }
}
