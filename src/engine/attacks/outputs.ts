import { isGuarding } from "../../shared/fighter/effects.ts";
import { nextHitTime, takeHitFrame } from "../../shared/fighter/hit-frames.ts";
import {
  momentOf,
  type Moment,
  type Output,
  type OutputOf,
  type Started,
} from "../../shared/fighter/moment.ts";
import { planRetry } from "../../shared/fighter/readiness.ts";
import { cancelSwing } from "../../shared/fighter/swing.ts";
import { FOREVER } from "../../shared/limits.ts";
import type { Attack } from "../config/attack.ts";
import { noteFacing, shortenLateDefences } from "../hits/defence.ts";
import { schedulePendingCheck } from "../hits/pending.ts";
import type { Body } from "../model/body.ts";
import type { ActiveSwing } from "../model/swing.ts";
import { Phase, rankOf, timer } from "../model/tasks.ts";
import { beginDash, endDashes } from "../movement/dashes.ts";
import { IDLE } from "../structures/agenda.ts";
import { isFromClient } from "../world/attack-lists.ts";
import { livingTarget, sourceOf, targetNamed } from "../world/sources.ts";
import type { World } from "../world/world.ts";
import { emitAim, emitCancel, emitRelease, emitReload, emitSwing } from "./events.ts";
import { resolveHitFrame } from "./hit-frames.ts";

/** Runs some of the fighter's functions on a unit, and acts on what they put out. */
export function changeFighter(
  world: World,
  body: Body,
  change: (moment: Moment) => void,
  causedBy?: number,
): void {
  const moment = momentOf(body.fighter, world.now);
  change(moment);
  applyOutputs(world, body, moment.outputs, causedBy);
}

/** Turns what has happened to a unit's fighter into events, notices and tasks. */
export function applyOutputs(world: World, body: Body, outputs: readonly Output[], causedBy?: number): void {
  const { fighter } = body;
  // Under the "immediate" policy, a swing's hit frames all land, even if the first has killed the attacker itself.
  let { swing } = body;
  for (const output of outputs) {
    if (output.type === "started") swing = beginSwing(world, body, output);
    else if (output.type === "hitFrame") resolveHitFrame(world, swing!, output);
    else applyOutput(world, body, output, causedBy);
  }
  noteFacing(world, body, world.now);

  if (!fighter.swing) body.swing = undefined;
  else scheduleSwing(world, body.swing!);
  if (fighter.retryAt < FOREVER)
    world.agenda.schedule((body.retry ??= timer("retry", body, body.serial)), fighter.retryAt);
  else if (body.retry) world.agenda.cancel(body.retry);
  if (body.pendingHits) schedulePendingCheck(world, body, world.now);
  world.fighterNotices.noteChange(body);
}

function applyOutput(
  world: World,
  body: Body,
  output: Exclude<Output, { type: "started" | "hitFrame" }>,
  causedBy: number | undefined,
): void {
  switch (output.type) {
    case "turned":
      if (output.swing) body.swing!.target = targetNamed(world.bodies, output.aim);
      noteFacing(world, body, output.at);
      // With no swing and no guard there is nothing to draw, though a guard that comes later will face this way.
      return output.swing || isGuarding(body.fighter) ? emitAim(world, body, output) : undefined;
    case "released":
      return emitRelease(world, body, output);
    case "cancelled":
      scheduleSwing(world, body.swing!);
      return emitCancel(world, body, output, causedBy);
    case "reloading":
      return emitReload(world, body, output);
    case "cooldown":
      world.mirror.cooldown(body, output.attack, output.state.readyAt);
      return world.fighterNotices.tellCooldown(body, output);
    case "dash":
      return beginDash(world, body.swing!, output.distance, output.durationMs);
    case "halted":
      return endDashes(world, body, output.spared, causedBy);
    case "refused":
      return refuse(world, body, output);
    case "status": // `applyStatus` has raised its event already.
    case "cleared": // Only a replay puts it out.
      return;
    default:
      return output satisfies never;
  }
}

function beginSwing(world: World, body: Body, started: Started): ActiveSwing {
  const { swing: state } = started;
  state.id = ++world.lastId;
  shortenLateDefences(body);
  noteFacing(world, body, state.startAt);
  body.swing = {
    type: "hitFrame",
    dueAt: IDLE,
    rank: rankOf(Phase.hit, state.id),
    state,
    seq: world.seq + 1,
    // The fighter got it from `BodySurroundings`.
    attack: state.attack as Attack,
    source: sourceOf(body),
    target: targetNamed(world.bodies, state.aim),
    fellAt: undefined,
    struck: state.attack.oncePerUnit ? new Set() : undefined,
  };
  emitSwing(world, body, started);
  return body.swing;
}

/**
 * Tells the owner of a refusal. If a client's held order is refused, the room hears of it too, unless the player
 * replaced or stopped it.
 */
function refuse(world: World, body: Body, { key, reason, wasHeld }: OutputOf<"refused">): void {
  world.fighterNotices.tellRefusal(body, key, reason);
  if (!wasHeld) return;
  const order = body.heldOrder!;
  if (reason !== "replaced" && reason !== "stopped" && isFromClient(world, body, order))
    world.host!.refuseHeld(body.owner, order, reason);
}

/** Puts a swing on the agenda for its next hit frame, or takes it off if it has none. */
export function scheduleSwing(world: World, swing: ActiveSwing): void {
  const at = nextHitTime(swing.state);
  if (at < FOREVER) world.agenda.schedule(swing, Math.max(at, world.now));
  else world.agenda.cancel(swing);
}

/** Deals the hit frame that has fallen due, and schedules the next. */
export function runHitFrame(world: World, swing: ActiveSwing): void {
  const { attack, source, state } = swing;
  const frame = takeHitFrame(state, world.now);
  scheduleSwing(world, swing);
  resolveHitFrame(world, swing, frame);
  // When its target is gone, a beam or an arc goes on in the same direction, but a channel that can only act on a unit
  // is cancelled.
  if (!attack.channel || attack.aim.point || !swing.target || livingTarget(swing.target)) return;
  changeFighter(world, source.body, (moment) => {
    cancelSwing(moment, "target-lost");
    planRetry(moment);
  });
}
