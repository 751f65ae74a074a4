import { ClientState, type Client, type Room } from "@colyseus/core";
import type { HostedFight } from "../engine/hosting.ts";
import type { CombatEvent } from "../protocol/events.ts";
import type { Notice } from "../protocol/notices.ts";
import type { Snapshot } from "../protocol/snapshot.ts";
import type { Audience, Cursor, Format } from "./audience/audience.ts";
import type { Settings } from "./options.ts";
import { Pacing } from "./pacing.ts";
import { backlogOf } from "./sockets.ts";
import { sightingsBetween } from "./vision/sightings.ts";
import type { Viewpoint } from "./vision/viewpoint.ts";
import type { Vision } from "./vision/vision.ts";

/** A room that neither steps nor patches must not pile events up. */
const MAX_PENDING = 50_000;

/** What a subscriber asked for. */
interface SubscribeOptions {
  readonly format: Format;
  readonly notices: boolean;
  /** A view asks for a snapshot when it must reset and the next patch may be far off. */
  readonly wantsSnapshot?: boolean;
}

interface Subscriber extends SubscribeOptions {
  /** The connection that subscribed. */
  readonly client: Client;
  /** The viewpoint whose audience holds the subscriber's cursor. */
  viewpoint: Viewpoint;
  /** Undefined while the subscriber is paused. It misses the events of that time, and its next batch shows the gap. */
  cursor: Cursor | undefined;
  /** Whether the subscriber is owed a snapshot, as it is in a lean room after any gap. */
  needsSnapshot: boolean;
}

/**
 * A view subscribes again after a reconnection, so a packed subscription ends with its connection: the new one may
 * be a reloaded page with no listener. A plain one lasts as long as the session.
 */
function servesConnection(subscriber: Subscriber, client: Client | undefined): boolean {
  return subscriber.format === "plain" || subscriber.client === client;
}

/**
 * Decides who is sent a batch; `Pacing` decides when, and each subscriber's `Viewpoint` what is in it.
 */
export class Stream {
  readonly #fight: HostedFight;
  readonly #clients: () => Room["clients"];
  readonly #settings: Settings;
  /** By session id. */
  readonly #subscribers = new Map<string, Subscriber>();
  readonly #overview: Viewpoint;
  readonly #vision: Vision | undefined;
  /** The number of events since the last batch. Events that no audience keeps are counted only under fog. */
  #pendingEvents = 0;
  /**
   * The sessions that have had a snapshot since the last patch. A session gets at most one for each patch, however
   * often it asks.
   */
  readonly #hadSnapshot = new Set<string>();
  #pendingNotices = 0;
  readonly #pacing = new Pacing();
  #flushedSincePatch = false;

  constructor(
    fight: HostedFight,
    clients: () => Room["clients"],
    settings: Settings,
    overview: Viewpoint,
    vision: Vision | undefined,
  ) {
    this.#settings = settings;
    this.#fight = fight;
    this.#clients = clients;
    this.#overview = overview;
    this.#vision = vision;
  }

