import {
  COMMAND_MESSAGES,
  type AimOrder,
  type AttackOrder,
  type AttackResult,
  type Placed,
  type StopResult,
} from "../../protocol/messages.ts";
import { lastWhere } from "../../shared/arrays.ts";
import { aimOf, hasAim } from "../../shared/fighter/aim.ts";
import { waitsForRelease } from "../../shared/fighter/rules.ts";
import type { Connection } from "../net/connection.ts";
import type { InputFrames } from "../net/input-frames.ts";
import type { Scene } from "../scene/scene.ts";
import { LEADS, outputsOf, replayCommands, type LeadName } from "./forecast.ts";
import type { Lead, LeadRange } from "./lead.ts";
import type { SentCommand } from "./own-fighter.ts";
import type { Subject } from "./surroundings.ts";

/**
 * For a command that the game sends itself, the view waits for an answer this long on the local clock, plus twice the
 * lead.
 */
const PATIENCE_MS = 600;

/** An order as a view takes it. `unit` may be left out if the client owns exactly one. */
export type ViewOrder<A extends string = string> = Omit<AttackOrder<A>, "unit"> & { readonly unit?: string };

/** An aim, a release, a reload or a stop, for `view.predict`. `unit` may be left out if the client owns exactly one. */
export type ViewCommand<A extends string = string> = { readonly unit?: string } & (
  | (AimOrder & { readonly command: "aim" | "release" })
  | { readonly command: "reload"; readonly attack: A }
  | { readonly command: "stop" }
);

/** Any command, as the game gave it. */
export type PlayerCommand = ViewCommand | (ViewOrder & { readonly command: "attack" });

/** What `view.predict` returns. The room passes these fields to `combat.attack`, along with the order. */
export interface OrderStamp {
  /** The view's number for the order: 1, 2, 3 ... */
  readonly key: number;
  /** The combat time that was being drawn, in whole ms. */
  readonly at: number;
  /** Present when the `position` or the `movement` option places the unit. */
  readonly ahead?: true;
}

/** The part of a view's connection that prediction uses. */
export type Link = Pick<
  Connection,
  "send" | "nextKey" | "claim" | "roundTripMs" | "isOffline" | "hasMovement"
>;

/** Stamps the player's commands, sends them, and keeps each until the server has answered it. */
export class Commands {
  readonly #link: () => Link;
  readonly #lead: Lead;
  readonly #predicts: boolean;
  readonly #inputs: InputFrames | undefined;

  constructor(link: () => Link, lead: Lead, predicts: boolean, inputs: InputFrames | undefined) {
    this.#inputs = inputs;
    this.#link = link;
    this.#lead = lead;
    this.#predicts = predicts;
  }

  leadRange(scene: Scene): LeadRange {
    return this.#lead.range(scene, this.#link().roundTripMs);
  }

  /**
   * Sends a command without predicting it. This is for a unit that the view does not know, and for when there is no
   * scene.
   */
  sendAsIs({ command, ...payload }: PlayerCommand, scene: Scene | undefined): Promise<AttackResult> {
    const stamp = scene && { at: timeOfPicture(scene, scene.time) };
    return this.#link().send({ type: COMMAND_MESSAGES[command], payload: { ...payload, ...stamp } });
  }

