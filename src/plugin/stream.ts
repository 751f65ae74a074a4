import type { Client, Room } from "@colyseus/core";
import type { HostedFight } from "../engine/hosting.ts";
import type { CombatEvent } from "../protocol/events.ts";
import { Audience, type Cursor, type Format } from "./audience.ts";

/** Between patches, a batch at most this often, in combat time: every step of a 30 Hz room. */
const MIN_GAP_MS = 30;
/** A room that neither steps nor patches must not pile events up. */
const MAX_PENDING = 50_000;

interface Subscriber {
  readonly format: Format;
  readonly audience: Audience;
  /** Undefined while it cannot be sent anything. It misses those events, and its next batch shows the gap. */
  cursor: Cursor | undefined;
}

/**
 * Decides who is sent a batch, and when; each subscriber's `Audience` decides what is in it. A batch that goes with
 * its step, rather than with the next patch, is there before the positions that a view waits for, so outcomes need
 * no buffer of their own.
 */
export class Stream {
  readonly #fight: HostedFight;
  readonly #clients: () => Room["clients"];
  /** By session id. */
  readonly #subscribers = new Map<string, Subscriber>();
  /** The audience that is told of every event. */
  readonly #everyone: Audience;
  #flushedAt = -Infinity;
  #flushedSincePatch = false;

  constructor(fight: HostedFight, clients: () => Room["clients"]) {
    this.#fight = fight;
    this.#clients = clients;
    this.#everyone = new Audience(fight);
  }

  receive(event: CombatEvent): void {
    this.#everyone.receive(event);
    if (this.#everyone.pendingCount >= MAX_PENDING) this.#flush();
  }

  /** Subscribing again loses no event. It changes the format, and lets a new reader of packing 2 begin. */
  subscribe(client: Client, format: Format): void {
    this.catchUp(client);
    this.unsubscribe(client.sessionId);
    const audience = this.#everyone;
    this.#subscribers.set(client.sessionId, { format, audience, cursor: audience.open(format) });
  }

  unsubscribe(sessionId: string): void {
    const subscriber = this.#subscribers.get(sessionId);
    if (subscriber) this.#pause(subscriber);
    this.#subscribers.delete(sessionId);
  }

  afterStep(): void {
    if (this.#everyone.pendingCount > 0 && this.#fight.now - this.#flushedAt >= MIN_GAP_MS) this.#flush();
  }

  /** No patch is ahead of the stream, and no patch interval goes by without a batch. */
  beforePatch(): void {
    const hasNews = this.#everyone.pendingCount > 0 || this.#fight.now > this.#flushedAt;
    if (hasNews || !this.#flushedSincePatch) this.#flush();
    this.#flushedSincePatch = false;
  }

  /** Sends one subscriber a batch, even an empty one. */
  flushTo(client: Client): void {
    const subscriber = this.#subscribers.get(client.sessionId);
    if (subscriber?.cursor) client.enqueueRaw(subscriber.audience.take(subscriber.cursor));
  }

  /** Sends a client its pending events, so that a reply never arrives before the events that it speaks of. */
  catchUp(client: Client): void {
    const subscriber = this.#subscribers.get(client.sessionId);
    if (subscriber?.cursor && subscriber.audience.isBehind(subscriber.cursor)) this.flushTo(client);
  }

  /** Sends every subscriber a batch, even an empty one. */
  #flush(): void {
    const recipients = new Map<Cursor, Client>();
    for (const [sessionId, subscriber] of this.#subscribers) {
      const client = this.#clients().get(sessionId);
      if (client) recipients.set((subscriber.cursor ??= subscriber.audience.open(subscriber.format)), client);
      else this.#pause(subscriber);
    }
    for (const [cursor, message] of this.#everyone.takeAll()) recipients.get(cursor)!.enqueueRaw(message);
    this.#flushedAt = this.#fight.now;
    this.#flushedSincePatch = true;
  }

  #pause(subscriber: Subscriber): void {
    if (subscriber.cursor) subscriber.audience.close(subscriber.cursor);
    subscriber.cursor = undefined;
  }
}
