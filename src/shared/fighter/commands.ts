import { directionOf, hasAim, isAimEarly, isValidAim, whyUnreachable } from "./aim.ts";
import { reload } from "./cooldowns.ts";
import { isGuarding } from "./effects.ts";
import { earliestCommandDate, hasHitsAfter } from "./hit-frames.ts";
import type { AimCommand, Command, Moment, ReloadCommand, StopCommand, Surroundings } from "./moment.ts";
import { clearOrders, giveOrder } from "./orders.ts";
import { dateOf, orderDate, planRetry, whyUnable } from "./readiness.ts";
import { waitsForRelease } from "./rules.ts";
import type { Aim, Swing } from "./state.ts";
import { cancelSwing, releaseSwing, turnTo } from "./swing.ts";

const NOT_TURNABLE = "not-turnable";

/** Applies a command that has just arrived. Returns the reason if it is refused. */
export function obey(moment: Moment, command: Command, around: Surroundings): string | undefined {
  const reason = apply(moment, command, around);
  const { key } = command;
  if (reason !== undefined && key !== undefined)
    moment.outputs.push({ type: "refused", reason, key, wasHeld: false });
  return reason;
}

function apply(moment: Moment, command: Command, around: Surroundings): string | undefined {
  switch (command.type) {
    case "attack":
      return giveOrder(moment, command, around);
    case "stop":
      return stop(moment, command);
    case "aim":
      return whyUnable(moment) ?? aim(moment, command, around);
    case "release":
      return whyUnable(moment) ?? release(moment, command, around);
    case "reload":
      return whyUnable(moment) ?? startReloading(moment, command, around);
  }
}

/** Call it for a command that has been obeyed as of `date`, so that no later one is dated before it. */
function noteDate({ fighter }: Moment, { at }: Command, date: number): undefined {
  if (at !== undefined) fighter.commandAt = date;
}

/** The date of a command that acts on a swing. */
function dateIn(moment: Moment, swing: Swing, { at }: Command): number {
  return Math.max(orderDate(moment, at, swing.attack), swing.startAt);
}

/** The unit's swing, if that has hit frames to come. */
function swingUnderWay({ fighter: { swing }, now }: Moment): Swing | undefined {
  return swing && hasHitsAfter(swing, now) ? swing : undefined;
}

function stop(moment: Moment, command: StopCommand): undefined {
  const swing = swingUnderWay(moment);
  clearOrders(moment, "stopped");
  if (!swing) return;
  const date = Math.max(dateIn(moment, swing, command), earliestCommandDate(swing));
  cancelSwing(moment, "stopped", date);
  noteDate(moment, command, date);
}

function startReloading(moment: Moment, command: ReloadCommand, around: Surroundings): string | undefined {
  const attack = around.attack(command.attack, command.isFromPlayer);
  if (!attack) return "unknown-attack";
  const date = dateOf(moment, command.at, attack.maxBackdateMs);
  return reload(moment, attack, date, command.key) ? noteDate(moment, command, date) : "no-reload";
}

/** Ends a charge or a channel, after a last turn if the command has an aim that is valid. */
function release(moment: Moment, command: AimCommand, around: Surroundings): string | undefined {
  const swing = swingUnderWay(moment);
  const { held } = moment.fighter;
  if (swing && waitsForRelease(swing.attack) && !swing.isReleased) {
    turn(moment, command, undefined, around);
    const date = dateIn(moment, swing, command);
    const isReleased = releaseSwing(moment, swing, date, command.key);
    planRetry(moment);
    return isReleased ? noteDate(moment, command, date) : "no-swing";
  }
  // The release of a quick tap may arrive while the order that began the tap is still held.
  if (!held || !waitsForRelease(held.attack)) return "no-swing";
  held.isReleased = true;
  return undefined;
}

/** Turns the unit's guard, its swing if that has hit frames to come, and the orders that wait for it. */
function aim(moment: Moment, command: AimCommand, around: Surroundings): string | undefined {
  const reason = turn(moment, command, command.key, around);
  // Even if the player may not turn this windup, the aim still turns the orders that wait.
  if (reason !== undefined && reason !== NOT_TURNABLE) return reason;
  return turnOrders(moment, command.aim, around) ? undefined : reason;
}

function turn(
  moment: Moment,
  command: AimCommand,
  key: number | undefined,
  around: Surroundings,
): string | undefined {
  const { fighter, now } = moment;
  const { aim, at, isFromPlayer } = command;
  const underWay = swingUnderWay(moment);
  // An ordinary windup shows its victim where the hit will land, so a player may not turn it.
  const isTurnable =
    underWay && (underWay.attack.turnable || waitsForRelease(underWay.attack) || !isFromPlayer);
  const swing = isTurnable ? underWay : undefined;
  if (underWay && !swing && !isGuarding(fighter)) return NOT_TURNABLE;

  const date = swing ? dateIn(moment, swing, command) : dateOf(moment, at, fighter.guardBackdateMs);
  if (!isLiveAim(aim, date, around) || (swing && !isValidAim(swing.attack, aim, around)))
    return "invalid-target";
  const reason = swing && whyUnreachable(swing.attack, aim, date, swing.aheadMs, around);
  if (reason !== undefined) return reason;

  turnTo(
    moment,
    swing,
    aim,
    directionOf(aim, date, swing?.aheadMs ?? 0, around) ?? fighter.facing,
    date,
    key,
  );
  if (swing && at !== undefined) swing.turned = { at: date, arrivedAt: now };
  return swing && noteDate(moment, command, date);
}

function isLiveAim(aim: Aim, time: number, around: Surroundings): boolean {
  return aim.target === undefined ? hasAim(aim) : around.isAlive(aim) && !isAimEarly(aim, time, around);
}

/**
 * Turns the repeat and the held order, if their attacks can be aimed so. An aim during another attack's swing is meant
 * for that swing, so it does not take a repeat off its target or turn a held order. A held dash keeps its direction.
 * Returns whether it turned either.
 */
function turnOrders(moment: Moment, aim: Aim, around: Surroundings): boolean {
  const { repeat, held } = moment.fighter;
  if (!(repeat ?? held) || !isLiveAim(aim, moment.now, around)) return false;
  const swinging = swingUnderWay(moment)?.attack.name;
  let hasTurned = false;
  for (const order of [repeat, held]) {
    if (!order || !isValidAim(order.attack, aim, around)) continue;
    const isForAnother = swinging !== undefined && swinging !== order.attack.name;
    if (order === held ? isForAnother || order.attack.dash : isForAnother && order.aim.target !== undefined)
      continue;
    order.aim = aim;
    order.aimedAt = moment.now;
    hasTurned = true;
  }
  return hasTurned;
}
