import type { AttackOrder, AttackResult } from "../../protocol/messages.ts";
import { readyTime, whyNotReady } from "../../shared/order-checks.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import { aimOf, isValidAim, livingTarget, whyUnreachable } from "./aim.ts";
import { mayOrder, mayUse } from "./attack-lists.ts";
import { startTime, timingOf } from "./backdating.ts";
import { releaseSwing } from "./commands.ts";
import { cancelSwing, endSwing } from "./ending.ts";
import { hasLostSight, isAimHidden } from "./sight.ts";
import {
  clearOrders,
  dropOrder,
  readinessOf,
  refuseHeld,
  scheduleRetry,
  tellRefusal,
  type StandingOrder,
} from "./standing-orders.ts";
import { startSwing } from "./swing.ts";

/** How often a repeat tries again when nothing tells when it can: out of range, say, or out of mana. */
const POLL_MS = 50;

const queued = (): AttackResult => ({ ok: true, queued: true });
const refuse = (reason: string): AttackResult => ({ ok: false, reason });

/** Starts a swing, holds the order until the unit is ready, or says why not. */
export function giveOrder(world: World, given: AttackOrder): AttackResult {
  const body = world.bodies.get(given.unit);
  if (!body) return refuse("unknown-unit");
  const result = obey(world, body, given);
  if (!result.ok) tellRefusal(world, body, { key: given.key }, result.reason);
  return result;
}

function obey(world: World, body: Body, given: AttackOrder): AttackResult {
  const attack = world.rules.attacks.get(given.attack);
  if (!attack || !mayOrder(world, body, attack, given)) return refuse("unknown-attack");
  if (!body.alive) return refuse("dead");

  const { key, repeat, interrupt = false, bufferMs = 0 } = given;
  const until = repeat ? Infinity : world.now + Math.round(bufferMs);
  const readiness = readinessOf(world, body, attack, interrupt);
  const readyAt = readyTime(readiness);
  if (readyAt > until) return refuse(whyNotReady(readiness, world.now));
  const aim = aimOf(world, given);
  if (!aim || !isValidAim(world, body, attack, aim)) return refuse("invalid-target");

  const { wantedAt, aheadMs } = timingOf(world, attack, given);
  // An order that has to wait must not tell a hidden unit from one that does not exist either.
  if (isAimHidden(world, body, aim, Math.min(wantedAt, world.now))) return refuse("invalid-target");
  const asked = { order: given, arrivedAt: world.now };
  const order: StandingOrder = {
    attack,
    aim,
    interrupt,
    key,
    asked,
    aimedAt: world.now,
    until,
    wantedAt,
    aheadMs,
  };
  return repeat ? startRepeat(world, body, order, readyAt) : startOrHold(world, body, order, readyAt);
}

function startOrHold(world: World, body: Body, order: StandingOrder, readyAt: number): AttackResult {
  const mustWait = readyAt > world.now;
  const result = mustWait ? queued() : trySwing(world, body, order, readyAt);
  if (!result.ok) return result;
  dropOrder(world, body, "held", "replaced");
  if (mustWait) body.held = order;
  scheduleRetry(world, body);
  return result;
}

/** A repeat yields to a held order, and waits out any refusal. */
function startRepeat(world: World, body: Body, order: StandingOrder, readyAt: number): AttackResult {
  dropOrder(world, body, "repeat", "replaced");
  body.repeat = order;
  const result = readyAt > world.now || body.held ? queued() : trySwing(world, body, order, readyAt);
  if (!result.ok) tellRefusal(world, body, order, result.reason);
  // Only a swing that starts at once is the one that the player saw.
  order.wantedAt = Infinity;
  order.asked = undefined;
  scheduleRetry(world, body, result.ok ? 0 : POLL_MS);
  return result.ok ? result : queued();
}

export function stop(world: World, body: Body): void {
  clearOrders(world, body, "stopped");
  cancelSwing(world, body, "stopped");
}

/** Tries the held order, or else the repeat. */
export function retryOrder(world: World, body: Body): void {
  const { repeat } = body;
  if (
    repeat?.aim.target &&
    (!livingTarget(repeat.aim) || hasLostSight(world, body, repeat.aim, repeat.aimedAt))
  )
    dropOrder(world, body, "repeat", "invalid-target");
  const { held } = body;
  const order = held ?? body.repeat;
  if (!order) return;
  order.attack = world.rules.attacks.get(order.attack.name)!;
  const readiness = readinessOf(world, body, order.attack, order.interrupt);
  if (readyTime(readiness) > world.now) {
    if (world.now >= order.until) dropOrder(world, body, "held", whyNotReady(readiness, world.now));
    return scheduleRetry(world, body);
  }
  body.held = undefined;
  const result = tryAgain(world, body, order);
  if (!result.ok) (held ? refuseHeld : tellRefusal)(world, body, order, result.reason);
  scheduleRetry(world, body, result.ok || held ? 0 : POLL_MS);
}

/** Anything may have changed while an order waited. */
function tryAgain(world: World, body: Body, order: StandingOrder): AttackResult {
  if (!mayUse(body, order.attack)) return refuse("unknown-attack");
  if (!isValidAim(world, body, order.attack, order.aim)) return refuse("invalid-target");
  return trySwing(world, body, order, world.now);
}

/** The checks that are left once the unit is ready, since `readyAt`, and the aim is valid; then the swing. */
function trySwing(world: World, body: Body, order: StandingOrder, readyAt: number): AttackResult {
  const { attack, aim } = order;
  const startAt = startTime(world, body, order, readyAt);
  const stats = world.hooks.stats(body, attack);
  const reason =
    whyUnreachable(world, body, order, stats, startAt) ??
    attack.behaviour.refusal?.(world, stats) ??
    world.hooks.refusal(body, attack, aim);
  if (reason !== undefined) return refuse(reason);

  cancelSwing(world, body, "interrupted");
  if (body.swing && body.busyUntil > startAt) endSwing(world, body);
  const swing = startSwing(world, body, attack, stats, order, startAt);
  if (order.isReleased) releaseSwing(world, swing, {});
  order.interrupt = false;
  order.key = undefined;
  return { ok: true, id: swing.id };
}
