import { ClientState, type Client, type Room } from "@colyseus/core";
import type { HostedFight } from "../engine/hosting.ts";
import type { CombatEvent } from "../protocol/events.ts";
import type { Notice } from "../protocol/notices.ts";
import { Audience, type Cursor, type Format } from "./audience.ts";
import type { Settings } from "./options.ts";

/** Between patches, a batch at most this often, in combat time: every step of a 30 Hz room. */
const MIN_GAP_MS = 30;
/** A room that neither steps nor patches must not pile events up. */
const MAX_PENDING = 50_000;

/** What a subscriber asked for. */
export interface Wishes {
  readonly format: Format;
  readonly notices: boolean;
}

interface Subscriber extends Wishes {
  /** The connection that subscribed. */
  readonly client: Client;
  readonly audience: Audience;
  /** Undefined while it cannot be sent anything. It misses those events, and its next batch shows the gap. */
  cursor: Cursor | undefined;
  /** In a lean room, it is owed a snapshot. */
  needsSnapshot: boolean;
}

/**
 * A view subscribes again after a reconnection, so a packed subscription ends with its connection: the new one may
 * be a reloaded page with no listener. A plain one lasts as long as the session.
 */
function servesConnection(subscriber: Subscriber, client: Client | undefined): boolean {
  return subscriber.format === "plain" || subscriber.client === client;
}

/** The bytes that the socket has been given and has not yet sent, if its transport tells. */
function backlogOf(client: Client): number {
  return (client.ref as { bufferedAmount?: number } | undefined)?.bufferedAmount ?? 0;
}

/**
 * Decides who is sent a batch, and when; each subscriber's `Audience` decides what is in it. A batch that goes with
 * its step, rather than with the next patch, is there before the positions that a view waits for, so outcomes need
 * no buffer of their own.
 */
export class Stream {
  readonly #fight: HostedFight;
  readonly #clients: () => Room["clients"];
  readonly #settings: Settings;
  /** By session id. */
  readonly #subscribers = new Map<string, Subscriber>();
  /** The audience that is told of every event. */
  readonly #everyone: Audience;
  /** The sessions that have had a snapshot since the last patch. However often they ask, they wait for the next. */
  readonly #hadSnapshot = new Set<string>();
  #pendingNotices = 0;
  #rules: Notice | undefined;
  #haveRulesChanged = false;
  #flushedAt = -Infinity;
  #flushedSincePatch = false;

  constructor(fight: HostedFight, clients: () => Room["clients"], settings: Settings) {
    this.#settings = settings;
    this.#fight = fight;
    this.#clients = clients;
    this.#everyone = new Audience(fight);
  }

