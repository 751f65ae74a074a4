import { ofFrame } from "../arrays.ts";
import { FOREVER } from "../limits.ts";
import { obey } from "./commands.ts";
import { nextHitTime, ownStatusTime, strikesItself, takeHitFrame } from "./hit-frames.ts";
import type { Command, Moment, Surroundings } from "./moment.ts";
import { retryOrder } from "./orders.ts";
import { hasAnyTag, type StatusRules } from "./rules.ts";
import { addStatus, removeStatus } from "./statuses.ts";

/** A command, when the server is expected to get it, and the surroundings in which it was given. */
interface Arrival {
  readonly command: Command;
  readonly at: number;
  readonly around: Surroundings;
}

/**
 * Runs a fighter on from `start`, up to and including `to` and the last arrival, as if no other unit did anything. This
 * is how a view predicts. The server calls the same four functions, from its agenda and as commands come in.
 */
export function replay(
  start: Moment,
  arrivals: readonly Arrival[],
  to: number,
  around: Surroundings,
  statusNamed: (name: string) => StatusRules,
): Moment {
  const { fighter, outputs } = start;
  let moment = start;
  for (let arrived = 0, read = 0; ;) {
    for (; read < outputs.length; read++) {
      const output = outputs[read]!;
      if (output.type !== "hitFrame" || !strikesItself(output.swing, around.id)) continue;
      const { swing, index } = output;
      const { clears, applies, oncePerUnit } = swing.attack;
      if (oncePerUnit && index > 0) continue;
      const since = ownStatusTime(swing, index);
      for (const status of fighter.statuses)
        if (hasAnyTag(status.rule, clears))
          outputs.push({ type: "cleared", status, at: removeStatus(moment, status, since), swing });
      for (const name of ofFrame(applies, index)) addStatus(moment, statusNamed(name), { since, swing });
    }

    const { swing, statuses, retryAt } = fighter;
    const arrival = arrivals[arrived];
    const hitAt = swing ? nextHitTime(swing) : FOREVER;
    const dueAt = statuses.reduce((first, { until }) => Math.min(first, until), Math.min(hitAt, retryAt));
    const now = Math.max(Math.min(dueAt, arrival?.at ?? to), moment.now);
    moment = { fighter, now, outputs };

    // Within one ms, statuses end first. Then hit frames are dealt, waiting orders are tried, and commands are obeyed.
    const ended = statuses.find(({ until }) => until <= now);
    if (ended) removeStatus(moment, ended);
    else if (hitAt <= now) outputs.push(takeHitFrame(swing!, now));
    else if (retryAt <= now) retryOrder(moment, around);
    else if (arrival) obey(moment, arrivals[arrived++]!.command, arrival.around);
    else return moment;
  }
}
