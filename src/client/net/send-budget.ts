import { rateLimitFactor, type SubscribeReply } from "../../protocol/messages.ts";
import { TokenBucket } from "../../shared/token-bucket.ts";

/**
 * The shares of a room's messages per second that its views may use steadily, and at once. The rest is left for the
 * game's own messages and input frames.
 */
const STEADY_SHARE = 0.25;
const BURST_SHARE = 0.1;
/**
 * The game's own messages do not count towards the plugin's limit, so the views may use a share of it that is this many
 * times larger.
 */
const PLUGIN_SHARE_FACTOR = 2;
/** For an urgent message, the limit on unanswered messages is higher by this many. */
const URGENT_EXTRA = 2;

/** Paces all that a room's views send. A token pays for one message to the room. */
export class SendBudget {
  /** Low limits are assumed until the room has stated its own. */
  limits: Omit<SubscribeReply, "ok" | "packing"> = { messagesPerSecond: 20, maxUnanswered: 2 };
  /** The number of units that the client owns. */
  ownedUnits = 0;
  readonly #bucket = new TokenBucket();

  #unanswered = 0;

  refill(time: number): void {
    this.#bucket.refill(time, this.limits.messagesPerSecond * STEADY_SHARE);
  }

  /** Half of the burst is kept for urgent messages, so that a click does not wait behind a key that is held down. */
  allows(isUrgent: boolean): boolean {
    const burst = this.#burst;
    return isUrgent
      ? this.#bucket.spent <= burst - 1 && this.#unanswered < this.limits.maxUnanswered + URGENT_EXTRA
      : this.#bucket.spent <= (burst - 1) / 2 && !this.awaitsAnswer;
  }

  /** Whether only an answer, and not the passing of time, can let another message leave. */
  get awaitsAnswer(): boolean {
    return this.#unanswered >= this.limits.maxUnanswered;
  }

  /** The most that the next message may count for in the plugin's limit. */
  get maxWeight(): number {
    return (this.#burst - this.#bucket.spent) * this.#weightPerToken;
  }

  /** `weight` is what the message counts for in the plugin's limit. */
  spend(weight: number): void {
    this.#bucket.spent += Math.max(1, weight / this.#weightPerToken);
    this.#unanswered++;
  }

  noteAnswer(): void {
    this.#unanswered--;
  }

  get #burst(): number {
    return Math.max(1, this.limits.messagesPerSecond * BURST_SHARE);
  }

  get #weightPerToken(): number {
    const { messagesPerSecond, listedPerSecond = messagesPerSecond } = this.limits;
    return (PLUGIN_SHARE_FACTOR * listedPerSecond * rateLimitFactor(this.ownedUnits)) / messagesPerSecond;
  }
}