  /** Predicts a command that the game sends itself. The game will send it even if the view expects a refusal. */
  predict(subject: Subject, given: PlayerCommand, time: number): OrderStamp {
    const stamp = this.#stamp(subject, given, time);
    if (this.#predicts && !this.#link().isOffline)
      subject.own.add(this.#sentCommand(subject, given, stamp, true));
    return stamp;
  }

  /** `time` is the combat time at which the player is taken to have given the command. */
  async send(subject: Subject, given: PlayerCommand, time: number): Promise<AttackResult> {
    const { own } = subject;
    const { command: type, ...fields } = given;
    const { key, ...stamp } = { ...this.#stamp(subject, given, time), ...this.#place(subject, given) };
    const sent = this.#sentCommand(subject, given, { key, ...stamp }, false);
    own.add(sent);
    if (type !== "aim" && hasAim(fields as AimOrder)) own.lastAim = undefined;

    // An order that is not drawn needs no notice of its fate, and a later one may take its place in the outbox.
    const hasKey = this.#predicts || type !== "attack";
    const isPredicted = this.#predicts && type !== "aim" && refusalOf(subject, "usual", key) === undefined;
    const payload = { ...fields, unit: own.id, ...stamp, ...(hasKey && { key }) };
    const result = await this.#link().send<AttackResult>({
      type: COMMAND_MESSAGES[type],
      payload,
      isPredicted,
    });
    if (!result.ok) own.refuse(key, result.reason);
    // A room that handles the message itself may reply before it passes the order on, or never pass it on.
    sent.deadline = deadlineFor(subject.scene, sent.lead);
    if (!result.ok || !hasKey) own.forget(key);
    // The reply may come before the swing's event, which is what links the two ids.
    const drawn = result.ok && result.id && Array.from(own.predictions).find((each) => each.key === key);
    return drawn ? { ok: true, id: drawn.viewId } : result;
  }

  /**
   * Returns the answer to an aim, a release or a reload that can change nothing, and so need not be sent. This lets a
   * game give such a command in every frame.
   */
  answerAtOnce(subject: Subject, given: ViewCommand): StopResult | undefined {
    const { own, scene, unit } = subject;
    if (given.command === "stop" || mayFollowOrder(subject, given)) return undefined;
    const { unanswered } = own;
    own.add(this.#sentCommand(subject, given, { key: 0, at: Math.floor(scene.time) }, false));
    const reasons = LEADS.map((lead) => refusalOf(subject, lead, 0));
    own.unanswered = unanswered;
    const [reason] = reasons;
    const isFutile = given.command !== "aim" || reason === "dead" || reason === "stunned" || !hasAim(given);
    if (reason !== undefined && isFutile && !reasons.includes(undefined)) return { ok: false, reason };
    if (given.command !== "aim") return undefined;

    // The same aim is worth sending again once the unit has begun another swing.
    const { lastAim } = own;
    own.lastAim = JSON.stringify([aimOf(given), unit.received.swing?.drawn.id]);
    return own.lastAim === lastAim ? { ok: true } : undefined;
  }

  #stamp({ scene, unit }: Subject, { command }: PlayerCommand, time: number): OrderStamp {
    const stamp = { key: this.#link().nextKey(), at: timeOfPicture(scene, time) };
    return command === "attack" && unit.isAhead ? { ...stamp, ahead: true } : stamp;
  }

  /** A command for the driven unit takes effect at its place among the input frames. */
  #place({ own }: Subject, { command }: PlayerCommand): Placed & { ahead?: true } {
    if (!this.#predicts || !this.#inputs || !own.sent!.driving) return {};
    return { frame: this.#inputs.place, ...(command === "attack" && { ahead: true }) };
  }

  #sentCommand(
    { scene, unit, rules }: Subject,
    given: PlayerCommand,
    stamp: OrderStamp,
    isInGameInput: boolean,
  ): SentCommand {
    const lead = this.leadRange(scene);
    const aim = aimOf(given as AimOrder);
    const command = {
      ...given,
      ...stamp,
      type: given.command,
      aim,
      isFromPlayer: true,
      bufferMs: rules.told.orderBufferMs,
    };
    return {
      command: command as SentCommand["command"],
      isInGameInput,
      sentAt: scene.time,
      lead,
      origin: unit.isAhead || unit.dashOffset ? { x: unit.drawn.x, y: unit.drawn.y } : undefined,
      // The view's own message gets a reply or an error, however long its link stalls.
      deadline: isInGameInput ? deadlineFor(scene, lead) : Infinity,
    };
  }
}

function deadlineFor({ clock, rate }: Scene, lead: LeadRange): number {
  return clock + (2 * lead.usual) / rate + PATIENCE_MS;
}

/** Why the server is expected to refuse the latest command, whose key is `key`. */
function refusalOf(subject: Subject, lead: LeadName, key: number): string | undefined {
  return outputsOf(replayCommands(subject, lead, 0), "refused").find((output) => output.key === key)?.reason;
}

/**
 * Whether a release or a reload is the first one since an order that is still unanswered. It must then be sent, because
 * the server may accept that order even if the view expects a refusal.
 */
function mayFollowOrder({ own, rules }: Subject, given: ViewCommand): boolean {
  const bearsOn = (name: string) =>
    given.command === "reload"
      ? name === given.attack
      : given.command === "release" && waitsForRelease(rules.attacks.get(name) ?? {});
  const latest = lastWhere(own.unanswered, ({ command }) =>
    command.type === "attack" ? bearsOn(command.attack) : command.type === given.command,
  );
  return latest?.command.type === "attack";
}

/**
 * The `at` to stamp a command with. Just after a reset, the picture shows the snapshot, which is ahead of the time
 * being drawn.
 */
export function timeOfPicture({ snapshotAt }: Scene, time: number): number {
  return Math.max(Math.floor(time), snapshotAt);
}
