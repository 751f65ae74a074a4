import type { Cause, CombatEvents } from "../../protocol/events.ts";
import type { Point } from "../../shared/geometry.ts";

/** A swing as it is drawn. An animation is in step when it reaches its hit frame as `elapsedMs` reaches `hitMs`. */
export interface SwingView<A extends string = string> {
  /** Negative if the swing was predicted. */
  readonly id: number;
  readonly attack: A;
  /** The time into the swing, from 0 to `durationMs`. */
  readonly elapsedMs: number;
  /** The times of the hit frames, in ms into the swing. */
  readonly hitMs: readonly number[];
  readonly durationMs: number;
  /** Radians from the x axis towards the y axis. */
  readonly angle: number;
  /** The id of the unit that the swing is aimed at. Absent when it is aimed at a point. */
  readonly target?: string;
  /**
   * For a charge: how full it is, from 0 to 1. Until the charge is released, `hitMs` and `durationMs` have their latest
   * possible values.
   */
  readonly charge?: number;
  /** Present for a channel. A release drops the hit frames that were still to come. */
  readonly channel?: true;
  /** Present once a charge or a channel has been released. */
  readonly released?: true;
  /**
   * For a beam: its length at the latest hit frame, from the unit's centre along `angle`. It is 0 before the first hit
   * frame and after the last.
   */
  readonly beam?: number;
}

export interface StatusView {
  readonly stacks: number;
  /** The combat time at which the status was last applied. */
  readonly since: number;
  /**
   * The combat time at which the status ends, to compare with `view.time`. `Number.MAX_SAFE_INTEGER` if it lasts until
   * cleared.
   */
  readonly until: number;
  /** The damage that the status can still absorb. */
  readonly shield: number;
  /** For a guard: the direction that it faces, in radians. */
  readonly angle?: number;
}

/** The cooldown of one attack. For an attack that has never been used, `readyAt` and `durationMs` are 0. */
export interface CooldownView {
  /**
   * The combat time at which the cooldown ends, or the reload that the attack is waiting for. Compare it with
   * `view.time`.
   */
  readonly readyAt: number;
  /** The whole length of the cooldown, in ms, for drawing a ring. */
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
  /** The HP to draw. It is 0 if and only if the unit is shown dead. */
  readonly hp: number;
  /**
   * The total damage of the pending hits on this unit: those that have been seen to land, while the server waits to
   * hear whether the unit's player defended.
   */
  readonly pendingDamage: number;
  readonly maxHp: number;
  readonly alive: boolean;
  /** The swing to draw. It is present up to and including the frame in which the swing ends. */
  readonly swing: SwingView<A> | undefined;
  /** The unit's statuses, by name. */
  readonly statuses: ReadonlyMap<string, StatusView>;
  /**
   * The cooldown of every attack that the unit may use, predictions included. Empty unless this client owns the unit.
   */
  readonly cooldowns: ReadonlyMap<A, CooldownView>;
  /** The game's own fields that the `fields` option names, as plain data. The object is replaced when one changes. */
  readonly fields: Readonly<Record<string, unknown>>;
}

/**
 * A projectile as it is drawn at `view.time`, up to and including the frame in which it lands. `x` and `y`
 * are its tip, or its sprite's pivot if the `sprites` option has its attack.
 */
export interface ProjectileView<A extends string = string> extends Point {
  /** Negative if the projectile was predicted. */
  readonly id: number;
  readonly attack: A;
  readonly source: string;
  /** The projectile's heading, in radians from the x axis towards the y axis. */
  readonly angle: number;
  /** For a redirected projectile: the id of the projectile that it continues, whose sprite it can take over. */
  readonly continues?: number;
  /**
   * How far the projectile has flown: 0 at the launch, and 1 at a homing target, a lob's ground point or the end of a
   * straight flight.
   */
  readonly progress: number;
}

/** A zone as it is drawn at `view.time`, up to and including the frame in which it ends. */
export interface ZoneView<A extends string = string> extends Point {
  readonly id: number;
  readonly attack: A;
  /** The id of the unit that made the zone, or "" if no unit did. */
  readonly source: string;
  readonly radius: number;
  /** The combat time at which the zone began. It ends at `until`, unless it is removed sooner. */
  readonly since: number;
  readonly until: number;
  /**
   * The interval between the zone's ticks, in ms. The first comes this long after `since`. 0 if the zone has no ticks.
   */
  readonly everyMs: number;
  /** For an aura: the id of the unit that the zone follows. */
  readonly follows?: string;
  /** This and `hidden` are present if the zone's definition has them. */
  readonly blocksProjectiles?: true;
  readonly hidden?: true;
  /** From 0 at `since` to 1 at `until`. */
  readonly progress: number;
}

/**
 * A blow, a cast, a projectile, or a tick of a beam or a zone is seen to land at (x, y). The event fires on time even
 * when the server's outcome is late.
 */
export interface ImpactEvent<A extends string = string> extends Cause<A>, Point {
  readonly type: "impact";
  /** The combat time of the impact. */
  readonly at: number;
  /**
   * The id of the unit that is struck. Absent for splash, for a cast on the ground, and for an arc whose outcome is
   * late.
   */
  readonly target?: string;
  /** True if the blow lands before its hit frame, because the attacker has just died. */
  readonly flushed: boolean;
  /** Present if the hit is known to be pending, so that it may yet end in a `miss`. */
  readonly pending?: true;
}

/**
 * The picture was replaced by the true state, with no events for the difference. Rebuild your sprites from
 * `view.units`.
 */
export interface ResetEvent {
  readonly type: "reset";
  readonly at: number;
}

/**
 * Under fog of war, a unit has come into sight or gone out of it. A unit that spawns or is removed in sight raises
 * neither event.
 */
export interface SightEvent<Type extends "enter" | "leave"> {
  readonly type: Type;
  /** Always 0, because this is not an event of the server's stream. */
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
  /** When hits are shown. With "manual", each hit waits until the game calls `view.land(id)`. Default: "timeline". */
  readonly cues?: "timeline" | "manual";
  /** With manual cues: the longest that a hit waits for its cue, in ms. Default: 500. */
  readonly maxHoldMs?: number;
  /** The names of the game's own unit fields to put in `unit.fields`. Default: none; in a replay, all that were recorded. */
  readonly fields?: readonly string[];
  /**
   * By attack: the length of the projectile's sprite in world units, and which point of the sprite the renderer
   * positions.
   */
  readonly sprites?: {
    readonly [Name in A]?: { readonly length: number; readonly anchor: "tip" | "center" | "tail" };
  };
}
