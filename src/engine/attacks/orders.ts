import type { AttackOrder, AttackResult } from "../../protocol/messages.ts";
import { readyTime, whyNotReady } from "../../shared/order-checks.ts";
import { isInReach, reachOf } from "../../shared/reach.ts";
import type { Stats } from "../config/stats.ts";
import type { World } from "../core/world.ts";
import { mayUse } from "../sync/game-writes.ts";
import type { Body } from "../units/body.ts";
import { isValidAim, livingTarget } from "./aim.ts";
import { clearOrders, readinessOf, scheduleRetry, type StandingOrder } from "./standing-orders.ts";
import { cancelSwing, startSwing } from "./swing.ts";

/** How often a repeat tries again when nothing tells when it can: out of range, say, or out of mana. */
const POLL_MS = 50;

const queued = (): AttackResult => ({ ok: true, queued: true });
const refuse = (reason: string): AttackResult => ({ ok: false, reason });

/** Starts a swing, or says why not. An order that is at most `bufferMs` early is held. */
export function giveOrder(world: World, given: AttackOrder, bufferMs: number): AttackResult {
  const body = world.bodies.get(given.unit);
  if (!body) return refuse("unknown-unit");
  const attack = world.rules.attacks.get(given.attack);
  if (!attack || !mayUse(body, attack)) return refuse("unknown-attack");
  if (!body.alive) return refuse("dead");

  const target = given.target === undefined ? undefined : world.bodies.get(given.target);
  const point = given.target === undefined ? given.point : undefined;
  const interrupt = given.interrupt === true;
  const until = given.repeat ? Infinity : world.now + bufferMs;
  const order: StandingOrder = { attack, target, targetLife: target?.life ?? 0, point, until, interrupt };

  const readiness = readinessOf(world, body, order);
  if (readyTime(readiness) > until) return refuse(whyNotReady(readiness, world.now));
  if ((given.target !== undefined && !target) || !isValidAim(world, body, attack, order))
    return refuse("invalid-target");

  const isReady = readyTime(readiness) <= world.now;
  return given.repeat ? startRepeat(world, body, order, isReady) : startOrHold(world, body, order, isReady);
}

function startOrHold(world: World, body: Body, order: StandingOrder, isReady: boolean): AttackResult {
  const result = isReady ? trySwing(world, body, order) : queued();
  if (!result.ok) return result;
  body.held = isReady ? undefined : order;
  scheduleRetry(world, body);
  return result;
}

/** A repeat yields to a held order, and waits out any refusal. */
function startRepeat(world: World, body: Body, order: StandingOrder, isReady: boolean): AttackResult {
  body.repeat = order;
  const result = isReady && !body.held ? trySwing(world, body, order) : queued();
  scheduleRetry(world, body, result.ok ? 0 : POLL_MS);
  return result.ok ? result : queued();
}

export function stop(world: World, body: Body): void {
  clearOrders(world, body);
  cancelSwing(world, body, "stopped");
}

/** Tries the held order, or else the repeat. */
export function retryOrder(world: World, body: Body): void {
  if (body.repeat?.target && !livingTarget(body.repeat)) body.repeat = undefined;
  const { held } = body;
  const order = held ?? body.repeat;
  if (!order) return;
  const { attack } = order;
  if (readyTime(readinessOf(world, body, order)) > world.now) {
    if (world.now >= order.until) body.held = undefined;
    return scheduleRetry(world, body);
  }
  body.held = undefined;
  const swung =
    mayUse(body, attack) && isValidAim(world, body, attack, order) && trySwing(world, body, order).ok;
  scheduleRetry(world, body, swung || held ? 0 : POLL_MS);
}

/** The checks that are left once the unit is ready and the aim is valid; then the swing. */
function trySwing(world: World, body: Body, order: StandingOrder): AttackResult {
  const { attack, target, point } = order;
  const stats = world.hooks.stats(body, attack);
  const reason =
    whyUnreachable(world, body, order, stats, world.now) ??
    attack.behaviour.refusal?.(world, attack) ??
    world.hooks.refusal(body, attack, target, point);
  if (reason !== undefined) return refuse(reason);

  order.interrupt = false;
  cancelSwing(world, body, "interrupted");
  return { ok: true, id: startSwing(world, body, attack, stats, order).id };
}

/** Checks the range and the line of sight to an order's target, as both units stood at `time`. */
function whyUnreachable(
  world: World,
  body: Body,
  order: StandingOrder,
  stats: Stats,
  time: number,
): string | undefined {
  const { attack, target } = order;
  if (!target) return undefined;
  const from = world.space.positionAt(body, time);
  const to = world.space.positionAt(target, time);
  if (!isInReach(from, reachOf(body.radius, stats.range), to, target.radius)) return "out-of-range";
  return attack.aim.needsSight && world.hooks.isBlocked(from, to) ? "blocked" : undefined;
}
