import type { Point } from "../geometry.ts";
import { FOREVER } from "../limits.ts";
import type { Magazine } from "./ammo.ts";
import type { AttackRules, StatusRules } from "./rules.ts";
import type { ChargeTimes } from "./timing.ts";

// The data that the fighter's functions work on. All times are combat times, in whole ms.

/** What one unit is doing, and all that bears on what it may do next. */
export interface Fighter {
  isAlive: boolean;
  /** When it last spawned, revived or teleported. */
  placedAt: number;
  /** When its latest stun ended. */
  freeSince: number;
  /** The date of the latest command that it obeyed, of those that had an `at`. */
  commandAt: number;
  /** The direction of its latest aim, which its guards face. */
  facing: number;
  /** How far a turn may be backdated when no swing is under way. The unit's latest guard sets it. */
  guardBackdateMs: number;
  /** Its latest swing, which may be over. Undefined if that was cut short. */
  swing: Swing | undefined;
  busyUntil: number;
  /** By attack, for those that it has used. */
  cooldowns: Map<string, CooldownState> | undefined;

  /**
   * By group, when the latest shared cooldown ends. It applies to the attacks that the unit has gained since that
   * cooldown began.
   */
  sharedReadyAt: readonly (readonly [group: string, readyAt: number])[];
  /** The follow-ups that its swings have opened. The list and its entries are replaced, never changed. */
  followUps: readonly FollowUp[];

  /** An order that came a little early. */
  held: Order | undefined;
  repeat: Order | undefined;
  /** When the held order, or else the repeat, is next tried. `FOREVER` if there is nothing to try. */
  retryAt: number;

  /** Its own speeds, before statuses. */
  attackSpeed: number;
  baseMoveSpeed: number;
  /** Oldest first. The list and its entries are replaced, never changed. */
  statuses: readonly Status[];
  /** Null unless a client drives the unit with input frames. */
  driving: Driving | null;
  /** How far its input frames have got. Only the server knows. */
  frames: FrameCounts;

  // The rest is worked out from its statuses whenever they change.
  stunnedUntil: number;
  /**
   * The time until which the unit cannot move. A time in the past is kept, so that no dash is backdated into a root.
   */
  rootedUntil: number;
  /** For each tag that a status has blocked, the time until which attacks with that tag cannot start. */
  blockedUntil: readonly (readonly [tag: string, until: number])[];
  /** What its statuses multiply `attackSpeed` and `baseMoveSpeed` by. */
  haste: number;
  moveFactor: number;
}

/**
 * What a driven unit does to its own movement. That is kept by input frame and not by time, so that it acts on the same
 * frames on the server and in the view. Frames are numbered from 0. Never changed, only replaced.
 */
export interface Driving {
  /** The length of a frame in real ms, and in combat ms. They differ in slow motion. */
  readonly stepMs: number;
  readonly frameMs: number;
  /** Combat time stands still, so the server drops the frames that come. */
  readonly isPaused: boolean;
  /**
   * The server's number for a frame, minus the client's number for it. They differ once the server has filled in frames
   * or dropped some.
   */
  readonly skew: number;
  readonly effects: readonly FrameEffect[];
}

/** A dash or a change of speed, on the frames from `from` up to, but not including, `to`. */
export interface FrameEffect {
  readonly from: number;
  readonly to: number;
  /** How far it moves the unit in each frame. */
  readonly dash?: Point;
  /** A status, and what it multiplies the unit's speed by. */
  readonly status?: string;
  readonly moveSpeed?: number;
}

export interface FrameCounts {
  readonly stepped: number;
  /** The stepped frames, plus those that wait for the next step. */
  readonly received: number;
}

/** For a view, which sets no bounds on the frame at which a swing starts. */
export const UNKNOWN_FRAMES: FrameCounts = { stepped: -Infinity, received: Infinity };

/** A unit, a point, a direction, or nothing. At most one of the three is present. */
export interface Aim {
  readonly target?: string;
  readonly point?: Point;
  readonly angle?: number;
  /** On the server, which life of the target was aimed at. */
  readonly life?: number;
  /** The game has allowed it to follow a `target` that the unit's owner cannot see. */
  readonly ignoresFog?: boolean;
}

