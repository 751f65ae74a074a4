import type { Attack } from "../config/attack.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";

/** The cooldown of one attack of one unit. */
export interface Cooldown {
  readonly readyAt: number;
}

export function cooldownUntil(body: Body, attack: Attack): number {
  return body.cooldowns?.get(attack.name)?.readyAt ?? 0;
}

export function startCooldown(world: World, body: Body, attack: Attack, readyAt: number): void {
  (body.cooldowns ??= new Map()).set(attack.name, { readyAt });
  world.writer.cooldown(body, attack.name, readyAt);
}
