// Places a driven unit's own dashes and changes of speed on its input frames.
import { lastWhere } from "../arrays.ts";
import { along, clamp, ORIGIN, type Point } from "../geometry.ts";
import { MAX_SIZE } from "../limits.ts";
import type { AttackCommand } from "./moment.ts";
import type { Fighter, FrameEffect, Order, Status, Swing } from "./state.ts";

/** An effect that is over is kept for this long, because a view replays frames that the server has already stepped. */
const KEEP_MS = 1000;

/** What a unit's dashes, statuses and base speed come to in one frame. */
export interface FrameForces {
  readonly moveSpeed: number;
  readonly push: Point;
}

/** `time` is the combat time at which the server steps the frame. It decides the statuses that others have applied. */
export function forcesOn(
  { baseMoveSpeed, statuses }: Pick<Fighter, "baseMoveSpeed" | "statuses">,
  effects: readonly FrameEffect[],
  frame: number,
  time: number,
): FrameForces {
  let moveSpeed = baseMoveSpeed;
  let push = ORIGIN;
  for (const status of statuses)
    if (!status.isByFrames && status.until > time) moveSpeed *= speedFactorOf(status);
  for (const { from, to, dash, moveSpeed: factor = 1 } of effects) {
    if (frame < from || frame >= to) continue;
    moveSpeed *= factor;
    if (dash) push = { x: push.x + dash.x, y: push.y + dash.y };
  }
  return { moveSpeed, push };
}

export function speedFactorOf({ rule, stacks }: Status): number {
  return Math.min(rule.moveSpeed ** stacks, MAX_SIZE);
}

export function frameOfOrder({ driving }: Fighter, { frame }: AttackCommand): number | undefined {
  return driving && frame !== undefined ? Math.floor(frame) + driving.skew : undefined;
}

/**
 * The input frame on which a swing starts: its order's frame, plus the time that the order had to wait. The player
 * makes that frame on seeing the swing start, so it is never further beyond the received frames than the player's
 * compensated lag.
 */
export function frameOfSwing(
  { driving, frames }: Fighter,
  order: Order,
  startAt: number,
): number | undefined {
  const { frame, arrivedAt, aheadMs } = order;
  if (!driving || frame === undefined) return undefined;
  const waited = Math.round((startAt - (arrivedAt - aheadMs)) / driving.frameMs);
  return clamp(frame + waited, frames.stepped, frames.received + Math.ceil(aheadMs / driving.frameMs));
}

/** The frame on which a time within a swing falls. Undefined if the swing has no place among the frames. */
function frameAt({ driving }: Fighter, swing: Swing | undefined, time: number): number | undefined {
  if (!driving || swing?.frame === undefined) return undefined;
  return swing.frame + Math.round((time - swing.startAt) / driving.frameMs);
}

export function addDash(fighter: Fighter, swing: Swing, distance: number, durationMs: number): void {
  const end = frameAt(fighter, swing, swing.startAt + durationMs);
  if (end === undefined) return;
  const from = swing.frame!;
  const to = Math.max(end, from + 1);
  addEffect(fighter, { from, to, dash: along(ORIGIN, swing.angle, distance / (to - from)) });
}

/**
 * Call it for each status that is applied. `old` is the one that it renews, and `swing` the unit's own swing, if that gives it.
 * Returns whether the status's speed now acts by frames.
 */
export function addSpeedChange(
  fighter: Fighter,
  status: Status,
  old: Status | undefined,
  swing: Swing | undefined,
): boolean {
  const { rule, since, until } = status;
  const start = frameAt(fighter, swing, since);
  if (start === undefined || rule.moveSpeed === 1 || (old && !old.isByFrames)) {
    if (old) endSpeedChange(fighter, old);
    return false;
  }
  // If the server has already stepped past the start, the effect starts now and still lasts its whole length.
  const from = Math.max(start, fighter.frames.stepped);
  const to = from + frameAt(fighter, swing, until)! - start;
  const moveSpeed = speedFactorOf(status);
  const last = lastWhere(fighter.driving!.effects, (effect) => effect.status === rule.name);
  const joinedFrom = last?.moveSpeed === moveSpeed && last.to >= from ? Math.min(last.from, from) : from;
  endEffects(fighter, joinedFrom, (effect) => effect.status === rule.name);
  addEffect(fighter, { from: joinedFrom, to, status: rule.name, moveSpeed });
  return true;
}

/** For a status that ends early. */
export function endSpeedChange(fighter: Fighter, { rule, isByFrames }: Status): void {
  if (isByFrames) endEffects(fighter, fighter.frames.stepped, ({ status }) => status === rule.name);
}

/**
 * Ends the unit's dashes now. If the unit's own `swing` is the cause, they end on the frame of `time`, and that swing's
 * own dash goes on.
 */
export function endFrameDashes(fighter: Fighter, swing?: Swing, time = 0): void {
  const frame = Math.max(frameAt(fighter, swing, time) ?? -Infinity, fighter.frames.stepped);
  endEffects(fighter, frame, ({ dash, from }) => dash !== undefined && from !== swing?.frame);
}

function addEffect(fighter: Fighter, effect: FrameEffect): void {
  const driving = fighter.driving!;
  const keptFrom = fighter.frames.stepped - KEEP_MS / driving.stepMs;
  fighter.driving = { ...driving, effects: [...driving.effects.filter(({ to }) => to > keptFrom), effect] };
}

function endEffects(fighter: Fighter, frame: number, isEnded: (effect: FrameEffect) => boolean): void {
  const { driving } = fighter;
  if (!driving) return;
  const effects = driving.effects
    .map((effect) => (effect.to > frame && isEnded(effect) ? { ...effect, to: frame } : effect))
    .filter(({ from, to }) => from < to);
  fighter.driving = { ...driving, effects };
}
