import {
  PREDICTED_HOOKS,
  type AttackInfo,
  type RulesNotice,
  type StatsInfo,
  type StatusInfo,
} from "../../protocol/notices.ts";
import type { ProjectileNumbers } from "../../shared/flight/launch.ts";
import { FOREVER } from "../../shared/limits.ts";
import type { Attack } from "./attack.ts";
import type { Rules } from "./compile.ts";
import type { ProjectileRule } from "./projectile.ts";
import type { StatusRule } from "./status.ts";

// What a client may know of the rules. Amounts stay on the server.

/** The rules that are options of the plugin. */
export type RoomRules = Pick<RulesNotice, "orderBufferMs" | "maxRewindMs">;

export function describeRules(
  rules: Rules,
  attacks: readonly AttackInfo[],
  settings: RoomRules,
): RulesNotice {
  return {
    type: "rules",
    attacks,
    statuses: withoutUndefined([...rules.statuses.values()].map(describeStatus)),
    orderBufferMs: settings.orderBufferMs,
    maxRewindMs: settings.maxRewindMs,
    hooks: PREDICTED_HOOKS.filter((hook) => rules[hook] !== undefined),
    pushes: rules.pushes,
  };
}

const descriptions = new WeakMap<Attack, AttackInfo>();

export function describeAttack(attack: Attack): AttackInfo {
  if (!descriptions.has(attack)) descriptions.set(attack, withoutUndefined(infoOf(attack)));
  return descriptions.get(attack)!;
}

/** `data` that is not JSON is left out. */
export function describeWithData(attack: Attack): AttackInfo {
  try {
    return { ...describeAttack(attack), ...withoutUndefined({ data: attack.data }) };
  } catch {
    return describeAttack(attack);
  }
}

function infoOf(attack: Attack): AttackInfo {
  const { charge } = attack;
  return {
    ...pick(attack, "tags", "clears", "whileStunned", "oncePerUnit", "sharedCooldown", "followUp"),
    ...pick(attack, "name", "kind", "aim", "targets", "minRange", "arcDegrees", "arcHits", "leeway"),
    ...pick(attack, "authority", "policy", "applies", "recoveryMs", "cancelsRecovery", "turnable"),
    ...pick(attack, "maxBackdateMs", "isDefence", "channel", "ammo", "dash"),
    ...describeStats(attack),
    charge: charge && pick(charge, "maxMs", "holdMs", "speed"),
  };
}

/** The numbers that the `stats` hook can change. */
export function describeStats({ range, windupMs, cooldownMs, projectile }: Attack): StatsInfo {
  return withoutUndefined({
    range,
    windupMs,
    cooldownMs,
    projectile: projectile && describeProjectile(projectile),
  });
}

function describeProjectile(rule: ProjectileRule): ProjectileNumbers {
  return {
    ...pick(rule, "motion", "speed", "radius", "offset", "lifetimeMs", "pierce", "count"),
    ...pick(rule, "spreadDegrees", "inaccuracyDegrees"),
    mayContinue: rule.bounces > 0 || rule.returns || undefined,
  };
}

function describeStatus(rule: StatusRule): StatusInfo {
  return {
    ...pick(rule, "name", "tags", "stacking", "maxStacks", "immuneTo", "blocks", "stun"),
    ...pick(rule, "attackSpeed", "moveSpeed", "invulnerable", "intangible", "shield"),
    durationMs: Math.min(rule.durationMs, FOREVER),
    guard: rule.guard && pick(rule.guard, "arcDegrees", "parryMs", "reduction"),
  };
}

function pick<T, Key extends keyof T>(from: T, ...keys: Key[]): Pick<T, Key> {
  const picked = {} as Pick<T, Key>;
  for (const key of keys) picked[key] = from[key];
  return picked;
}

/** MessagePack has no `undefined` that every SDK can read. */
function withoutUndefined<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}
