import type { Disc, Point } from "../geometry.ts";
import type { AttackRules } from "./rules.ts";
import type { Aim, CooldownState, Fighter, Status, Swing } from "./state.ts";
import type { SwingTimes } from "./timing.ts";

// What goes into a fighter, and what comes out of it.

/** A fighter at one time. Its functions change `fighter`, add what happened to `outputs`, and touch nothing else. */
export interface Moment {
  readonly fighter: Fighter;
  readonly now: number;
  readonly outputs: Output[];
}

export function momentOf(fighter: Fighter, now: number): Moment {
  return { fighter, now, outputs: [] };
}

interface Dated {
  /** The combat time that the player was drawing. */
  readonly at?: number;
  readonly key?: number;
  /** It comes from the client that owns the unit, and not from the game itself. */
  readonly isFromPlayer: boolean;
}

export interface AttackCommand extends Dated {
  readonly type: "attack";
  readonly attack: string;
  readonly aim: Aim;
  readonly repeat?: boolean;
  readonly interrupt?: boolean;
  readonly ahead?: boolean;
  /** How many input frames its player had sent. A fraction says how much of the last one had been drawn. */
  readonly frame?: number;
  /** How early it may be, and still be held. */
  readonly bufferMs?: number;
}

export interface AimCommand extends Dated {
  readonly type: "aim" | "release";
  readonly aim: Aim;
}

export interface ReloadCommand extends Dated {
  readonly type: "reload";
  readonly attack: string;
}

export interface StopCommand extends Dated {
  readonly type: "stop";
}

export type Command = AttackCommand | AimCommand | ReloadCommand | StopCommand;

/**
 * What a fighter may ask about the world around its unit. The server answers from the real state, and a view from what
 * it has drawn.
 */
export interface Surroundings {
  /** The id and the radius of the fighter's own unit. */
  readonly id: string;
  readonly radius: number;
  /** Undefined if there is no such attack, or if the unit may not use it. */
  attack(name: string, isFromPlayer: boolean): AttackRules | undefined;
  /** All that the unit may use, with their follow-ups. */
  attacks(): readonly AttackRules[];
  /** The attack with the numbers that the game's `stats` hook gives its next swing. */
  withStats(attack: AttackRules): AttackRules;
  /**
   * The final check before a swing starts. Returns a reason to refuse, such as one from the game's `canAttack` hook.
   */
  veto(attack: AttackRules, aim: Aim): string | undefined;
  /** Where the unit strikes from at `time`, for a player who sees it `aheadMs` further on. */
  origin(time: number, aheadMs: number): Point;
  isBlocked(from: Point, to: Point, time: number): boolean;

  /**
   * Whether an aim's `target` is still in the life that was aimed at. The methods below are called only for such a
   * target.
   */
  isAlive(aim: Aim): boolean;
  canStrike(attack: AttackRules, aim: Aim): boolean;
  targetAt(aim: Aim, time: number): Required<Disc>;
  /** The first time from `time` on at which the target stood where it now does, and its player could see it. Infinity if it is hidden. */
  visibleFrom(aim: Aim, time: number): number;
  /** Whether fog has hidden the target at any moment since `time`. */
  wasHiddenSince(aim: Aim, time: number): boolean;
}

export interface Started {
  readonly type: "started";
  readonly swing: Swing;
  /** Its times at the start. A release in the same moment changes those of `swing`. */
  readonly times: SwingTimes;
  /** When the swing would have started if all of its player's lag had been compensated. */
  readonly wantedAt: number;
  /** How much of the backdating that its order asked for was not granted. */
  readonly lateMs: number;
}

export interface HitFrameDue {
  readonly type: "hitFrame";
  readonly swing: Swing;
  readonly index: number;
  /** When it should be seen. */
  readonly at: number;
  /** It strikes the units as they stood at this time. */
  readonly judgedAt: number;
  readonly aim: Aim;
  readonly angle: number;
}

/** Something that has happened to a fighter. A `key` is that of the command which caused it. */
export type Output =
  | Started
  | HitFrameDue
  | Readonly<
      // With no `swing`, only the unit and its guards have turned.
      | {
          type: "turned";
          swing: Swing | undefined;
          aim: Aim;
          angle: number;
          at: number;
          key: number | undefined;
        }
      | { type: "released"; swing: Swing; at: number; key: number | undefined }
      // The hit frames after `at` will not be dealt.
      | { type: "cancelled"; swing: Swing; reason: string; at: number }
      | { type: "reloading"; attack: AttackRules; at: number; key: number | undefined }
      | { type: "cooldown"; attack: string; state: CooldownState; at: number; swing?: Swing; key?: number }
      | { type: "dash"; swing: Swing; distance: number; durationMs: number }
      // Its dashes end where they are, except that of `spared`.
      | { type: "halted"; spared: Swing | undefined }
      | { type: "status"; status: Status; swing: Swing | undefined }
      | { type: "cleared"; status: Status; at: number; swing: Swing }
      | { type: "refused"; reason: string; key: number | undefined; wasHeld: boolean }
    >;

export type OutputOf<Type extends Output["type"]> = Extract<Output, { readonly type: Type }>;
