import { FOREVER } from "../limits.ts";
import type { HitFrameDue } from "./moment.ts";
import type { Swing } from "./state.ts";
import { chargeAt } from "./timing.ts";

/**
 * For this long after a turn arrives, hits are judged at the time of that turn. After that, the player is assumed to be
 * holding still.
 */
const TURN_LASTS_MS = 200;

/** Whether a hit frame has been dealt by `time`, or is certain to be. */
export function hasHitBy({ isCommitted, hitAt }: Swing, time: number): boolean {
  return isCommitted || (hitAt[0] ?? Infinity) <= time;
}

export function hasHitsAfter({ nextHit, endHit, hitAt }: Swing, time: number): boolean {
  return nextHit < endHit && hitAt[endHit - 1]! > time;
}

/** The time of the latest hit frame that has been dealt, or else the swing's start. */
export function dealtUntil({ hitAt, nextHit, startAt }: Swing): number {
  return hitAt[nextHit - 1] ?? startAt;
}

/**
 * The earliest time to which a command can be backdated, because a command cannot undo a hit that has been dealt. The
 * later hit frames of a held shield do not count, since they only keep the shield up.
 */
export function earliestCommandDate(swing: Swing, time = dealtUntil(swing)): number {
  const { isDefence, channel, targets } = swing.attack;
  return isDefence && channel && targets === "self" ? Math.min(time, swing.hitAt[0] ?? time) : time;
}

/** When the swing's next hit frame is due, which is in the past if it was backdated. `FOREVER` if it has none left. */
export function nextHitTime({ hitAt, nextHit, endHit }: Swing): number {
  return nextHit < endHit ? hitAt[nextHit]! : FOREVER;
}

/** Takes the hit frame that is due off the schedule. The swing need not be its unit's any more: it may outlast its attacker. */
export function takeHitFrame(swing: Swing, now: number): HitFrameDue {
  const index = swing.nextHit++;
  swing.dealtAt = now;
  return hitFrameOf(swing, index, timeToJudge(swing, swing.hitAt[index]!));
}

export function hitFrameOf(
  swing: Swing,
  index: number,
  judgedAt: number,
  at = swing.hitAt[index]!,
): HitFrameDue {
  return { type: "hitFrame", swing, index, at, judgedAt, aim: swing.aim, angle: swing.angle };
}

/** How full a swing's charge is when it strikes. */
export function chargeAtHit({ charge, hitAt }: Swing): number {
  return charge ? chargeAt(charge, hitAt[0]!) : 0;
}

/** Lag compensation for a beam or a burst that its player is turning: it strikes the units that the player was aiming at. */
function timeToJudge({ turned, aim, hitAt, attack }: Swing, at: number): number {
  if (!turned || aim.target !== undefined || at > turned.arrivedAt + TURN_LASTS_MS) return at;
  return Math.min(Math.max(turned.at, at - attack.maxBackdateMs, hitAt[0]!), at);
}

/** When the statuses that a hit frame gives its own unit begin. For a backdated swing, that is in the past. */
export function ownStatusTime({ attack, startAt, hitAt }: Swing, index: number): number {
  return attack.policy === "immediate" ? startAt : hitAt[index]!;
}

/** Whether the hit frames of a swing act on its own unit, whose id is `self`. */
export function strikesItself({ attack, aim }: Swing, self: string): boolean {
  const { kind, targets, arcDegrees } = attack;
  const strikesSelf =
    targets === "self" || (arcDegrees === undefined ? aim.target === self : targets !== "enemies");
  return kind !== "ranged" && strikesSelf;
}
