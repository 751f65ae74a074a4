import {
  AIM,
  ATTACK,
  COMMAND_MESSAGES,
  DRAWN,
  RELEASE,
  STOP,
  SUBSCRIBE,
  UNSUBSCRIBE,
  WATCHED,
  type AttackOrder,
} from "../../protocol/messages.ts";
import { lastOf } from "../../shared/arrays.ts";

/** A message that follows one with the same topic within this long is taken to come from a key that is held down. */
const REPEAT_MS = 250;
/**
 * Once this many commands wait for one unit, a new command replaces the oldest with the same topic, whatever lies
 * between them.
 */
const CROWDED = 8;

/** A report of what has been drawn keeps its place among its unit's commands. */
const UNIT_COMMANDS: readonly string[] = [...Object.values(COMMAND_MESSAGES), DRAWN];
/**
 * A unit's lane is named by this prefix and the unit's id. The prefix alone names the lane of commands that name no
 * unit.
 */
const UNIT_LANE = "unit ";

export interface Message {
  readonly type: string;
  /** The sender may replace the payload for as long as the message waits. */
  payload: object;
  /** How many messages this counts as in the plugin's rate limit. Default: 1. */
  weight?: number;
  /**
   * The view has already drawn the message's effect. Such a message is urgent, and a later one does not make it
   * needless.
   */
  readonly isPredicted?: boolean;
}

/** The server's reply, or the reason for a refusal. */
export type Answer = object | string;

export interface WaitingMessage {
  readonly message: Message;
  /** The message's type, unit, attack and flags. A message can only replace one with the same topic. */
  readonly topic: string;
  isUrgent: boolean;
  readonly resolve: (answer: Answer) => void;
  /** The `resolve` of each earlier message that this one has replaced. */
  replaced: ((answer: Answer) => void)[];
}

/**
 * The messages that wait in an outbox. Each unit has a lane, in which its commands keep their order and a new command
 * replaces the one that it makes needless. Lanes take turns, so that hundreds of units are all served.
 */
export class WaitingMessages {
  readonly #lanes = new Map<string, WaitingMessage[]>();
  /** By lane, the latest message other than an aim, oldest first. */
  readonly #recent = new Map<string, { readonly topic: string; readonly time: number }>();

  get isEmpty(): boolean {
    return this.#lanes.size === 0;
  }

  add(message: Message, resolve: WaitingMessage["resolve"], time: number): void {
    const { type, payload, isPredicted = false } = message;
    const { unit, attack, repeat, interrupt } = payload as Partial<AttackOrder>;
    const topic = [type, unit, attack, repeat, interrupt].join(" ");
    const name = this.#laneFor(type, unit);
    const isUrgent = type !== AIM && (!this.#noteRepeat(name, topic, time) || isPredicted);
    const added: WaitingMessage = { message, topic, isUrgent, resolve, replaced: [] };
    const lane = this.#lanes.get(name) ?? [];
    const index = UNIT_COMMANDS.includes(type) || type === WATCHED ? indexToReplace(lane, added) : -1;
    if (index >= 0) replace(lane.splice(index, 1)[0]!, added);
    lane.push(added);
    this.#lanes.set(name, lane);
  }

  has(test: (waiting: WaitingMessage) => boolean): boolean {
    for (const lane of this.#lanes.values()) if (lane.some(test)) return true;
    return false;
  }

  /** Removes and returns messages until one does not fit. Lanes that hold an urgent message come first. */
  take(fits: (message: Message) => boolean): WaitingMessage[] {
    const taken = [];
    for (const takesAll of [false, true]) {
      for (const [name, lane] of this.#lanes) {
        if (!takesAll && !lane.some(({ isUrgent }) => isUrgent)) continue;
        const { length } = lane;
        while (lane[0] && fits(lane[0].message)) taken.push(lane.shift()!);
        if (lane.length < length) this.#lanes.delete(name);
        if (lane.length === 0) continue;
        this.#lanes.set(name, lane);
        return taken;
      }
    }
    return taken;
  }

  /** A command that names no unit is for the client's only unit, so it shares a lane with those that name it. */
  #laneFor(type: string, unit: string | undefined): string {
    if (!UNIT_COMMANDS.includes(type)) return type === UNSUBSCRIBE ? SUBSCRIBE : type;
    if (unit !== undefined) return this.#lanes.has(UNIT_LANE) ? UNIT_LANE : UNIT_LANE + unit;
    return Array.from(this.#lanes.keys()).find((name) => name.startsWith(UNIT_LANE)) ?? UNIT_LANE;
  }

  /** Returns whether the lane's previous message was recent, and had the same topic. */
  #noteRepeat(name: string, topic: string, time: number): boolean {
    for (const [other, latest] of this.#recent) {
      if (time - latest.time <= REPEAT_MS) break;
      this.#recent.delete(other);
    }
    const isRepeat = this.#recent.get(name)?.topic === topic;
    this.#recent.delete(name);
    this.#recent.set(name, { topic, time });
    return isRepeat;
  }
}

export function endsSwing({ type }: Message): boolean {
  return type === STOP || type === RELEASE;
}

/** The index of the command that `added` makes needless, or -1. */
function indexToReplace(lane: readonly WaitingMessage[], { message, topic }: WaitingMessage): number {
  if (lane.length >= CROWDED) return lane.findIndex((other) => other.topic === topic);
  if (endsSwing(message)) return lastOf(lane)?.topic === topic ? lane.length - 1 : -1;
  for (let i = lane.length - 1; i >= 0; i--) {
    const other = lane[i]!;
    if (other.topic === topic) return other.message.isPredicted ? -1 : i;
    // The search stops at a message whose order matters. For example, a defence that was given before a blow was drawn
    // may stop the blow, and one given afterwards may not.
    if (
      other.message.type === DRAWN ||
      endsSwing(other.message) ||
      (message.type === AIM && usesLatestAim(other.message))
    )
      break;
  }
  return -1;
}

function usesLatestAim({ type, payload }: Message): boolean {
  const { target, point, angle } = payload as Partial<AttackOrder>;
  return type === ATTACK && (target ?? point ?? angle) === undefined;
}

/**
 * The earlier message gets the later one's answer. If the earlier one was predicted, it is refused instead, so that the
 * view takes it back.
 */
function replace(earlier: WaitingMessage, later: WaitingMessage): void {
  later.isUrgent ||= earlier.isUrgent;
  later.replaced = earlier.replaced;
  if (earlier.message.isPredicted) earlier.resolve("replaced");
  else later.replaced.push(earlier.resolve);
}