/** One use of an attack. */
export interface Swing {
  /** The server's id for it. It is 0 until the server has announced the swing. */
  id: number;
  /** The `key` of the order that started it. */
  readonly key: number | undefined;
  /** The attack as it was defined at the start, with the numbers that `stats` gave it. */
  readonly attack: AttackRules;
  /** How far ahead of everything else its player sees the attacker. */
  readonly aheadMs: number;
  /** The input frame at which it starts, if its order had a place among them. */
  frame: number | undefined;
  aim: Aim;
  angle: number;
  /** If its latest turn had an `at`: the date of that turn, and when it arrived. */
  turned: { readonly at: number; readonly arrivedAt: number } | undefined;

  readonly startAt: number;
  hitAt: readonly number[];
  /** When its recovery begins, and when that ends. */
  recoversAt: number;
  endAt: number;
  readonly charge: ChargeTimes | undefined;
  isReleased: boolean;

  /** The hit frames from `nextHit` up to, but not including, `endHit` are still to be dealt on schedule. */
  nextHit: number;
  endHit: number;
  /** When the hit frame before `nextHit` was dealt. In a backdated swing, that may be after the frame's own time. */
  dealtAt: number;
  /** Its hit frames land whatever becomes of the attacker. */
  isCommitted: boolean;
}

/** An open combo: until the time `until`, an order for `ordered` starts `attack` instead. */
interface FollowUp {
  readonly ordered: string;
  /** The attack whose swing opened it, and the one that comes next. */
  readonly after: string;
  readonly attack: string;
  /** When the cooldowns of `ordered`, `after` and `attack` are all over. */
  readonly readyAt: number;
  readonly until: number;
}

/** An order to attack that has passed its first checks. It may have to wait for its unit. */
export interface Order {
  /** The name that was given. */
  readonly ordered: string;
  /** That attack, or its follow-up. It may change while the order waits. */
  attack: AttackRules;
  aim: Aim;
  aimedAt: number;
  /** It may cancel a windup. A repeat does so only for its first swing. */
  interrupt: boolean;
  /** Its charge or channel was released while it was held. */
  isReleased: boolean;
  /** The client's number for it, until the client has been told what became of it. */
  key: number | undefined;
  /** The time at which its player gave it. Undefined if none was given, and after a repeat's first try. */
  at: number | undefined;
  readonly arrivedAt: number;
  readonly aheadMs: number;
  /** The first input frame that followed it, if its player drives the unit. */
  readonly frame: number | undefined;
  /** It is dropped if the unit will not be ready by then. */
  readonly until: number;
}

/** What is kept for one attack of one unit. Never changed, only replaced. */
export interface CooldownState {
  /** When the cooldown itself ends, and its whole length. */
  readonly readyAt: number;
  readonly durationMs: number;
  readonly magazine?: Magazine;
}

export interface Status {
  readonly rule: StatusRules;
  readonly stacks: number;
  /** When it was last applied, and when it ends. */
  readonly since: number;
  readonly until: number;
  /** Its `moveSpeed` acts through a `FrameEffect`, and not from `since` to `until`. */
  readonly isByFrames?: boolean;
}

const NONE: readonly never[] = [];

export function newFighter(): Fighter {
  return {
    isAlive: true,
    placedAt: 0,
    freeSince: 0,
    commandAt: 0,
    facing: 0,
    guardBackdateMs: 0,
    swing: undefined,
    busyUntil: 0,
    cooldowns: undefined,
    sharedReadyAt: NONE,
    followUps: NONE,
    held: undefined,
    repeat: undefined,
    retryAt: FOREVER,
    attackSpeed: 1,
    baseMoveSpeed: 1,
    statuses: NONE,
    driving: null,
    frames: UNKNOWN_FRAMES,
    stunnedUntil: 0,
    rootedUntil: 0,
    blockedUntil: NONE,
    haste: 1,
    moveFactor: 1,
  };
}
