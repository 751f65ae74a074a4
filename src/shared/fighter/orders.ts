import { FOREVER } from "../limits.ts";
import { isValidAim, whyUnreachable } from "./aim.ts";
import { attackToStart } from "./follow-ups.ts";
import { frameOfOrder } from "./frame-effects.ts";
import type { AttackCommand, Moment, Surroundings } from "./moment.ts";
import { orderDate, planRetry, readyTime, startTime, whyNotReady } from "./readiness.ts";
import type { Order } from "./state.ts";
import { cancelSwing, endSwing, releaseSwing, startSwing } from "./swing.ts";

/** How often a repeat tries again when nothing tells when it can: out of range, say, or out of mana. */
const POLL_MS = 50;

/** Starts a swing, or keeps the order until the unit is ready. Returns the reason if it does neither. */
export function giveOrder(moment: Moment, command: AttackCommand, around: Surroundings): string | undefined {
  const { fighter, now } = moment;
  const { aim, key, at, ahead, repeat, interrupt = false, bufferMs = 0 } = command;
  const ordered = around.attack(command.attack, command.isFromPlayer);
  if (!ordered) return "unknown-attack";
  if (!fighter.isAlive) return "dead";
  const attack = attackToStart(fighter, ordered, orderDate(moment, at, ordered), around);

  const until = repeat ? FOREVER : now + Math.round(bufferMs);
  const readyAt = readyTime(moment, attack, command);
  if (readyAt > until) return whyNotReady(moment, attack, command);
  if (!isValidAim(attack, aim, around)) return "invalid-target";
  const date = orderDate(moment, at, attack);
  // Refuse a hidden target even if the order has to wait, or the answer would reveal that the unit exists.
  if (aim.target !== undefined && around.visibleFrom(aim, date) > now) return "invalid-target";

  const aheadMs = ahead ? now - date : 0;
  const order: Order = {
    ordered: ordered.name,
    attack,
    aim,
    aimedAt: now,
    interrupt,
    isReleased: false,
    key,
    at,
    arrivedAt: now,
    aheadMs,
    frame: frameOfOrder(fighter, command),
    until,
  };
  const reason = (repeat ? startRepeat : startOrHold)(moment, order, readyAt, around);
  if (reason === undefined && at !== undefined) fighter.commandAt = date;
  return reason;
}

function startOrHold(
  moment: Moment,
  order: Order,
  readyAt: number,
  around: Surroundings,
): string | undefined {
  const mustWait = readyAt > moment.now;
  const reason = mustWait ? undefined : trySwing(moment, order, readyAt, around);
  if (reason !== undefined) return reason;
  dropOrder(moment, "held", "replaced");
  if (mustWait) moment.fighter.held = order;
  planRetry(moment);
  return undefined;
}

/** A repeat yields to a held order, and keeps trying whatever refuses it. */
function startRepeat(moment: Moment, order: Order, readyAt: number, around: Surroundings): undefined {
  const { fighter, now } = moment;
  dropOrder(moment, "repeat", "replaced");
  fighter.repeat = order;
  const reason = readyAt > now || fighter.held ? undefined : trySwing(moment, order, readyAt, around);
  if (reason !== undefined) refuseOrder(moment, order, reason, false);
  // Only a swing that starts at once is the one that the player saw, so later ones are not backdated.
  order.at = undefined;
  planRetry(moment, reason === undefined ? 0 : POLL_MS);
}

/** Tries the held order, or else the repeat. Call it at `retryAt`. */
export function retryOrder(moment: Moment, around: Surroundings): void {
  const { fighter, now } = moment;
  if (fighter.repeat && hasLostTarget(fighter.repeat, around)) dropOrder(moment, "repeat", "invalid-target");
  const { held } = fighter;
  const order = held ?? fighter.repeat;
  if (!order) return planRetry(moment);

  // Anything may have changed while the order waited, even the definition of its attack.
  const usable = around.attack(order.ordered, false);
  const attack = (order.attack = usable ? attackToStart(fighter, usable, now, around) : order.attack);
  if (readyTime(moment, attack, order) > now) {
    if (now >= order.until) dropOrder(moment, "held", whyNotReady(moment, attack, order));
    return planRetry(moment);
  }
  fighter.held = undefined;
  const isValid = usable && isValidAim(attack, order.aim, around);
  const fault = usable ? "invalid-target" : "unknown-attack";
  const reason = isValid ? trySwing(moment, order, now, around) : fault;
  if (reason !== undefined) refuseOrder(moment, order, reason, order === held);
  planRetry(moment, reason === undefined || held ? 0 : POLL_MS);
}

function hasLostTarget({ aim, aimedAt }: Order, around: Surroundings): boolean {
  return aim.target !== undefined && (!around.isAlive(aim) || around.wasHiddenSince(aim, aimedAt));
}

/** Makes the last checks and starts the swing. The unit has been ready since `readyAt`, and the aim is valid. */
function trySwing(moment: Moment, order: Order, readyAt: number, around: Surroundings): string | undefined {
  const { fighter, now } = moment;
  const { aim, aheadMs } = order;
  const startAt = startTime(moment, order, readyAt, order.attack.maxBackdateMs, around);
  const attack = around.withStats(order.attack);
  const reason = whyUnreachable(attack, aim, startAt, aheadMs, around) ?? around.veto(attack, aim);
  if (reason !== undefined) return reason;

  const wantedAt =
    startAt === now - attack.maxBackdateMs ? startTime(moment, order, readyAt, Infinity, around) : startAt;
  cancelSwing(moment, "interrupted");
  if (fighter.swing && fighter.busyUntil > startAt) endSwing(moment);
  const swing = startSwing(moment, order, attack, startAt, wantedAt, around);
  if (order.isReleased) releaseSwing(moment, swing, now, undefined);
  // A repeat goes on to the next attack of a combo.
  const ordered =
    order === fighter.repeat &&
    (attack.followUp ?? attack.name !== order.ordered) &&
    around.attack(order.ordered, false);
  if (ordered) order.attack = attackToStart(fighter, ordered, now, around);
  order.interrupt = false;
  order.key = undefined;
  return undefined;
}

/** Drops the held order or the repeat, if there is one. */
export function dropOrder(moment: Moment, which: "held" | "repeat", reason: string): void {
  const order = moment.fighter[which];
  if (!order) return;
  moment.fighter[which] = undefined;
  refuseOrder(moment, order, reason, which === "held");
}

export function clearOrders(moment: Moment, reason: string): void {
  dropOrder(moment, "held", reason);
  dropOrder(moment, "repeat", reason);
  planRetry(moment);
}

/** A repeat may be refused again and again, but its key is answered only once. */
function refuseOrder({ outputs }: Moment, order: Order, reason: string, wasHeld: boolean): void {
  if (order.key !== undefined || wasHeld) outputs.push({ type: "refused", reason, key: order.key, wasHeld });
  order.key = undefined;
}
