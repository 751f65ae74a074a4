import type { AttackInfo, CooldownNotice, RulesNotice } from "../../protocol/notices.ts";
import type { Attack } from "../config/attack.ts";
import type { Rules } from "../config/compile.ts";
import type { Stats } from "../config/stats.ts";

/** What a client may know of the rules. */
export function describeRules(
  { attacks, statuses, stats, hostile }: Rules,
  orderBufferMs: number,
): RulesNotice {
  return {
    type: "rules",
    attacks: [...attacks.values()].map(describeAttack),
    statuses: [...statuses.values()].map(({ name, stun, attackSpeed }) => ({ name, stun, attackSpeed })),
    orderBufferMs,
    hasStats: stats !== undefined,
    hasHostile: hostile !== undefined,
  };
}

function describeAttack(attack: Attack): AttackInfo {
  const { name, kind, aim, targets, range, windupMs, recoveryMs, cooldownMs, maxBackdateMs } = attack;
  const common = { name, kind, aim, targets, range, windupMs, recoveryMs, cooldownMs, maxBackdateMs };
  return withoutUndefined({ ...common, ...attack.behaviour.describe(attack) });
}

export function describeStats({ range, windupMs, cooldownMs }: Stats): CooldownNotice["stats"] {
  return { range, windupMs, cooldownMs };
}

/** MessagePack has no `undefined` that every SDK can read. */
function withoutUndefined<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}
