import type { Claim, Refusal } from "../../protocol/messages.ts";
import type { StateShape } from "../../protocol/snapshot.ts";
import { median } from "../../shared/arrays.ts";
import { ClaimQueue } from "./claim-queue.ts";
import type { Feed, SentBatch } from "./feed.ts";
import { linkTo, type RoomLink } from "./room-link.ts";
import { isOffline, type JoinedRoom } from "./room.ts";
import { forgetStaleKeys } from "./stale-keys.ts";
import { Subscription } from "./subscription.ts";
import type { Message } from "./waiting-messages.ts";

const PATCHES_PER_TIDY = 100;

/** One view's connection to its room. It subscribes, sends messages, and passes batches and patches on to a feed. */
export class Connection {
  readonly #room: JoinedRoom;
  readonly #link: RoomLink;
  readonly #feed: Feed;
  readonly #subscription: Subscription;
  readonly #claims: ClaimQueue;
  /** Undefined once the connection is closed. */
  #stopListening: (() => void) | undefined;

  constructor(
    room: JoinedRoom,
    feed: Feed,
    findState: () => StateShape | undefined,
    onError: (error: Error) => void,
  ) {
    const { events, outbox } = (this.#link = linkTo(room));
    this.#room = room;
    this.#feed = feed;
    this.#subscription = new Subscription(this.#link, onError);
    this.#claims = new ClaimQueue(outbox);
    const onBatch = (batch: SentBatch) => {
      // A plugin with another wire format may send plain events. The subscription reports that.
      if (Array.isArray(batch.events)) return;
      if (!feed.receiveBatch(batch)) this.#subscription.renew();
    };
    let patches = 0;
    const onState = () => {
      const state = findState();
      // Before the first state arrives, its fields are undefined.
      feed.receiveState(state?.now === undefined ? undefined : state);
      if (state && ++patches % PATCHES_PER_TIDY === 0) forgetStaleKeys(state);
      // A hidden tab has no frames, and its timers are slowed, but patches still arrive.
      outbox.flush();
    };
    const onReconnect = () => {
      feed.receiveReconnection();
      void this.#subscription.subscribe(feed.wantsSnapshot);
      outbox.resendUndelivered();
    };
    this.#stopListening = events.listen({ onBatch, onState, onReconnect });
    onReconnect();
    onState();
  }

  /** Whether the room's plugin has accepted the view's subscription. */
  get isSubscribed(): boolean {
    return this.#subscription.isAccepted;
  }

  get isOffline(): boolean {
    return isOffline(this.#room);
  }

  /** Whether any view of the room has been given a `movement`. */
  get hasMovement(): boolean {
    return this.#link.sendsFrames !== undefined;
  }

  get roundTripMs(): number {
    return median(this.#link.outbox.roundTrips) ?? 0;
  }

  /** Resolves to the server's reply or to a refusal, and never rejects. */
  send<Reply>(message: Message): Promise<Reply | Refusal> {
    return this.#link.outbox.send(message);
  }

  nextKey(): number {
    return ++this.#link.lastKey;
  }

  /** Sends a claim at the end of the frame. Resolves to the reason if the server rejects the claim. */
  claim(claim: Required<Claim>): Promise<string | undefined> {
    return this.#claims.add(claim);
  }

  /** `clock` is the frame's time on the local clock, in ms. */
  afterFrame(clock: number): void {
    if (!this.#stopListening) return;
    const { outbox } = this.#link;
    outbox.budget.ownedUnits = this.#feed.scene?.units.owned.size ?? 0;
    this.#subscription.afterFrame(clock, this.#feed.wantsSnapshot);
    this.#claims.send();
    outbox.flush();
  }

  close(): void {
    if (!this.#stopListening) return;
    this.#stopListening();
    this.#stopListening = undefined;
    this.#subscription.close();
  }
}
