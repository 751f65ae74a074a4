import type { MotionName } from "./motions.ts";

/** The launch data of a projectile. A `launch` event and an entry of `state.projectiles` both have it. */
export interface Flight {
  /** The projectile's id. */
  readonly id: number;
  readonly source: string;
  readonly attack: string;
  readonly motion: MotionName;
  /** The combat time of the launch, in ms. */
  readonly at: number;
  /** Only on the `launch` event of a backdated shot, whose `at` is later: the combat time of the launch. */
  readonly startAt?: number;
  /** The launch point. */
  readonly x: number;
  readonly y: number;
  /** Radians from the x axis towards the y axis. */
  readonly angle: number;
  /** World units a second. 0 for an instant projectile. */
  readonly speed: number;
  /** The furthest that it can fly: to a wall, the end of its range or lifetime, or a lob's ground point. */
  readonly distance: number;
  /** The unit that a homing projectile follows. */
  readonly target?: string;
  /** Absent when 0. */
  readonly radius?: number;
  /** Absent when 0. */
  readonly pierce?: number;
  /** How far the launch point is from its shooter's centre. Absent when 0. Only its `launch` has it. */
  readonly offset?: number;
  /** For a jump of a chain: 1 for the first. It starts at the unit last struck, and can strike only `target`. */
  readonly jump?: number;
  /** For a projectile that was redirected: the id of the one that it goes on from. */
  readonly continues?: number;
  /** Whom it can hit. Absent for enemies. */
  readonly targets?: "allies" | "all";
  /** The session id of the client that must confirm its hits. Absent when the server flies it. */
  readonly claimant?: string;
  /** With `claimant`: the team that it was fired for, if any. Only its `launch` has it. */
  readonly team?: string;
}