  receive(event: CombatEvent): void {
    this.#everyone.receive(event);
    if (this.#everyone.pendingCount >= MAX_PENDING) this.#flush();
  }

  /** One that is paused is told all that matters again when it resumes. */
  wantsNotices(sessionId: string): boolean {
    const subscriber = this.#subscribers.get(sessionId);
    return subscriber?.notices === true && subscriber.cursor !== undefined;
  }

  notify(sessionId: string, notice: Notice): void {
    this.#subscribers.get(sessionId)?.cursor?.notices.push(notice);
    if (++this.#pendingNotices >= MAX_PENDING) this.#flush();
  }

  rulesChanged(): void {
    this.#rules = undefined;
    this.#haveRulesChanged = true;
  }

  /** Subscribing again loses no event. It changes the format, and lets a new reader of packing 2 begin. */
  subscribe(client: Client, wishes: Wishes): void {
    this.catchUp(client);
    const subscriber = this.#add(client, wishes);
    this.#open(subscriber);
    if (this.#isReading(client, subscriber)) this.#attachSnapshot(subscriber);
    this.#flushTo(client, subscriber);
  }

  /** Sends nothing now, and leaves the packing alone. */
  subscribeAtNextBatch(client: Client, wishes: Wishes): void {
    this.#add(client, wishes);
  }

  /** The fight has dropped its swings, projectiles and zones, with no events. */
  stateChanged(): void {
    for (const subscriber of this.#subscribers.values()) subscriber.needsSnapshot = this.#settings.isLean;
  }

  has(client: Client): boolean {
    return this.#subscriberOn(client) !== undefined;
  }

  unsubscribe(sessionId: string): void {
    const subscriber = this.#subscribers.get(sessionId);
    if (subscriber) this.#pause(subscriber);
    this.#subscribers.delete(sessionId);
  }

  get #hasPending(): boolean {
    return this.#everyone.pendingCount + this.#pendingNotices > 0;
  }

  afterStep(): void {
    if (this.#hasPending && this.#fight.now - this.#flushedAt >= MIN_GAP_MS) this.#flush();
  }

  /** No patch is ahead of the stream, and no patch interval goes by without a batch. */
  beforePatch(): void {
    const hasNews = this.#hasPending || this.#fight.now > this.#flushedAt;
    this.#hadSnapshot.clear();
    const owesSnapshot = [...this.#subscribers.values()].some(({ needsSnapshot }) => needsSnapshot);
    if (hasNews || owesSnapshot || !this.#flushedSincePatch) this.#flush();
    this.#flushedSincePatch = false;
  }

  /** Sends a client its pending events, so that a reply never arrives before the events that it speaks of. */
  catchUp(client: Client): void {
    this.#sendChangedRules();
    const subscriber = this.#subscriberOn(client);
    if (subscriber?.cursor && subscriber.audience.isBehind(subscriber.cursor))
      this.#flushTo(client, subscriber);
  }

  #add(client: Client, wishes: Wishes): Subscriber {
    this.unsubscribe(client.sessionId);
    const needsSnapshot = this.#settings.isLean;
    const subscriber = { client, ...wishes, audience: this.#everyone, cursor: undefined, needsSnapshot };
    this.#subscribers.set(client.sessionId, subscriber);
    return subscriber;
  }

  #open(subscriber: Subscriber): Cursor {
    const cursor = (subscriber.cursor = subscriber.audience.open(subscriber.format));
    if (subscriber.notices)
      cursor.notices = [this.#rulesNotice(), ...this.#fight.cooldownNotices(subscriber.client.sessionId)];
    return cursor;
  }

  /** In the midst of a call or a step, the fight's data may be an event behind. */
  #attachSnapshot(subscriber: Subscriber): void {
    const { sessionId } = subscriber.client;
    if (!subscriber.needsSnapshot || this.#fight.busy || this.#hadSnapshot.has(sessionId)) return;
    subscriber.cursor!.snapshot = this.#fight.snapshot();
    subscriber.needsSnapshot = false;
    this.#hadSnapshot.add(sessionId);
  }

  #rulesNotice(): Notice {
    return (this.#rules ??= this.#fight.rulesNotice(this.#settings.orderBufferMs));
  }

  /** However many attacks were defined since the last batch, the rules are sent once. */
  #sendChangedRules(): void {
    if (!this.#haveRulesChanged) return;
    this.#haveRulesChanged = false;
    for (const { cursor, notices } of this.#subscribers.values())
      if (notices) cursor?.notices.unshift(this.#rulesNotice());
  }

  #subscriberOn(client: Client): Subscriber | undefined {
    const subscriber = this.#subscribers.get(client.sessionId);
    return subscriber && servesConnection(subscriber, client) ? subscriber : undefined;
  }

  #flushTo(client: Client, { audience, cursor }: Subscriber): void {
    if (cursor && backlogOf(client) <= this.#settings.streamBacklogBytes)
      client.enqueueRaw(audience.take(cursor));
  }

  /** Sends every subscriber that is reading a batch, even an empty one. */
  #flush(): void {
    this.#sendChangedRules();
    const recipients = new Map<Cursor, Client>();
    for (const [sessionId, subscriber] of this.#subscribers) {
      const client = this.#clients().get(sessionId);
      if (!servesConnection(subscriber, client)) {
        this.unsubscribe(sessionId);
      } else if (client && this.#isReading(client, subscriber)) {
        recipients.set(subscriber.cursor ?? this.#open(subscriber), client);
        this.#attachSnapshot(subscriber);
      } else {
        this.#pause(subscriber);
      }
    }
    for (const [cursor, message] of this.#everyone.takeAll()) recipients.get(cursor)!.enqueueRaw(message);
    this.#flushedAt = this.#fight.now;
    this.#pendingNotices = 0;
    this.#flushedSincePatch = true;
  }

  #isReading(client: Client, { cursor }: Subscriber): boolean {
    // Until a client acknowledges its join, Colyseus queues what it is sent, without limit.
    if (client.state !== ClientState.JOINED) return false;
    // A paused one must first drain well below the limit, or it would pause again at once.
    return (
      backlogOf(client) <=
      (cursor ? this.#settings.streamBacklogBytes : this.#settings.streamBacklogBytes / 4)
    );
  }

  #pause(subscriber: Subscriber): void {
    if (subscriber.cursor) subscriber.audience.close(subscriber.cursor);
    subscriber.cursor = undefined;
    subscriber.needsSnapshot = this.#settings.isLean;
  }
}
