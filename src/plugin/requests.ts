import type { Client, MessageContext, Room } from "@colyseus/core";
import { z } from "zod";
import { point } from "../engine/config/validate.ts";
import type { Answer, HostedFight } from "../engine/hosting.ts";
import { CLAIMS_PER_MESSAGE, MAX_CLAIMS, readClaims, type ClaimListReply } from "../protocol/claims.ts";
import {
  AIM,
  ATTACK,
  CLAIMS,
  CONFIRM,
  DRAWN,
  LIST,
  LISTED_TYPES,
  rateLimitFactor,
  RELEASE,
  RELOAD,
  STOP,
  SUBSCRIBE,
  UNSUBSCRIBE,
  WATCHED,
  WIRE_FORMAT,
  WRONG_WIRE_FORMAT,
  type Claim,
  type Placed,
  type SubscribeReply,
} from "../protocol/messages.ts";
import { CombatError } from "../shared/combat-error.ts";
import { TokenBucket } from "../shared/token-bucket.ts";
import type { ClientOrder } from "./client-metrics.ts";
import { acceptsLists, answerList } from "./message-lists.ts";
import type { Settings } from "./options.ts";
import type { OrderBook } from "./order-book.ts";
import type { Stream } from "./stream.ts";

export const REQUEST_TYPES = [SUBSCRIBE, UNSUBSCRIBE, CONFIRM, LIST, ...LISTED_TYPES] as const;
export type RequestType = (typeof REQUEST_TYPES)[number];

/** Other SDKs send null for a field that is left out. Unknown fields are dropped. */
const optional = <T extends z.ZodType>(format: T) =>
  format.nullish().transform((value) => value ?? undefined);

/** Checks the length before it looks at any item. */
const listOf = <T extends z.ZodType>(item: T, max: number) =>
  z.custom<unknown>((value) => Array.isArray(value) && value.length <= max).pipe(z.array(item));

const unit = optional(z.string());
const subscription = optional(
  z.object({
    packing: optional(z.number()),
    notices: optional(z.boolean()),
    snapshot: optional(z.boolean()),
  }),
);
const aim = { target: optional(z.string()), point: optional(point), angle: optional(z.number()) };
const command = z.object({
  unit,
  at: optional(z.number()),
  key: optional(z.number()),
  frame: optional(z.number()),
});
// The formats that players send most are compiled, which makes checking them several times quicker.
const order = z.compile(
  command.extend({
    ...aim,
    attack: z.string(),
    repeat: optional(z.boolean()),
    interrupt: optional(z.boolean()),
    ahead: optional(z.boolean()),
  }),
);
const aimCommand = z.compile(command.extend(aim));
const reloadCommand = command.extend({ attack: z.string() });
const releaseCommand = optional(aimCommand);
const stopCommand = optional(command);
const claim = z.compile(z.object({ projectile: z.number(), target: z.string(), at: optional(z.number()) }));
const watched = z.object({ from: z.number(), to: z.number() });
const drawn = z.object({ unit, at: z.number() });
const claimList = z.object({
  targets: listOf(z.string(), MAX_CLAIMS),
  claims: listOf(z.number(), 3 * MAX_CLAIMS),
});

/** The `type` that `onRefusal` is given. For a command or a claim, it is the name of the message. */
function orderTypeOf(type: RequestType): ClientOrder["type"] {
  if ([SUBSCRIBE, UNSUBSCRIBE, WATCHED, DRAWN, LIST].includes(type)) return "other";
  return type === CLAIMS ? "confirm" : (type.replace("combat:", "") as ClientOrder["type"]);
}

/** A message, and the room that it came to. `fight` is undefined while the room has no `CombatState`. */
export interface Request {
  readonly room: Room;
  readonly fight: HostedFight | undefined;
  readonly client: Client;
  readonly type: RequestType;
  readonly message: unknown;
  readonly context: MessageContext | undefined;
}

/** Answers what clients send. Nothing here trusts a message. */
export class Requests {
  readonly #stream: Stream;
  readonly #orders: OrderBook;
  readonly #settings: Settings;

  readonly #report: (error: Error) => void;
  /** Each client's rate limit, by session id. A bucket holds one second's worth of messages. */
  readonly #buckets = new Map<string, TokenBucket>();
  #hasReportedWireFormat = false;

  constructor(stream: Stream, orders: OrderBook, settings: Settings, report: (error: Error) => void) {
    this.#stream = stream;
    this.#orders = orders;
    this.#report = report;
    this.#settings = settings;
  }

  answer(request: Request): Answer {
    const answer = this.#respondWithinRate(request);
    // The events of a command that has a `frame` go out with the next step, as those of input frames do. That saves a
    // batch.
    const isPlaced = typeof (request.message as Placed | undefined)?.frame === "number";
    if (request.context?.id !== undefined && !isPlaced) this.#stream.sendPending(request.client);
    return answer;
  }

