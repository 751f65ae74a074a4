import type { Cause, CombatEvents } from "../protocol/events.ts";
import type { Point } from "../shared/geometry.ts";

/** A swing as it is drawn. An animation is in step when it reaches its hit frame as `elapsedMs` reaches `hitMs`. */
export interface SwingView {
  /** Negative if it was predicted. */
  readonly id: number;
  readonly attack: string;
  /** The time into the swing, from 0 to `durationMs`. */
  readonly elapsedMs: number;
  /** Its hit frames, in ms into the swing. */
  readonly hitMs: readonly number[];
  readonly durationMs: number;
  /** Radians from the x axis towards the y axis. */
  readonly angle: number;
  /** Absent when it is aimed at a point. */
  readonly target?: string;
}

export interface StatusView {
  readonly stacks: number;
  /** The combat time at which it ends, to compare with `view.time`. */
  readonly until: number;
  /** The damage that it can still absorb. */
  readonly shield: number;
}

/** The cooldown of one attack. One that has never been used has 0 for both. */
export interface CooldownView {
  /** The combat time at which it ends, to compare with `view.time`. */
  readonly readyAt: number;
  /** Its whole length, for drawing a ring. */
  readonly durationMs: number;
}

/** A unit as it is drawn at `view.time`. The object is updated in place, and replaced on a `reset`. */
export interface UnitView extends Point {
  readonly id: string;
  readonly kind: string;
  readonly team: string;
  readonly owner: string;
  readonly radius: number;
  /** 0 if and only if it is shown dead. */
  readonly hp: number;
  readonly maxHp: number;
  readonly alive: boolean;
  /** Present up to and including the frame in which the swing ends. */
  readonly swing: SwingView | undefined;
  /** By name. */
  readonly statuses: ReadonlyMap<string, StatusView>;
  /** By attack, for every attack that it may use, predictions included. Empty unless this client owns it. */
  readonly cooldowns: ReadonlyMap<string, CooldownView>;
}

/**
 * A projectile as it is drawn at `view.time`, up to and including the frame in which it lands. `x` and `y`
 * are its tip, or its sprite's pivot if the `sprites` option has its attack.
 */
export interface ProjectileView extends Point {
  /** Negative if it was predicted. */
  readonly id: number;
  readonly attack: string;
  readonly source: string;
  /** Its heading, in radians from the x axis towards the y axis. */
  readonly angle: number;
  /** From 0 at its launch to 1 at a homing target, a lob's ground point or the end of a straight flight. */
  readonly progress: number;
}

/** A blow or a projectile is seen to land, at (x, y). It fires on time even when its outcome is late. */
export interface ImpactEvent extends Cause, Point {
  readonly type: "impact";
  /** The combat time at which it lands. */
  readonly at: number;
  /** Absent for splash on the ground, and for an arc whose outcome is late. */
  readonly target?: string;
  /** Its attacker has just died, so the blow lands before its hit frame. */
  readonly flushed: boolean;
}

/** The picture was replaced by the true state, with no events for the difference. Rebuild from `view.units`. */
export interface ResetEvent {
  readonly type: "reset";
  readonly at: number;
}

/** Every event of a view by its `type`: the server's, and its own two. */
export interface ViewEvents extends CombatEvents {
  impact: ImpactEvent;
  reset: ResetEvent;
}

/** Any event of a view. */
export type ViewEvent = ViewEvents[keyof ViewEvents];

/** The options that a live view and a replay share. */
export interface DrawingOptions {
  /** With "manual", a hit waits for the game's `view.land(id)`. Default: "timeline". */
  readonly cues?: "timeline" | "manual";
  /** The longest that a hit waits for its cue. Default: 500. */
  readonly maxHoldMs?: number;
  /** By attack: the length of its sprite in world units, and the point of it that the renderer positions. */
  readonly sprites?: Readonly<
    Record<string, { readonly length: number; readonly anchor: "tip" | "center" | "tail" }>
  >;
}
