import { z } from "zod";
import { CombatError } from "../../shared/combat-error.ts";
import { isProtection } from "../../shared/defence.ts";
import { waitsForRelease, type AimRules } from "../../shared/fighter/rules.ts";
import { hitOffsets } from "../../shared/fighter/timing.ts";
import {
  amountOf,
  hasAmount,
  hasOneAmountAtMost,
  NOT_BOTH,
  type Amount,
  type AttackAmount,
} from "./amount.ts";
import type { Rules } from "./compile.ts";
import type { MeleePolicy } from "./definitions.ts";
import { appliesOf, effectsOf, isByFrame, statusEffects, type Effect } from "./effects.ts";
import { aimRulesOf, checkKind, KIND_FORMATS, type AttackFields } from "./kinds.ts";
import { checkParts } from "./parts.ts";
import { requireStatuses, requireTag } from "./status.ts";
import { parse } from "./validate.ts";

const attackFormat = z.discriminatedUnion("kind", KIND_FORMATS).refine(hasOneAmountAtMost, NOT_BOTH);

/** An attack as the engine uses it. Apart from `data`, it shares nothing with the game's objects. */
export type Attack = Omit<AttackFields, "applies"> &
  Amount<AttackAmount> & {
    readonly name: string;
    readonly range: number;
    readonly maxBackdateMs: number;
    readonly aim: AimRules;
    readonly policy: MeleePolicy;
    /** The attack has no amount and targets its attacker or allies, as a buff does. Defences let it through. */
    readonly isFriendly: boolean;
    readonly isDefence: boolean;
    /** `applies` and `effects` have one list for each hit frame. Read them with `ofFrame`. */
    readonly applies: readonly (readonly string[])[];
    readonly effects: readonly (readonly Effect[])[];
    readonly zoneEffects: readonly Effect[];
  };

/** The rules and the helpers that the checks of a whole definition use. */
export interface Checking extends Pick<Rules, "statuses" | "limits" | "maxBackdateMs" | "meleePolicy"> {
  /** Throws the `CombatError` for a field, such as "zone.everyMs". */
  refuse(field: string, problem: string): never;
  requireStatuses(field: string, names: readonly string[]): void;
  requireTags(field: string, tags: readonly string[]): void;
}

export function compileAttack(
  name: string,
  definition: unknown,
  rules: Omit<Checking, "refuse" | "requireStatuses" | "requireTags">,
): Attack {
  const path = `attacks.${name}`;
  const fields: AttackFields = parse(attackFormat, definition, path);
  const { kind, targets, range = 0, maxBackdateMs = rules.maxBackdateMs } = fields;
  const policy =
    kind === "melee" && !waitsForRelease(fields) ? (fields.policy ?? rules.meleePolicy) : "cancel";
  const isFriendly = !hasAmount(fields) && (targets === "self" || targets === "allies");
  const canStrikeSelf = kind !== "ranged" && targets !== "enemies";
  const protects = (status: string) =>
    rules.statuses.has(status) && isProtection(rules.statuses.get(status)!);
  const attack = {
    ...fields,
    ...amountOf(fields),
    name,
    range,
    maxBackdateMs,
    aim: aimRulesOf(fields),
    policy,
    isFriendly,
    isDefence: canStrikeSelf && fields.applies.flat().some(protects),
    applies: appliesOf(fields),
    tags: [name, ...fields.tags],
    effects: effectsOf(fields),
    zoneEffects: statusEffects(fields.zone?.applies ?? []),
  };

  const checking: Checking = {
    ...rules,
    refuse(field, problem) {
      throw new CombatError(`${path}.${field}: ${problem}`);
    },
    requireStatuses: (field, names) => requireStatuses(`${path}.${field}`, names, rules.statuses),
    requireTags: (field, tags) =>
      tags.forEach((tag, i) => requireTag(`${path}.${field}.${i}`, tag, rules.statuses)),
  };
  if (fields.range === undefined && fields.targets !== "self")
    checking.refuse("range", 'give it; only an attack with `targets: "self"` needs none');
  attack.applies.forEach((names, i) =>
    checking.requireStatuses(isByFrame(fields.applies) ? `applies.${i}` : "applies", names),
  );
  checkKind(fields, checking);
  checkParts(attack, checking);
  checkLists(fields, checking);
  return attack;
}

/** A field that is given by hit frame needs an entry for each. */
function checkLists(fields: AttackFields, checking: Checking): void {
  const { damage, heal, knockback, applies } = fields;
  const frames = hitOffsets(fields).length;
  for (const [field, list] of Object.entries({
    damage,
    heal,
    knockback,
    applies: isByFrame(applies) && applies,
  })) {
    if (!Array.isArray(list) || list.length === frames) continue;
    const entries = list === damage || list === heal ? "amounts" : "entries";
    checking.refuse(field, `it lists ${list.length} ${entries} for ${frames} hit frames; give one for each`);
  }
}
