import { MAX_PAYLOAD_BYTES, sizeOf } from "../../protocol/message-size.ts";
import {
  AIM,
  ATTACK,
  LIST,
  LISTED_TYPES,
  MAX_LIST_LENGTH,
  type MessageListReply,
  type Refusal,
} from "../../protocol/messages.ts";
import { localNow } from "../time/local-clock.ts";
import { DISCONNECTED, isOffline, reasonFor, type JoinedRoom } from "./room.ts";
import { SendBudget } from "./send-budget.ts";
import {
  WaitingMessages,
  endsSwing,
  type Answer,
  type Message,
  type WaitingMessage,
} from "./waiting-messages.ts";

/** Aims cause a message at most this often. They also travel with any other message that leaves. */
const AIM_EVERY_MS = 50;
/** While messages wait, a timer tries again this often, in case no frames come. */
const RETRY_MS = 25;
/** The bytes that a list adds to each of its messages. */
const LIST_ENTRY_BYTES = 2;
const ROUND_TRIPS = 9;

/**
 * Sends all that the views of one room send, within a budget: Colyseus disconnects a client that exceeds
 * `maxMessagesPerSecond`. A message leaves at once if the budget allows. Those that had to wait leave as one list.
 */
export class Outbox {
  readonly budget = new SendBudget();
  /** The round trips of the latest requests that were accepted, in ms. */
  readonly roundTrips: number[] = [];
  readonly #room: JoinedRoom;
  readonly #waiting = new WaitingMessages();
  /** The stops and releases that a lost connection kept from the server, by topic. */
  readonly #undelivered = new Map<string, Message>();
  #aimedAt = -Infinity;
  #isGathering = false;
  #isRetryDue = false;

  constructor(room: JoinedRoom) {
    this.#room = room;
  }

  /** Resolves to the server's reply or to a refusal, and never rejects. */
  send<Reply>(message: Message): Promise<Reply | Refusal> {
    return new Promise((resolve) => {
      const settle = (answer: Answer) =>
        resolve(typeof answer === "string" ? { ok: false, reason: answer } : (answer as Reply));
      this.#waiting.add(message, settle, localNow());
      if (this.#isGathering) return;
      // The first message leaves now. Any more from the same synchronous code, such as orders for a group of units,
      // leave together in a microtask.
      this.#isGathering = true;
      this.flush();
      void Promise.resolve().then(() => {
        this.#isGathering = false;
        this.flush();
      });
    });
  }

  isWaiting(message: Message): boolean {
    return this.#waiting.has((waiting) => waiting.message === message);
  }

  /** Call it after a reconnection, so that no unit goes on with an attack that its player has ended. */
  resendUndelivered(): void {
    for (const message of this.#undelivered.values()) void this.send(message);
    this.#undelivered.clear();
  }

  /** Sends as much as the budget allows. */
  flush(): void {
    const waiting = this.#waiting;
    if (waiting.isEmpty) return;
    if (isOffline(this.#room)) {
      for (const refused of waiting.take(() => true)) this.#settle(refused, DISCONNECTED);
      return;
    }
    const now = localNow();
    this.budget.refill(now);
    while (!waiting.isEmpty && this.#isDue(now)) {
      const taken = this.#takeNext();
      if (taken.some(({ message }) => message.type === AIM)) this.#aimedAt = now;
      this.#request(taken);
    }
    if (waiting.isEmpty || this.budget.awaitsAnswer || this.#isRetryDue) return;
    this.#isRetryDue = true;
    setTimeout(() => {
      this.#isRetryDue = false;
      this.flush();
    }, RETRY_MS);
  }

  #isDue(now: number): boolean {
    const { budget } = this;
    const waiting = this.#waiting;
    if (!budget.allows(false)) return budget.allows(true) && waiting.has(({ isUrgent }) => isUrgent);
    return now - this.#aimedAt >= AIM_EVERY_MS || waiting.has(({ message }) => message.type !== AIM);
  }

  /** Takes at least one message, and as many more as fit in a list. */
  #takeNext(): WaitingMessage[] {
    const { maxWeight, limits } = this.budget;
    let isListable = limits.listedPerSecond !== undefined;
    let length = 0;
    let bytes = 0;
    let weight = 1;
    return this.#waiting.take((message) => {
      isListable &&= indexInList(message) >= 0;
      bytes += LIST_ENTRY_BYTES + sizeOf(message.payload);
      weight += message.weight ?? 1;
      if (++length === 1) return true;
      return isListable && length <= MAX_LIST_LENGTH && bytes <= MAX_PAYLOAD_BYTES && weight <= maxWeight;
    });
  }

  #request(taken: readonly WaitingMessage[]): void {
    const messages = taken.map(({ message }) => message);
    const isList = messages.length > 1;
    const { type, payload } = isList
      ? { type: LIST, payload: messages.map((message) => [indexInList(message), message.payload]) }
      : messages[0]!;
    this.budget.spend(messages.reduce((sum, { weight = 1 }) => sum + weight, isList ? 1 : 0));
    const finish = (answerTo: (index: number) => Answer | undefined) => {
      this.budget.noteAnswer();
      // A room that handles a message itself may answer with nothing.
      taken.forEach((waiting, i) => this.#settle(waiting, answerTo(i) ?? { ok: true }));
      this.flush();
    };
    const fail = (error: unknown) => finish(() => reasonFor(error));
    const sentAt = localNow();
    const succeed = (reply: unknown) => {
      if (this.roundTrips.push(localNow() - sentAt) > ROUND_TRIPS) this.roundTrips.shift();
      finish((i) => (isList ? (reply as MessageListReply | undefined)?.answers[i] : (reply as Answer)));
    };
    this.#room.request(type as never, payload as never).then(succeed, fail);
  }

  #settle({ message, topic, resolve, replaced }: WaitingMessage, answer: Answer): void {
    if (answer === DISCONNECTED) this.#noteUndelivered(message, topic);
    // Only one of the orders that were merged started the swing.
    const shared =
      message.type === ATTACK && typeof answer !== "string" ? { ok: true, queued: true } : answer;
    for (const resolveEarlier of replaced) resolveEarlier(shared);
    resolve(answer);
  }

  /**
   * Keeps a lost stop or release to send again. A later order for the unit discards it, because that order may have
   * reached the server and must not be cancelled.
   */
  #noteUndelivered(message: Message, topic: string): void {
    if (endsSwing(message)) this.#undelivered.set(topic, message);
    if (message.type !== ATTACK) return;
    const unitOf = ({ payload }: Message) => (payload as { unit?: string }).unit;
    const unit = unitOf(message);
    for (const [earlierTopic, earlier] of this.#undelivered)
      if (unit === undefined || (unitOf(earlier) ?? unit) === unit) this.#undelivered.delete(earlierTopic);
  }
}

function indexInList({ type }: Message): number {
  return (LISTED_TYPES as readonly string[]).indexOf(type);
}
