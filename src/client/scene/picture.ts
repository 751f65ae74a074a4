import type { Cause, CombatEvents } from "../../protocol/events.ts";
import type { Point } from "../../shared/geometry.ts";

/** A swing as it is drawn. An animation is in step when it reaches its hit frame as `elapsedMs` reaches `hitMs`. */
export interface SwingView<A extends string = string> {
  /** Negative if it was predicted. */
  readonly id: number;
  readonly attack: A;
  /** The time into the swing, from 0 to `durationMs`. */
  readonly elapsedMs: number;
  /** Its hit frames, in ms into the swing. */
  readonly hitMs: readonly number[];
  readonly durationMs: number;
  /** Radians from the x axis towards the y axis. */
  readonly angle: number;
  /** Absent when it is aimed at a point. */
  readonly target?: string;
  /** For a charge: how full it is, from 0 to 1. Until it is released, `hitMs` and `durationMs` are the latest possible. */
  readonly charge?: number;
  /** Present for a channel. A release drops the hit frames that were still to come. */
  readonly channel?: true;
  /** Present once a charge or a channel has been released. */
  readonly released?: true;
  /** For a beam: its length from the unit's centre along `angle`, as it last struck. 0 before and after its hit frames. */
  readonly beam?: number;
}

export interface StatusView {
  readonly stacks: number;
  /** The combat time at which it was last applied. */
  readonly since: number;
  /** The combat time at which it ends, to compare with `view.time`. `Number.MAX_SAFE_INTEGER` if it lasts until cleared. */
  readonly until: number;
  /** The damage that it can still absorb. */
  readonly shield: number;
  /** The direction that it faces, if it is a guard. */
  readonly angle?: number;
}

/** The cooldown of one attack. One that has never been used has 0 for both. */
export interface CooldownView {
  /** The combat time at which it ends, or the reload that it waits for, to compare with `view.time`. */
  readonly readyAt: number;
  /** Its whole length, for drawing a ring. */
  readonly durationMs: number;
  /** The rounds or charges that are left, if the attack has `ammo`. */
  readonly ammo?: number;
}

/** A unit as it is drawn at `view.time`. The object is updated in place, and replaced on a `reset`. */
export interface UnitView<A extends string = string> extends Point {
  readonly id: string;
  readonly kind: string;
  readonly team: string;
  readonly owner: string;
  readonly radius: number;
  /** 0 if and only if it is shown dead. */
  readonly hp: number;
  /** The damage of the hits that have been seen to land on it, and wait to hear whether its player defended. */
  readonly pendingDamage: number;
  readonly maxHp: number;
  readonly alive: boolean;
  /** Present up to and including the frame in which the swing ends. */
  readonly swing: SwingView<A> | undefined;
  /** By name. */
  readonly statuses: ReadonlyMap<string, StatusView>;
  /** By attack, for every attack that it may use, predictions included. Empty unless this client owns it. */
  readonly cooldowns: ReadonlyMap<A, CooldownView>;
  /** The game's own fields that the `fields` option names, as plain data. The object is replaced when one changes. */
  readonly fields: Readonly<Record<string, unknown>>;
}

/**
 * A projectile as it is drawn at `view.time`, up to and including the frame in which it lands. `x` and `y`
 * are its tip, or its sprite's pivot if the `sprites` option has its attack.
 */
export interface ProjectileView<A extends string = string> extends Point {
  /** Negative if it was predicted. */
  readonly id: number;
  readonly attack: A;
  readonly source: string;
  /** Its heading, in radians from the x axis towards the y axis. */
  readonly angle: number;
  /** If it was redirected: the id of the projectile that it goes on from, whose sprite it can take over. */
  readonly continues?: number;
  /** From 0 at its launch to 1 at a homing target, a lob's ground point or the end of a straight flight. */
  readonly progress: number;
}

/** A zone as it is drawn at `view.time`, up to and including the frame in which it ends. */
export interface ZoneView<A extends string = string> extends Point {
  readonly id: number;
  readonly attack: A;
  /** "" when no unit left it. */
  readonly source: string;
  readonly radius: number;
  /** The combat times at which it began, and at which it ends unless it is removed. */
  readonly since: number;
  readonly until: number;
  /** It acts this long after `since`, and then at this interval. 0 if it has no ticks. */
  readonly everyMs: number;
  /** The id of the unit that it stays on. */
  readonly follows?: string;
  /** Present if its definition has them. */
  readonly blocksProjectiles?: true;
  readonly hidden?: true;
  /** From 0 at `since` to 1 at `until`. */
  readonly progress: number;
}

/** A blow, a cast, a projectile, or a tick of a beam or a zone is seen to land, at (x, y). It fires on time even when its outcome is late. */
export interface ImpactEvent<A extends string = string> extends Cause<A>, Point {
  readonly type: "impact";
  /** The combat time at which it lands. */
  readonly at: number;
  /** Absent for splash or a cast on the ground, and for an arc whose outcome is late. */
  readonly target?: string;
  /** Its attacker has just died, so the blow lands before its hit frame. */
  readonly flushed: boolean;
  /** Present if the hit is known to be pending, so that it may yet end in a `miss`. */
  readonly pending?: true;
}

/** The picture was replaced by the true state, with no events for the difference. Rebuild from `view.units`. */
export interface ResetEvent {
  readonly type: "reset";
  readonly at: number;
}

/** Under fog of war, a unit has come into sight or gone out of it. One that spawns or is removed in sight has neither. */
export interface SightEvent<Type extends "enter" | "leave"> {
  readonly type: Type;
  /** It is no event of the fight, so it has no place in the stream. */
  readonly seq: 0;
  readonly at: number;
  readonly unit: string;
}

/** Every event of a view by its `type`: the server's, and its own. */
export interface ViewEvents<A extends string = string> extends CombatEvents<A> {
  impact: ImpactEvent<A>;
  reset: ResetEvent;
  enter: SightEvent<"enter">;
  leave: SightEvent<"leave">;
}

/** Any event of a view. */
export type ViewEvent<A extends string = string> = ViewEvents<A>[keyof ViewEvents];

/** The options that a live view and a replay share. */
export interface DrawingOptions<A extends string = string> {
  /** With "manual", a hit waits for the game's `view.land(id)`. Default: "timeline". */
  readonly cues?: "timeline" | "manual";
  /** The longest that a hit waits for its cue. Default: 500. */
  readonly maxHoldMs?: number;
  /** The names of the game's own unit fields to put in `unit.fields`. Default: none; in a replay, all that were recorded. */
  readonly fields?: readonly string[];
  /** By attack: the length of its sprite in world units, and the point of it that the renderer positions. */
  readonly sprites?: {
    readonly [Name in A]?: { readonly length: number; readonly anchor: "tip" | "center" | "tail" };
  };
}
