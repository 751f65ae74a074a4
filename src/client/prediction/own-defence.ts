// The defender's side of a pending hit: predicting that it is stopped, and telling the server when its blow has been drawn.
import { DRAWN } from "../../protocol/messages.ts";
import type { PendingNotice } from "../../protocol/notices.ts";
import { protectsAgainst, type Reach } from "../../shared/defence.ts";
import type { Point } from "../../shared/geometry.ts";
import { MAX_BACKDATE_MS } from "../../shared/limits.ts";
import { isInArc } from "../../shared/reach.ts";
import type { Link } from "./commands.ts";
import { outputsOf } from "./forecast.ts";
import type { OwnFighter } from "./own-fighter.ts";
import type { Subject } from "./surroundings.ts";

/** Whether the statuses that a unit has, or is predicted to give itself, stop all of a hit that lands at `time`. */
export function stopsHit(
  { own, unit, rules }: Subject,
  reach: Reach,
  time: number,
  from: Point | undefined,
): boolean {
  const usual = own.forecast?.[0];
  const sent = own.sent!;
  const predicted = usual
    ? outputsOf(usual, "status").map(({ status }) => ({ ...status, name: status.rule.name }))
    : [];
  const { facing } = usual?.fighter ?? sent;
  // A channel raises its guard once, and its later hit frames only renew that.
  const swing = usual?.fighter.swing;
  const isChannel = (swing?.attack ?? rules.attacks.get(sent.swing?.attack ?? ""))?.channel !== undefined;
  const raisedAt = isChannel ? (swing ?? sent.swing)!.hitAt[0] : undefined;

  return [...sent.statuses, ...predicted].some(({ name, since, until }) => {
    const rule = rules.statuses.get(name)!;
    const start = Math.min(raisedAt ?? since, since);
    if (time < start || time >= until || !protectsAgainst(rule, reach)) return false;
    if (protectsAgainst({ ...rule, guard: undefined }, reach)) return true;
    const { arcDegrees, parryMs, reduction } = rule.guard!;
    const isFaced = from ? isInArc(unit.path.positionAt(time), facing, arcDegrees, from) : arcDegrees === 360;
    return isFaced && (reduction === 1 || time < start + parryMs);
  });
}

/** Tells the server that a blow has been drawn, so that its hit need wait no longer for a defence. */
export class DrawnReports {
  readonly #link: () => Link;
  /** By unit, the combat times that the server is waiting to hear have been drawn. */
  readonly #due = new Map<OwnFighter, number[]>();

  constructor(link: () => Link) {
    this.#link = link;
  }

  /** Old times are dropped: they pile up in a hidden tab, and the server has stopped waiting for them. */
  add(own: OwnFighter, { drawnBy }: PendingNotice): void {
    this.#due.set(own, [
      ...(this.#due.get(own) ?? []).filter((time) => time > drawnBy - MAX_BACKDATE_MS),
      drawnBy,
    ]);
  }

  /** Call it once a frame, after the orders that the view has held back have left. */
  send(time: number): void {
    for (const [own, times] of this.#due) {
      // A command in the game's own input takes another route, and the report must not overtake it.
      const inInput = own.unanswered.find(({ isInGameInput }) => isInGameInput);
      const at = Math.min(Math.floor(time), inInput?.command.at ?? Infinity);
      const later = times.filter((drawnBy) => drawnBy > at);
      if (later.length === times.length) continue;
      if (later.length > 0) this.#due.set(own, later);
      else this.#due.delete(own);
      void this.#link().send({ type: DRAWN, payload: { unit: own.id, at } });
    }
  }
}
