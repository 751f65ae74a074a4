import type { Client, MessageContext } from "@colyseus/core";
import { z } from "zod";
import type { Answer, HostedFight } from "../engine/hosting.ts";
import { point } from "../engine/validate.ts";
import { ATTACK, CONFIRM, STOP, SUBSCRIBE, UNSUBSCRIBE } from "../protocol/messages.ts";
import type { Settings } from "./options.ts";
import { RateLimit } from "./rate-limit.ts";
import type { Stream } from "./stream.ts";

/** Other SDKs send null for a field that is left out. Unknown fields are dropped. */
const optional = <T extends z.ZodType>(format: T) =>
  format.nullish().transform((value) => value ?? undefined);

const unit = optional(z.string());
const subscription = optional(z.object({ packing: optional(z.number()) }));
const order = z.object({
  unit,
  attack: z.string(),
  target: optional(z.string()),
  point: optional(point),
  repeat: optional(z.boolean()),
  interrupt: optional(z.boolean()),
});
const stopOrder = optional(z.object({ unit }));
const claim = z.object({ projectile: z.number(), target: z.string(), at: optional(z.number()) });

export type MessageHandler = (client: Client, message: unknown, context?: MessageContext) => unknown;

/** Answers what clients send. Nothing here trusts a message, or throws because of one. */
export class Requests {
  readonly #fight: () => HostedFight;
  readonly #stream: Stream;
  readonly #settings: Settings;
  /** Reads the room's clock. */
  readonly #now: () => number;
  readonly #rateLimit = new RateLimit();

  constructor(fight: () => HostedFight, stream: Stream, settings: Settings, now: () => number) {
    this.#now = now;
    this.#fight = fight;
    this.#stream = stream;
    this.#settings = settings;
  }

  handlers(): Record<string, MessageHandler> {
    const { clientOrders, orderBufferMs } = this.#settings;
    return {
      [SUBSCRIBE]: this.#handler(subscription, (_fight, client, message) => {
        // A packing that we do not know is answered with plain events, which every client can read.
        const packing = message?.packing;
        this.#stream.subscribe(client, packing === 1 || packing === 2 ? packing : "plain");
        this.#stream.flushTo(client);
        return packing === 2 ? { ok: true, packing } : { ok: true };
      }),
      [UNSUBSCRIBE]: this.#handler(z.unknown(), (_fight, client) => {
        this.#stream.unsubscribe(client.sessionId);
        return { ok: true };
      }),
      [ATTACK]: this.#handler(order, (fight, { sessionId }, message) =>
        clientOrders ? fight.attack(sessionId, message, orderBufferMs) : "orders-disabled",
      ),
      [STOP]: this.#handler(stopOrder, (fight, { sessionId }, message) =>
        clientOrders ? fight.stop(sessionId, message?.unit) : "orders-disabled",
      ),
      [CONFIRM]: this.#handler(claim, (fight, { sessionId }, message) => fight.confirm(sessionId, message)),
    };
  }

  forget(sessionId: string): void {
    this.#rateLimit.forget(sessionId);
  }

  // Colyseus's own validators would run before the rate limit, and log a stack trace for each bad message.
  #handler<T>(
    format: z.ZodType<T>,
    respond: (fight: HostedFight, client: Client, message: T) => Answer,
  ): MessageHandler {
    return (client, message, context) => {
      const fight = this.#fight();
      const parsed = this.#isWithinRate(fight, client) ? format.safeParse(message) : undefined;
      const answer = !parsed
        ? "rate-limited"
        : parsed.success
          ? respond(fight, client, parsed.data)
          : "invalid-message";
      if (context?.id !== undefined) this.#stream.catchUp(client);
      return typeof answer === "string" ? context?.reject(answer) : answer;
    };
  }

  #isWithinRate(fight: HostedFight, { sessionId }: Client): boolean {
    const owned = fight.countUnitsOf(sessionId);
    return this.#rateLimit.allows(
      sessionId,
      this.#settings.messagesPerSecond * (1 + owned / 10),
      this.#now(),
    );
  }
}
