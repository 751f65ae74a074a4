import type { AttackInfo, CooldownNotice, RulesNotice, StatusInfo } from "../../protocol/notices.ts";
import type { Attack } from "../config/attack.ts";
import type { Rules } from "../config/compile.ts";
import type { ProjectileRule } from "../config/projectile.ts";
import type { Stats } from "../config/stats.ts";
import type { StatusRule } from "../config/status.ts";

// What a client may know of the rules.

export function describeRules(
  { attacks, statuses, stats, hostile, pushes }: Rules,
  orderBufferMs: number,
): RulesNotice {
  return withoutUndefined({
    type: "rules",
    attacks: [...attacks.values()].map(describeAttack),
    statuses: [...statuses.values()].map(describeStatus),
    orderBufferMs,
    hasStats: stats !== undefined,
    hasHostile: hostile !== undefined,
    pushes,
  });
}

function describeAttack(attack: Attack): AttackInfo {
  const { name, kind, aim, targets, range, windupMs, recoveryMs, cooldownMs } = attack;
  const { cancelsRecovery, turnable, maxBackdateMs } = attack;
  const info = { name, kind, aim, targets, range, windupMs, recoveryMs, cooldownMs };
  return attack.parts.reduce<AttackInfo>((all, part) => ({ ...all, ...part.describe?.(attack) }), {
    ...info,
    cancelsRecovery,
    turnable,
    maxBackdateMs,
    ...attack.behaviour.describe(attack),
  });
}

function describeStatus({ name, durationMs, stun, attackSpeed, intangible, guard }: StatusRule): StatusInfo {
  return {
    name,
    durationMs: durationMs === Infinity ? undefined : durationMs,
    stun,
    attackSpeed,
    intangible,
    guardDegrees: guard?.arcDegrees,
  };
}

export function describeProjectile(rule: ProjectileRule): NonNullable<AttackInfo["projectile"]> {
  const { motion, speed, radius, offset, lifetimeMs, pierce, count, spreadDegrees, inaccuracyDegrees } = rule;
  const splashes = rule.splash !== undefined;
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
    splashes,
  };
}

export function describeStats({ range, windupMs, cooldownMs, projectile }: Stats): CooldownNotice["stats"] {
  return withoutUndefined({
    range,
    windupMs,
    cooldownMs,
    projectile: projectile && describeProjectile(projectile),
  });
}

/** MessagePack has no `undefined` that every SDK can read. */
function withoutUndefined<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}
