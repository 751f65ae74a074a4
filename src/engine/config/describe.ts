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
  const { name, kind, aim, targets, minRange, arcDegrees, arcHits, leeway, authority, policy, applies } =
    attack;
  const { recoveryMs, cancelsRecovery, turnable, maxBackdateMs, isDefence, channel, charge, ammo, dash } =
    attack;
  const { tags, clears, whileStunned, oncePerUnit, sharedCooldown, followUp } = attack;
  return {
    ...{ tags, clears, whileStunned, oncePerUnit, sharedCooldown, followUp },
    ...{ name, kind, aim, targets, minRange, arcDegrees, arcHits, leeway, authority, policy, applies },
    ...{ recoveryMs, cancelsRecovery, turnable, maxBackdateMs, isDefence, channel, ammo, dash },
    ...describeStats(attack),
    charge: charge && { maxMs: charge.maxMs, holdMs: charge.holdMs, speed: charge.speed },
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
  const { motion, speed, radius, offset, lifetimeMs, pierce, count, spreadDegrees, inaccuracyDegrees } = rule;
  const mayContinue = rule.bounces > 0 || rule.returns || undefined;
  return {
    motion,
    speed,
    radius,
    offset,
    lifetimeMs,
    pierce,
    count,
    spreadDegrees,
    inaccuracyDegrees,
    mayContinue,
  };
}

function describeStatus(rule: StatusRule): StatusInfo {
  const { name, tags, stacking, maxStacks, immuneTo, blocks, stun } = rule;
  const { attackSpeed, moveSpeed, invulnerable, intangible, shield } = rule;
  return {
    ...{ name, tags, stacking, maxStacks, immuneTo, blocks, stun },
    ...{ attackSpeed, moveSpeed, invulnerable, intangible, shield },
    durationMs: Math.min(rule.durationMs, FOREVER),
    guard: rule.guard && {
      arcDegrees: rule.guard.arcDegrees,
      parryMs: rule.guard.parryMs,
      reduction: rule.guard.reduction,
    },
  };
}

/** MessagePack has no `undefined` that every SDK can read. */
function withoutUndefined<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}
