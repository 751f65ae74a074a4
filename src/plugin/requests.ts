import type { Client, MessageContext } from "@colyseus/core";
import { z } from "zod";
import { act, query } from "../engine/call.ts";
import { confirm } from "../engine/claims.ts";
import { giveOrder, stop } from "../engine/orders.ts";
import type { Body } from "../engine/body.ts";
import { point } from "../engine/validate.ts";
import type { World } from "../engine/world.ts";
import { ATTACK, CONFIRM, STOP, SUBSCRIBE, UNSUBSCRIBE } from "../protocol/messages.ts";
import { PACKING_VERSION } from "../protocol/unpack.ts";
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

/** A reply, or the reason for a rejection. */
type Answer = object | string;

export type MessageHandler = (client: Client, message: unknown, context?: MessageContext) => unknown;

/** Answers what clients send. Nothing here trusts a message, or throws because of one. */
export class Requests {
  readonly #world: () => World;
  readonly #stream: Stream;
  readonly #settings: Settings;
  readonly #rateLimit = new RateLimit();

  constructor(world: () => World, stream: Stream, settings: Settings) {
    this.#world = world;
    this.#stream = stream;
    this.#settings = settings;
  }

  handlers(): Record<string, MessageHandler> {
    return {
      [SUBSCRIBE]: this.#handler(subscription, (_world, client, message) => {
        // A packing that we do not know is answered with plain events, which every client can read.
        this.#stream.subscribe(client.sessionId, message?.packing === PACKING_VERSION);
        this.#stream.flushTo(client);
        return { ok: true };
      }),
      [UNSUBSCRIBE]: this.#handler(z.unknown(), (_world, client) => {
        this.#stream.unsubscribe(client.sessionId);
        return { ok: true };
      }),
      [ATTACK]: this.#handler(order, (world, client, message) =>
        this.#command(world, client, message.unit, (body) => {
          const result = giveOrder(world, { ...message, unit: body.id }, this.#settings.orderBufferMs);
          return result.ok ? result : result.reason;
        }),
      ),
      [STOP]: this.#handler(stopOrder, (world, client, message) =>
        this.#command(world, client, message?.unit, (body) => {
          stop(world, body);
          return { ok: true };
        }),
      ),
      [CONFIRM]: this.#handler(claim, (world, client, message) =>
        act(world, () => confirm(world, client.sessionId, message)),
      ),
    };
  }

  forget(sessionId: string): void {
    this.#rateLimit.forget(sessionId);
  }

  // Colyseus's own validators would run before the rate limit, and log a stack trace for each bad message.
  #handler<T>(
    format: z.ZodType<T>,
    respond: (world: World, client: Client, message: T) => Answer,
  ): MessageHandler {
    return (client, message, context) => {
      const world = this.#world();
      const parsed = this.#isWithinRate(world, client) ? format.safeParse(message) : undefined;
      const answer = !parsed
        ? "rate-limited"
        : parsed.success
          ? respond(world, client, parsed.data)
          : "invalid-message";
      if (context?.id !== undefined && this.#stream.isBehind(client)) this.#stream.flushTo(client);
      return typeof answer === "string" ? context?.reject(answer) : answer;
    };
  }

  #isWithinRate(world: World, { sessionId }: Client): boolean {
    const owned = query(world, () => world.owners.of(sessionId).size);
    return this.#rateLimit.allows(sessionId, this.#settings.messagesPerSecond * (1 + owned / 10));
  }

  /** Runs an order on a unit that the client owns. It may leave out `id` if it owns exactly one. */
  #command(world: World, { sessionId }: Client, id: string | undefined, run: (body: Body) => Answer): Answer {
    if (!this.#settings.clientOrders) return "orders-disabled";
    return act(world, () => {
      const owned = world.owners.of(sessionId);
      const [only] = owned.size === 1 ? owned : [];
      const body = id === undefined ? only : world.bodies.get(id);
      if (!body) return "unknown-unit";
      return owned.has(body) ? run(body) : "not-owner";
    });
  }
}
