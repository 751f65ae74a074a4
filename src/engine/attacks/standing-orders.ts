import { readyTime, type Readiness } from "../../shared/order-checks.ts";
import type { Attack } from "../config/attack.ts";
import { timer } from "../core/timer.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import type { Aim } from "./aim.ts";
import { cooldownUntil } from "./cooldowns.ts";

/** An order that waits for its unit: a repeat, or one that came early and is held. */
export interface StandingOrder extends Aim {
  readonly attack: Attack;
  /** It may cancel a windup. A repeat does so only for its first swing. */
  interrupt: boolean;
  /** It is dropped if the unit will not be ready by then. */
  readonly until: number;
}

export function readinessOf(world: World, body: Body, { attack, interrupt }: StandingOrder): Readiness {
  const { swing, stunnedUntil, busyUntil } = body;
  const readyAt = cooldownUntil(body, attack);
  if (!interrupt || !swing?.hasHitsAfter(world.now))
    return { stunnedUntil, busyUntil, cooldownUntil: readyAt };
  const hasStruck = swing.attack.name === attack.name && swing.hasHitBy(world.now);
  return { stunnedUntil, busyUntil: hasStruck ? busyUntil : 0, cooldownUntil: readyAt };
}

/** Schedules the held order, or else the repeat, for the moment that the unit is ready. */
export function scheduleRetry(world: World, body: Body, minWaitMs = 0): void {
  const order = body.held ?? body.repeat;
  if (!order) return;
  const dueAt = Math.min(readyTime(readinessOf(world, body, order)), order.until);
  body.retry ??= timer("retry", body, body.serial);
  world.agenda.schedule(body.retry, Math.max(dueAt, world.now + minWaitMs));
}

export function clearOrders(world: World, body: Body): void {
  body.held = body.repeat = undefined;
  if (body.retry) world.agenda.cancel(body.retry);
}
