import { canFireAt } from "../../shared/ammo.ts";
import { readyTime, type Readiness } from "../../shared/order-checks.ts";
import type { Attack } from "../config/attack.ts";
import { timer } from "../core/timer.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import type { Aim } from "./aim.ts";
import { isFromClient } from "./client-orders.ts";
import type { AskedOrder, OrderTiming } from "./backdating.ts";
import { cooldownUntil, magazineOf } from "./cooldowns.ts";

/** An order that has been checked. It may have to wait for its unit: a repeat, or one that came early and is held. */
export interface StandingOrder extends OrderTiming {
  /** `define` may replace it while the order waits. */
  attack: Attack;
  /** `aim` may turn it while it waits. */
  aim: Aim;
  /** It may cancel a windup. A repeat does so only for its first swing. */
  interrupt: boolean;
  /** Its charge or channel was released while it was held. */
  isReleased?: boolean;
  /** The client's number for it, until the client has been told what became of it. */
  key: number | undefined;
  /** Undefined once a repeat has had its first chance to swing. */
  asked: AskedOrder | undefined;
  /** When it was last aimed. */
  aimedAt: number;
  /** It is dropped if the unit will not be ready by then. */
  readonly until: number;
}

export function readinessOf(world: World, body: Body, attack: Attack, interrupt: boolean): Readiness {
  const magazine = magazineOf(body, attack);
  return {
    stunnedUntil: body.stunnedUntil,
    busyUntil: busyUntil(world, body, attack, interrupt),
    cooldownUntil: cooldownUntil(body, attack),
    loadedAt: magazine && canFireAt(attack.ammo!, magazine),
    rootedUntil: attack.dash && body.rootedUntil,
  };
}

/** Until when the unit's swing keeps an attack from starting. No attack cuts short its own swing once that has struck. */
function busyUntil(world: World, { swing, busyUntil }: Body, attack: Attack, interrupt: boolean): number {
  if (!swing || (swing.attack.name === attack.name && swing.hasHitBy(world.now))) return busyUntil;
  if (interrupt && swing.hasHitsAfter(world.now)) return 0;
  return attack.cancelsRecovery && swing.attack.name !== attack.name
    ? Math.min(swing.recoversAt, busyUntil)
    : busyUntil;
}

/** Schedules the held order, or else the repeat, for the moment that the unit is ready. */
export function scheduleRetry(world: World, body: Body, minWaitMs = 0): void {
  const order = body.held ?? body.repeat;
  if (!order) return;
  const dueAt = Math.min(readyTime(readinessOf(world, body, order.attack, order.interrupt)), order.until);
  body.retry ??= timer("retry", body, body.serial);
  world.agenda.schedule(body.retry, Math.max(dueAt, world.now + minWaitMs));
}

/** Drops the held order or the repeat, if there is one. */
export function dropOrder(world: World, body: Body, which: "held" | "repeat", reason: string): void {
  const order = body[which];
  if (!order) return;
  body[which] = undefined;
  if (which === "held") refuseHeld(world, body, order, reason);
  else tellRefusal(world, body, order, reason);
}

/** A held order starts no swing. Unless its player has changed it, the room counts it as refused. */
export function refuseHeld(world: World, body: Body, held: StandingOrder, reason: string): void {
  tellRefusal(world, body, held, reason);
  const { order } = held.asked!;
  if (reason !== "replaced" && reason !== "stopped" && isFromClient(world, body, order))
    world.host!.refuseHeld(body.owner, order, reason);
}

export function clearOrders(world: World, body: Body, reason: string): void {
  dropOrder(world, body, "held", reason);
  dropOrder(world, body, "repeat", reason);
  if (body.retry) world.agenda.cancel(body.retry);
}

/** Tells the unit's owner, once, that the order with a key starts no swing. */
export function tellRefusal(world: World, body: Body, order: { key?: number }, reason: string): void {
  const { key } = order;
  if (key === undefined) return;
  order.key = undefined;
  if (world.host?.wantsNotices(body.owner))
    world.host.notify(body.owner, {
      type: "refusal",
      unit: body.id,
      at: world.now,
      after: world.seq,
      key,
      reason,
    });
}