  receive(event: CombatEvent): void {
    const { audience } = this.#overview;
    audience.receive(event);
    this.#pacing.receive(event);
    this.#vision?.receive(event);
    this.#pendingEvents = this.#vision ? this.#pendingEvents + 1 : audience.pendingCount;
    if (this.#pendingEvents >= MAX_PENDING) this.#flush();
  }

  /** A paused subscriber needs no notices, because it is sent the first notices again when it resumes. */
  wantsNotices(sessionId: string): boolean {
    const subscriber = this.#subscribers.get(sessionId);
    return subscriber?.notices === true && subscriber.cursor !== undefined;
  }

  notify(sessionId: string, notice: Notice): void {
    this.#subscribers.get(sessionId)?.cursor?.notices.push(notice);
    if (++this.#pendingNotices >= MAX_PENDING) this.#flush();
  }

  /** Subscribing again loses no event. It changes the format, and lets a new view begin to read. */
  subscribe(client: Client, options: SubscribeOptions): void {
    if (this.#vision && !this.#vision.viewpointOf(client.sessionId)) this.updateVision(true);
    this.sendPending(client);
    const subscriber = this.#add(client, options);
    const viewpoint = this.#viewpointOf(client.sessionId);
    if (!viewpoint) return;
    this.#open(subscriber, viewpoint);
    if (this.#isReading(client, subscriber)) this.#attachSnapshot(subscriber);
    this.#flushTo(client, subscriber);
  }

  flushPending(): void {
    if (this.#hasPending) this.#flush();
  }

  /** Clients are about to be sent another state, from which their views start again. */
  stateChanged(isCopy: boolean): void {
    for (const subscriber of this.#subscribers.values()) {
      if (this.#vision && isCopy) this.#pause(subscriber);
      subscriber.needsSnapshot = this.#settings.isLean;
    }
  }

  hasView(sessionId: string): boolean {
    return this.#subscribers.get(sessionId)?.format === "packed";
  }

  unsubscribe(sessionId: string): void {
    const subscriber = this.#subscribers.get(sessionId);
    if (subscriber) this.#pause(subscriber);
    this.#subscribers.delete(sessionId);
  }

  get #hasPending(): boolean {
    return (
      this.#pendingEvents + this.#pendingNotices > 0 ||
      this.#audiences().some(({ pendingCount }) => pendingCount > 0)
    );
  }

  get #owesSnapshot(): boolean {
    return [...this.#subscribers.values()].some(({ needsSnapshot }) => needsSnapshot);
  }

  afterStep(): void {
    if (this.#vision?.isLookDue) this.updateVision(true);
    if (this.#pacing.isHeartbeatDue(this.#fight.now)) return this.#flush();
    if (!this.#hasPending) return;
    const isAwaited = this.#audiences().some((audience) => audience.isAwaited);
    if (this.#pacing.isDue(this.#fight.now, isAwaited)) this.#flush();
  }

  /**
   * Sends a batch before each patch, so that no patch is ahead of the stream and no patch interval goes by without a
   * batch.
   */
  beforePatch(): void {
    this.updateVision(true);
    this.#hadSnapshot.clear();
    this.#pacing.patchAt = this.#fight.now;
    const hasNews = this.#hasPending || this.#fight.now > this.#pacing.sentAt;
    if (hasNews || !this.#flushedSincePatch || this.#owesSnapshot) this.#flush(true);
    this.#flushedSincePatch = false;
  }

  /** Sends a client its pending events, so that a reply never arrives before the events that it speaks of. */
  sendPending(client: Client): void {
    this.updateVision(false);
    const subscriber = this.#subscriberOn(client);
    if (!subscriber?.cursor || !subscriber.viewpoint.audience.isBehind(subscriber.cursor)) return;
    this.#flushTo(client, subscriber);
  }

  /** Lets vision pass on its events. A subscriber whose viewpoint changes is told the difference, and misses nothing. */
  updateVision(mustLook: boolean): void {
    const vision = this.#vision;
    if (!vision) return;
    const moving = new Map<Subscriber, { readonly known: Snapshot; readonly client: Client }>();
    vision.update(mustLook, () => {
      for (const [sessionId, subscriber] of this.#subscribers) {
        if (!subscriber.cursor || subscriber.viewpoint === vision.viewpointOf(sessionId)) continue;
        const client = this.#clients().get(sessionId);
        if (client && servesConnection(subscriber, client) && this.#isReading(client, subscriber)) {
          this.#flushTo(client, subscriber);
          moving.set(subscriber, { known: subscriber.viewpoint.snapshot(), client });
          subscriber.viewpoint.audience.close(subscriber.cursor);
        } else {
          this.#pause(subscriber);
        }
      }
    });
    for (const [subscriber, { known, client }] of moving) {
      const viewpoint = (subscriber.viewpoint = vision.viewpointOf(client.sessionId)!);
      subscriber.cursor = viewpoint.audience.open(subscriber.format);
      subscriber.cursor.sightingsOnArrival = sightingsBetween(known, viewpoint.snapshot());
      this.#flushTo(client, subscriber);
    }
  }

  #audiences(): Audience[] {
    return [this.#overview.audience, ...(this.#vision?.audiences() ?? [])];
  }

  /** Under fog, a client has no viewpoint until vision has looked for it. */
  #viewpointOf(sessionId: string): Viewpoint | undefined {
    return this.#vision ? this.#vision.viewpointOf(sessionId) : this.#overview;
  }

  #add(client: Client, options: SubscribeOptions): Subscriber {
    this.unsubscribe(client.sessionId);
    const needsSnapshot = this.#settings.isLean || options.wantsSnapshot === true;
    const subscriber = { client, ...options, viewpoint: this.#overview, cursor: undefined, needsSnapshot };
    this.#subscribers.set(client.sessionId, subscriber);
    return subscriber;
  }

  #open(subscriber: Subscriber, viewpoint: Viewpoint): Cursor {
    subscriber.viewpoint = viewpoint;
    const cursor = (subscriber.cursor = viewpoint.audience.open(subscriber.format));
    if (subscriber.notices)
      cursor.notices = this.#fight.firstNotices(subscriber.client.sessionId, this.#settings);
    return cursor;
  }

  /** No snapshot is taken during a call or a step, when the fight's data may be an event behind. */
  #attachSnapshot(subscriber: Subscriber): void {
    const { sessionId } = subscriber.client;
    if (!subscriber.needsSnapshot || this.#fight.busy || this.#hadSnapshot.has(sessionId)) return;
    subscriber.cursor!.snapshot = subscriber.viewpoint.snapshot();
    subscriber.needsSnapshot = false;
    this.#hadSnapshot.add(sessionId);
  }

  #subscriberOn(client: Client): Subscriber | undefined {
    const subscriber = this.#subscribers.get(client.sessionId);
    return subscriber && servesConnection(subscriber, client) ? subscriber : undefined;
  }

  #flushTo(client: Client, { viewpoint, cursor }: Subscriber): void {
    if (cursor && backlogOf(client) <= this.#settings.streamBacklogBytes)
      client.enqueueRaw(viewpoint.audience.take(cursor));
  }

  /**
   * Sends a batch to every subscriber that is reading. The batch may be empty, if the subscriber's format needs one
   * anyway.
   */
  #flush(isPatchNext = false): void {
    this.updateVision(false);
    const recipients = new Map<Cursor, Client>();
    for (const [sessionId, subscriber] of this.#subscribers) {
      const client = this.#clients().get(sessionId);
      const viewpoint = this.#viewpointOf(sessionId);
      if (!servesConnection(subscriber, client)) {
        this.unsubscribe(sessionId);
      } else if (client && viewpoint && this.#isReading(client, subscriber)) {
        recipients.set(subscriber.cursor ?? this.#open(subscriber, viewpoint), client);
        this.#attachSnapshot(subscriber);
      } else {
        this.#pause(subscriber);
      }
    }
    for (const audience of this.#audiences()) {
      for (const [cursor, message] of audience.takeAll()) {
        recipients.get(cursor)!.enqueueRaw(message);
        recipients.delete(cursor);
      }
    }
    // The remaining recipients had no news. They learn the time from the next patch, unless that may be far off.
    if (!isPatchNext && this.#pacing.isPatchSlow(this.#fight.now))
      for (const client of recipients.values()) this.#flushTo(client, this.#subscriberOn(client)!);
    this.#pacing.sent(this.#fight.now);
    this.#pendingEvents = this.#pendingNotices = 0;
    this.#flushedSincePatch = true;
  }

  #isReading(client: Client, { cursor }: Subscriber): boolean {
    // Until a client acknowledges its join, Colyseus queues what it is sent, without limit.
    if (client.state !== ClientState.JOINED) return false;
    // A paused subscriber's backlog must first drain well below the limit, or it would pause again at once.
    return (
      backlogOf(client) <=
      (cursor ? this.#settings.streamBacklogBytes : this.#settings.streamBacklogBytes / 4)
    );
  }

  #pause(subscriber: Subscriber): void {
    if (subscriber.cursor) subscriber.viewpoint.audience.close(subscriber.cursor);
    subscriber.cursor = undefined;
    subscriber.needsSnapshot = this.#settings.isLean;
  }
}
