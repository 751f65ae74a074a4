import type { World } from "../core/world.ts";
import { applyTick } from "../damage/apply-hit.ts";
import type { ActiveStatus } from "./statuses.ts";

/** Deals one tick of damage or healing over time, and schedules the next. */
export function tickStatus(world: World, { body, rule, stacks, source, tick }: ActiveStatus): void {
  world.agenda.schedule(tick, world.now + rule.everyMs!);
  applyTick(world, body, {
    cause: source ? { source: source.id, status: rule.name } : { status: rule.name },
    source,
    amount: rule.amount! * stacks,
    heals: rule.heals,
    damageType: rule.damageType,
    impactAt: world.now,
  });
}
