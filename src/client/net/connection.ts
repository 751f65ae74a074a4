import { EVENTS, type Claim, type Refusal } from "../../protocol/messages.ts";
import type { StateShape } from "../../protocol/snapshot.ts";
import { ClaimQueue } from "./claim-queue.ts";
import type { Feed, SentBatch } from "./feed.ts";
import { listen, request, type JoinedRoom } from "./room.ts";
import { Subscription } from "./subscription.ts";

/** By room, the latest key of an order. All its views hear every answer, so they must not use the same keys. */
const lastKeys = new WeakMap<JoinedRoom, number>();

/** All that a view says to its room. It subscribes, and passes batches and patches on to a feed. */
export class Connection {
  readonly #room: JoinedRoom;
  readonly #feed: Feed;
  readonly #subscription: Subscription;
  readonly #claims: ClaimQueue;
  /** The functions that stop its listeners. Undefined once it is closed. */
  #listeners: (() => void)[] | undefined;

  constructor(
    room: JoinedRoom,
    feed: Feed,
    findState: () => StateShape | undefined,
    onError: (error: Error) => void,
  ) {
    this.#room = room;
    this.#feed = feed;
    this.#subscription = new Subscription(room, onError);
    this.#claims = new ClaimQueue(room);
    const onBatch = (batch: SentBatch) => {
      // A plugin with another wire format may send plain events. The subscription reports that.
      if (Array.isArray(batch.events)) return;
      if (!feed.receiveBatch(batch)) this.#subscription.renew();
    };
    const onState = () => {
      const state = findState();
      // Before the first state arrives, its fields are undefined.
      feed.receiveState(state?.now === undefined ? undefined : state);
    };
    const onConnect = () => {
      feed.receiveReconnection();
      void this.#subscription.subscribe();
    };
    this.#listeners = [
      room.onMessage(EVENTS as never, onBatch as never),
      listen(room.onStateChange, onState),
      listen(room.onReconnect, onConnect),
    ];
    onConnect();
    onState();
  }

  /** Never rejects: a request that gets no answer is refused as "disconnected". */
  request<Reply>(type: string, payload: object): Promise<Reply | Refusal> {
    return request(this.#room, type, payload);
  }

  nextKey(): number {
    const key = (lastKeys.get(this.#room) ?? 0) + 1;
    lastKeys.set(this.#room, key);
    return key;
  }

  /** Sends it at the end of the frame. Resolves to the reason if the server rejects it. */
  claim(claim: Required<Claim>): Promise<string | undefined> {
    return this.#claims.add(claim);
  }

  /** `clock` is the frame's, in ms. */
  afterFrame(clock: number): void {
    if (!this.#listeners) return;
    this.#subscription.afterFrame(clock, this.#feed.lacksSnapshot);
    const { reply } = this.#subscription;
    if (reply) this.#claims.send(clock, reply.messagesPerSecond);
  }

  close(): void {
    if (!this.#listeners) return;
    for (const stop of this.#listeners) stop();
    this.#listeners = undefined;
    this.#subscription.close();
  }
}