  #respondWithinRate(request: Request): Answer {
    const { room, fight, client } = request;
    const owned = fight?.countUnitsOf(client.sessionId) ?? 0;
    const perSecond = this.#settings.messagesPerSecond * rateLimitFactor(owned);
    const bucket = this.#buckets.get(client.sessionId) ?? new TokenBucket();
    this.#buckets.set(client.sessionId, bucket);
    bucket.refill(room.clock.currentTime, perSecond);
    if (bucket.spent + 1 > perSecond) return this.#countIfRefused(request, {}, "rate-limited");
    bucket.spent++;
    return this.#respond(request);
  }

  forget(sessionId: string): void {
    this.#buckets.delete(sessionId);
  }

  #respond(request: Request): Answer {
    const { room, fight, client, type, message } = request;
    const { clientOrders, orderBufferMs } = this.#settings;
    const { sessionId } = client;
    // Colyseus's own validators would run before the rate limit, and log a stack trace for each bad message.
    const ifValid = <T>(format: z.ZodType<T>, respond: (valid: T) => Answer) => {
      const parsed = format.safeParse(message);
      return parsed.success ? respond(parsed.data) : this.#countIfRefused(request, {}, "invalid-message");
    };
    const obey = <T extends object | undefined>(
      format: z.ZodType<T>,
      run: (valid: T) => Answer | undefined,
    ) =>
      ifValid(format, (valid) =>
        this.#countIfRefused(
          request,
          valid,
          clientOrders ? (run(valid) ?? "unknown-unit") : "orders-disabled",
        ),
      );
    this.#stream.updateVision(false);
    switch (type) {
      case SUBSCRIBE:
        return ifValid(subscription, (valid) => this.#subscribe(room, client, valid));
      case UNSUBSCRIBE:
        this.#stream.unsubscribe(sessionId);
        return { ok: true };
      case ATTACK:
        return obey(order, (valid) => {
          this.#orders.addOrder(sessionId, valid);
          return fight?.attack(sessionId, { ...valid, bufferMs: orderBufferMs });
        });
      case STOP:
        return obey(stopCommand, (valid) => fight?.command(sessionId, { ...valid, type: "stop" }));
      case AIM:
        return obey(aimCommand, (valid) => fight?.command(sessionId, { ...valid, type: "aim" }));
      case RELEASE:
        return obey(releaseCommand, (valid) => fight?.command(sessionId, { ...valid, type: "release" }));
      case RELOAD:
        return obey(reloadCommand, (valid) => fight?.command(sessionId, { ...valid, type: "reload" }));
      case CONFIRM:
        return ifValid(claim, (valid) => {
          const answer = this.#confirm(request, valid);
          return answer instanceof Promise ? answer.finally(() => this.#stream.sendPending(client)) : answer;
        });
      case DRAWN:
        return ifValid(drawn, (valid) => fight?.drawn(sessionId, valid.unit, valid.at) ?? "unknown-unit");
      case WATCHED:
        return ifValid(watched, ({ from, to }) => {
          fight?.watched(sessionId, from, to);
          return { ok: true };
        });
      case LIST:
        if (!acceptsLists(room)) return "invalid-message";
        return answerList(message, (type, message) => this.#respondWithinRate({ ...request, type, message }));
      case CLAIMS:
        return ifValid(claimList, (valid) => this.#confirmAll(request, readClaims(valid)));
    }
  }

  #subscribe(room: Room, client: Client, message: z.output<typeof subscription>): Answer {
    const { packing, notices, snapshot } = message ?? {};
    if (packing === undefined) {
      this.#stream.subscribe(client, { format: "plain", notices: notices ?? false });
      return { ok: true };
    }
    if (packing !== WIRE_FORMAT) return this.#refuseWireFormat(packing);
    this.#stream.subscribe(client, { format: "packed", notices: notices ?? true, wantsSnapshot: snapshot });
    const messagesPerSecond = Math.min(room.maxMessagesPerSecond, this.#settings.messagesPerSecond);
    const lists = acceptsLists(room) && { listedPerSecond: this.#settings.messagesPerSecond };
    // The game's own messages share the room's limit, but not the plugin's.
    const maxUnanswered = Math.max(
      Math.min(room.maxMessagesPerSecond / 10, this.#settings.messagesPerSecond / 4),
      1,
    );
    return { ok: true, packing, messagesPerSecond, maxUnanswered, ...lists } satisfies SubscribeReply;
  }

  /** The error is reported only once, because any client can ask again and again. */
  #refuseWireFormat(packing: number): string {
    if (!this.#hasReportedWireFormat) {
      this.#hasReportedWireFormat = true;
      this.#report(
        new CombatError(
          `A client's view uses wire format ${packing}, and this plugin uses ${WIRE_FORMAT}, so it was refused. ` +
            "Install the same version of colyseus-combat in the server and the client.",
        ),
      );
    }
    return WRONG_WIRE_FORMAT;
  }

  #confirmAll(request: Request, claims: Claim[] | undefined): Answer<ClaimListReply> {
    if (!claims) return this.#countIfRefused(request, {}, "invalid-message");
    this.#buckets.get(request.client.sessionId)!.spent += claims.length / CLAIMS_PER_MESSAGE;
    // A view only needs to hear of rejections, so its claims do not wait for hits that are pending.
    const answers = claims.map((one) => this.#confirm(request, one));
    return { reasons: answers.map((answer) => (typeof answer === "string" ? answer : null)) };
  }

  #confirm(request: Request, one: Claim): Answer {
    const answer = request.fight?.confirm(request.client.sessionId, one) ?? "unknown-projectile";
    return this.#countIfRefused(request, one, answer);
  }

  /** Passes an answer on, and counts it if it is a refusal. `fields` are those of the message, if it was well formed. */
  #countIfRefused<A extends Answer>({ client, type }: Request, fields: object | undefined, answer: A): A {
    if (typeof answer === "string")
      this.#orders.addRefusal(client.sessionId, { ...fields, type: orderTypeOf(type) }, answer);
    return answer;
  }
}
