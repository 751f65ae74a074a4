import type { AttackInfo, CooldownNotice, RulesNotice, StatusInfo } from "../../protocol/notices.ts";
import type { Attack } from "../config/attack.ts";
import type { Rules } from "../config/compile.ts";
import type { ProjectileRule } from "../config/projectile.ts";
import type { Stats } from "../config/stats.ts";
import type { StatusRule } from "../config/status.ts";

// What a client may know of the rules.

/** The rules that are options of the plugin. */
export type RoomRules = Pick<RulesNotice, "orderBufferMs" | "maxRewindMs">;

export function describeRules(
  { statuses, stats, hostile, pushes }: Rules,
  attacks: readonly AttackInfo[],
  settings: RoomRules,
): RulesNotice {
  return {
    type: "rules",
    attacks,
    statuses: withoutUndefined([...statuses.values()].map(describeStatus)),
    orderBufferMs: settings.orderBufferMs,
    maxRewindMs: settings.maxRewindMs,
    hasStats: stats !== undefined,
    hasHostile: hostile !== undefined,
    pushes,
  };
}

const descriptions = new WeakMap<Attack, AttackInfo>();

export function describeAttack(attack: Attack): AttackInfo {
  if (!descriptions.has(attack)) descriptions.set(attack, withoutUndefined(infoOf(attack)));
  return descriptions.get(attack)!;
}

function infoOf(attack: Attack): AttackInfo {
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

function describeStatus({
  name,
  durationMs,
  stun,
  attackSpeed,
  moveSpeed,
  intangible,
  guard,
}: StatusRule): StatusInfo {
  return {
    name,
    durationMs: durationMs === Infinity ? undefined : durationMs,
    stun,
    attackSpeed,
    moveSpeed,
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
