import { Protocol, getMessageBytes, type Client, type Room } from "@colyseus/core";
import type { HostedFight } from "../engine/hosting.ts";
import type { CombatEvent } from "../protocol/events.ts";
import { EVENTS, type EventBatch } from "../protocol/messages.ts";
import { Packer } from "../protocol/pack.ts";

/** Between patches, a batch at most this often, in combat time: every step of a 30 Hz room. */
const MIN_GAP_MS = 30;
/** A room that neither steps nor patches must not pile events up. */
const MAX_PENDING = 50_000;

interface Subscriber {
  packed: boolean;
  /** How many of the pending events it has been sent. */
  sent: number;
}

/**
 * Sends the events to the clients that have subscribed. A batch that goes with its step, rather than with the
 * next patch, is there before the positions that a view waits for, so outcomes need no buffer of their own.
 */
export class Stream {
  readonly #fight: HostedFight;
  readonly #clients: () => Room["clients"];
  /** By session id, so that a subscription outlasts a reconnection. */
  readonly #subscribers = new Map<string, Subscriber>();
  readonly #packer = new Packer();
  #pending: CombatEvent[] = [];
  #flushedAt = -Infinity;
  #flushedSincePatch = false;

  constructor(fight: HostedFight, clients: () => Room["clients"]) {
    this.#fight = fight;
    this.#clients = clients;
  }

  receive(event: CombatEvent): void {
    if (this.#subscribers.size > 0 && this.#pending.push(event) >= MAX_PENDING) this.#flush();
  }

  /** Subscribing again changes only the format. */
  subscribe(sessionId: string, packed: boolean): void {
    this.#subscribers.set(sessionId, {
      packed,
      sent: this.#subscribers.get(sessionId)?.sent ?? this.#pending.length,
    });
  }

  unsubscribe(sessionId: string): void {
    this.#subscribers.delete(sessionId);
  }

  afterStep(): void {
    if (this.#pending.length > 0 && this.#fight.now - this.#flushedAt >= MIN_GAP_MS) this.#flush();
  }

  /** No patch is ahead of the stream, and no patch interval goes by without a batch. */
  beforePatch(): void {
    if (this.#pending.length > 0 || this.#fight.now > this.#flushedAt || !this.#flushedSincePatch)
      this.#flush();
    this.#flushedSincePatch = false;
  }

  /** Sends every subscriber a batch, even an empty one. Those that are due the same events share its bytes. */
  #flush(): void {
    const encoded = new Map<number, Uint8Array>();
    for (const [sessionId, subscriber] of this.#subscribers) {
      const client = this.#clients().get(sessionId);
      if (client) {
        const key = subscriber.sent * 2 + Number(subscriber.packed);
        if (!encoded.has(key)) encoded.set(key, this.#encode(subscriber));
        client.enqueueRaw(encoded.get(key)!);
      }
      subscriber.sent = 0;
    }
    this.#pending = [];
    this.#flushedAt = this.#fight.now;
    this.#flushedSincePatch = true;
  }

  /** Brings one client up to date, so that a reply never arrives before the events that it speaks of. */
  flushTo(client: Client): void {
    const subscriber = this.#subscribers.get(client.sessionId);
    if (!subscriber) return;
    client.enqueueRaw(this.#encode(subscriber));
    subscriber.sent = this.#pending.length;
  }

  isBehind({ sessionId }: Client): boolean {
    return (this.#subscribers.get(sessionId)?.sent ?? Infinity) < this.#pending.length;
  }

  #encode({ packed, sent }: Subscriber): Uint8Array {
    const { seq: to, now } = this.#fight;
    const events = sent === 0 ? this.#pending : this.#pending.slice(sent);
    const from = events[0]?.seq ?? to + 1;
    const batch: EventBatch<unknown> = {
      from,
      to,
      now,
      events: packed ? this.#packer.pack(events, from, now) : events,
    };
    return getMessageBytes.raw(Protocol.ROOM_DATA, EVENTS, batch);
  }
}
