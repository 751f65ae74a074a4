import type { AimOrder, Timed } from "../../protocol/messages.ts";
import { isTurnable, waitsForRelease } from "../../shared/order-checks.ts";
import type { World } from "../core/world.ts";
import { reload } from "../parts/ammo.ts";
import { releaseChannel } from "../parts/channel.ts";
import { releaseCharge } from "../parts/charge.ts";
import type { Body } from "../units/body.ts";
import { aimOf, directionOf, hasAim, isValidAim, whyUnreachable } from "./aim.ts";
import { mayOrder } from "./attack-lists.ts";
import { backdated, originOfSwing } from "./backdating.ts";
import { isFromClient } from "./client-orders.ts";
import { isAimHidden } from "./sight.ts";
import { scheduleRetry, tellRefusal } from "./standing-orders.ts";
import type { ActiveSwing } from "./swing.ts";
import { turnTo } from "./turning.ts";

// What a unit can be told besides to attack or to stop. Each returns the reason if it changes nothing.

const NOT_TURNABLE = "not-turnable";

/** Turns the unit's guard, its swing if that has hit frames to come, and the orders that wait for it. */
export function turn(world: World, body: Body, given: AimOrder & Timed): string | undefined {
  return refusing(world, body, given, () => {
    const reason = tryTurn(world, body, given, given.key);
    // A windup that a client may not turn does not keep it from turning the swings to come.
    if (reason !== undefined && reason !== NOT_TURNABLE) return reason;
    return turnOrders(world, body, given) ? undefined : reason;
  });
}

/**
 * Turns the repeat and the held order, if their attacks can be aimed so. An aim during another attack's swing is meant
 * for that swing, so it does not take a repeat off its target or turn a held order. A held dash keeps its direction.
 * Returns whether it turned either.
 */
function turnOrders(world: World, body: Body, given: AimOrder): boolean {
  const { swing, repeat, held } = body;
  const aim = (repeat ?? held) && aimOf(world, given);
  if (!aim || !hasAim(aim) || isAimHidden(world, body, aim, world.now)) return false;
  const swinging = swing?.hasHitsAfter(world.now) ? swing.attack.name : undefined;
  for (const order of [repeat, held]) {
    if (!order || !isValidAim(world, body, order.attack, aim)) continue;
    const isForAnother = swinging !== undefined && swinging !== order.attack.name;
    const keepsAim = order === held ? isForAnother || order.attack.dash : isForAnother && order.aim.target;
    if (keepsAim) continue;
    order.aim = aim;
    order.aimedAt = world.now;
  }
  return repeat?.aim === aim || held?.aim === aim;
}

/** Ends a charge or a channel, with a last turn if it is given an aim that holds. */
export function release(world: World, body: Body, given: AimOrder & Timed): string | undefined {
  return refusing(world, body, given, () => {
    const { swing } = body;
    if (swing?.hasHitsAfter(world.now) && waitsForRelease(swing.attack) && !swing.isReleased) {
      tryTurn(world, body, given, undefined);
      return releaseSwing(world, swing, given) ? undefined : "no-swing";
    }
    // A quick tap can be over before the order that it began with has stopped waiting.
    if (!body.held || !waitsForRelease(body.held.attack)) return "no-swing";
    body.held.isReleased = true;
    return undefined;
  });
}

export function releaseSwing(world: World, swing: ActiveSwing, { at, key }: Timed): boolean {
  const time = Math.max(backdated(world, swing.attack, at), swing.startAt);
  const isReleased = (swing.charge ? releaseCharge : releaseChannel)(world, swing, time, key);
  scheduleRetry(world, swing.source.body);
  return isReleased;
}

export function startReloading(world: World, body: Body, name: string, given: Timed): string | undefined {
  return refusing(world, body, given, () => {
    const attack = world.rules.attacks.get(name);
    if (!attack || !mayOrder(world, body, attack, given)) return "unknown-attack";
    const time = Math.max(backdated(world, attack, given.at), body.placement.since);
    return reload(world, body, attack, time, given.key) ? undefined : "no-reload";
  });
}

/** The dead and the stunned do nothing. The owner is told of a refusal if the command has a key. */
function refusing(
  world: World,
  body: Body,
  { key }: Timed,
  run: () => string | undefined,
): string | undefined {
  const reason = !body.alive ? "dead" : body.stunnedUntil > world.now ? "stunned" : run();
  if (reason !== undefined) tellRefusal(world, body, { key }, reason);
  return reason;
}

function tryTurn(
  world: World,
  body: Body,
  given: AimOrder & Timed,
  key: number | undefined,
): string | undefined {
  const underWay = body.swing?.hasHitsAfter(world.now) ? body.swing : undefined;
  const mayTurn = underWay && (isTurnable(underWay.attack) || !isFromClient(world, body, given));
  const swing = mayTurn ? underWay : undefined;
  if (underWay && !swing && body.defence.guards.length === 0) return NOT_TURNABLE;
  const time = swing
    ? Math.max(backdated(world, swing.attack, given.at), swing.startAt, body.placement.since)
    : world.now;
  const aim = aimOf(world, given);
  if (!aim || !(aim.target ? aim.target.alive : hasAim(aim)) || isAimHidden(world, body, aim, time))
    return "invalid-target";
  if (swing) {
    const order = { attack: swing.attack, aim, aheadMs: swing.aheadMs };
    const reason = isValidAim(world, body, swing.attack, aim)
      ? whyUnreachable(world, body, order, swing.stats, time)
      : "invalid-target";
    if (reason !== undefined) return reason;
  }

  const origin = swing ? originOfSwing(world, swing, time) : world.space.positionAt(body, time);
  turnTo(world, body, swing, aim, directionOf(world, body, aim, origin, time) ?? body.facing, key);
  return undefined;
}
