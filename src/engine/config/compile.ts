import { z } from "zod";
import { Unit } from "../../schema/index.ts";
import { backdate, policy } from "./attack-fields.ts";
import { compileAttack, type Attack } from "./attack.ts";
import type { AttackDefinition } from "./definitions.ts";
import type { CombatOptions } from "./options.ts";
import { compileStatuses, type StatusRule } from "./status.ts";
import { callback, dictionary, lookUp, parse } from "./validate.ts";

const limit = z.int().min(1);

const optionsFormat = z.strictObject({
  attacks: dictionary,
  statuses: dictionary.default({}),
  meleePolicy: policy.default("flush"),
  maxBackdateMs: backdate.default(300),
  rounding: z.enum(["nearest", "carry"]).default("carry"),
  pushes: z.enum(["plugin", "game"]).default("plugin"),
  unit: z
    .custom<new () => Unit>(
      (value) => value === Unit || (typeof value === "function" && value.prototype instanceof Unit),
      "expected a class made with `Unit.extend`",
    )
    .optional(),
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
      zones: limit.default(2000),
      handlerEvents: limit.default(10_000),
      announceBytes: limit.default(4096),
    })
    .prefault({}),
});

/** The options of a fight, checked and with their defaults filled in. Only `defineAttack` changes them. */
export type Rules = Omit<z.output<typeof optionsFormat>, "attacks" | "statuses"> & {
  readonly attacks: Map<string, Attack>;
  readonly statuses: ReadonlyMap<string, StatusRule>;
  /** Whether any attack's hits are confirmed by clients, and the largest `maxBackdateMs` of any. */
  hasClaims: boolean;
  longestBackdateMs: number;
  /** The game has set a `maxBackdateMs` explicitly, so units keep a history from the start. */
  expectsBackdating: boolean;
  /** The defences that can be backdated, for which a hit may have to wait. */
  defences: readonly Attack[];
};

export function compileRules(options: CombatOptions): Rules {
  const checked = parse(optionsFormat, options, "");
  const statuses = compileStatuses(checked.statuses);
  const rules: Rules = {
    ...checked,
    attacks: new Map(),
    statuses,
    hasClaims: false,
    longestBackdateMs: 0,
    expectsBackdating: options.maxBackdateMs !== undefined,
    defences: [],
  };
  for (const [name, definition] of Object.entries(checked.attacks))
    addAttack(rules, compileAttack(name, definition, rules), definition);
  for (const attack of rules.attacks.values()) checkFollowUp(rules, attack);
  return rules;
}

/** Adds or replaces an attack. Throws `CombatError`, and changes nothing, if the definition is bad. */
export function defineAttack(rules: Rules, name: string, definition: unknown): void {
  const attack = compileAttack(name, definition, rules);
  checkFollowUp(rules, attack);
  addAttack(rules, attack, definition);
}

function checkFollowUp({ attacks }: Rules, { name, followUp }: Attack): void {
  if (followUp) lookUp(attacks, "attacks", followUp.attack, `attacks.${name}.followUp.attack`);
}

function addAttack(rules: Rules, attack: Attack, definition: unknown): void {
  rules.attacks.set(attack.name, attack);
  rules.hasClaims ||= attack.authority === "client";
  rules.longestBackdateMs = Math.max(rules.longestBackdateMs, attack.maxBackdateMs);
  rules.expectsBackdating ||= Boolean((definition as AttackDefinition).maxBackdateMs);
  rules.defences = [...rules.attacks.values()].filter(
    ({ isDefence, maxBackdateMs }) => isDefence && maxBackdateMs > 0,
  );
}

// These two throw on an unknown name, so they are for the game's own calls and not for a client's input.

export function attackNamed({ attacks }: Rules, name: string, method: string): Attack {
  return lookUp(attacks, "attacks", name, `${method}.attack`);
}

export function statusNamed({ statuses }: Rules, name: string, method: string): StatusRule {
  return lookUp(statuses, "statuses", name, `${method}.status`);
}
