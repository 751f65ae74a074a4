import type { SentFighter } from "../../protocol/sent-fighter.ts";
import type { Command } from "../../shared/fighter/moment.ts";
import { isTooEarly } from "../../shared/fighter/readiness.ts";
import type { Point } from "../../shared/geometry.ts";
import type { Forecast } from "./forecast.ts";
import type { LeadRange } from "./lead.ts";
import { OwnCooldowns } from "./own-cooldowns.ts";
import type { Prediction } from "./prediction.ts";

/** Refusals are one streak if they are no further apart than this, on the local clock. */
const STREAK_GAP_MS = 500;

/** A command that the server has yet to answer. */
export interface SentCommand {
  readonly command: Command & { readonly key: number };
  /** Whether the game sends the command in its own input. Only commands that take the same route arrive in order. */
  readonly isInGameInput: boolean;
  /** The combat time that was being drawn when the command was sent, and the lead that was expected then. */
  readonly sentAt: number;
  readonly lead: LeadRange;
  /** Where the player saw the unit, if that was not on the unit's path. */
  readonly origin: Point | undefined;
  /** When to stop waiting for the answer, on the local clock. */
  deadline: number;
}

/** All that a view keeps about one unit of its client's. It outlasts a reset. */
export class OwnFighter {
  readonly id: string;
  /** The fighter as the server last sent it. Undefined until it has. */
  sent: SentFighter | undefined;
  cooldowns = new OwnCooldowns();
  /** The commands that the server has yet to answer, oldest first. */
  unanswered: readonly SentCommand[] = [];
  /** The swings that have been drawn ahead of the server, until the server has told all about them. */
  readonly predictions = new Set<Prediction>();
  /** This frame's forecast. Undefined while there is nothing to predict. */
  forecast: Forecast | undefined;
  /** Describes the latest aim that was sent, so that the same one is not sent again. */
  lastAim: string | undefined;
  /**
   * The latest streak of refusals of one attack for one reason. `falseStarts` counts those whose swing had been drawn.
   */
  #streak:
    { readonly attack: string; readonly reason: string; falseStarts: number; clock: number } | undefined;

  constructor(id: string) {
    this.id = id;
  }

  add(sent: SentCommand): void {
    this.unanswered = [...this.unanswered, sent];
  }

  withKey(key: number | undefined): SentCommand | undefined {
    return this.unanswered.find(({ command }) => command.key === key);
  }

  /**
   * The server has received this command. Any earlier commands on the same route were merged into later ones, or lost.
   */
  acknowledge({ command: { key }, isInGameInput }: SentCommand): void {
    this.unanswered = this.unanswered.filter(
      (sent) => sent.command.key > key || sent.isInGameInput !== isInGameInput,
    );
  }

  forget(key: number): void {
    this.unanswered = this.unanswered.filter(({ command }) => command.key !== key);
  }

  /**
   * The server has refused the command with this key. A swing that was drawn for it is taken back in the next frame.
   */
  refuse(key: number, reason: string): void {
    // The same aim may be accepted later, as when a stun is over, so it must be sent again.
    if (this.withKey(key)?.command.type === "aim") this.lastAim = undefined;
    for (const prediction of this.predictions) if (prediction.key === key) prediction.refusal ??= reason;
  }

  /** Gives up on every command that has not been answered. */
  abandon(reason: string): void {
    for (const prediction of this.predictions) prediction.refusal ??= reason;
    this.unanswered = [];
    this.lastAim = this.#streak = undefined;
  }

  /** Call it when the server refuses a command, before `refuse`. */
  countRefusal(key: number, reason: string, clock: number): void {
    const command = this.withKey(key)?.command;
    if (command?.type !== "attack" || isTooEarly(reason)) return;
    const { attack } = command;
    const old = this.#streak;
    const goesOn = old?.attack === attack && old.reason === reason && clock - old.clock <= STREAK_GAP_MS;
    const streak = (this.#streak = goesOn ? old : { attack, reason, falseStarts: 0, clock });
    streak.clock = clock;
    for (const prediction of this.predictions) if (prediction.key === key) streak.falseStarts++;
  }

  /**
   * The reason for which the server keeps refusing an attack, although the view sees none: a lack of mana, say. Without
   * this, a key that is held down would draw a false start in every round trip.
   */
  expectedRefusal(attack: string, clock: number): string | undefined {
    const streak = this.#streak;
    return streak?.attack === attack && streak.falseStarts > 1 && clock - streak.clock <= STREAK_GAP_MS
      ? streak.reason
      : undefined;
  }

  noteAccepted(attack: string): void {
    if (this.#streak?.attack === attack) this.#streak = undefined;
  }
}
