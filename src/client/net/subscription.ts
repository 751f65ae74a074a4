import {
  EVENTS,
  SUBSCRIBE,
  UNSUBSCRIBE,
  WIRE_FORMAT,
  WRONG_WIRE_FORMAT,
  type SubscribeReply,
} from "../../protocol/messages.ts";
import { CombatError } from "../../shared/combat-error.ts";
import { listen, request, type JoinedRoom } from "./room.ts";

/** The least time between two attempts that frames make, in ms of the frames' clock. */
const RETRY_MS = 250;

/** A room has one subscription, which ends with its last view. */
const viewCounts = new WeakMap<JoinedRoom, number>();

/** One view's share in its room's subscription. It keeps asking until the server agrees. */
export class Subscription {
  /** The server's latest acceptance. */
  reply: SubscribeReply | undefined;
  readonly #room: JoinedRoom;
  readonly #onError: (error: Error) => void;
  #status: "needed" | "asking" | "accepted" | "incompatible" = "needed";
  #attempts = 0;
  #retriedAt = -Infinity;

  constructor(room: JoinedRoom, onError: (error: Error) => void) {
    this.#onError = onError;
    this.#room = room;
    viewCounts.set(room, (viewCounts.get(room) ?? 0) + 1);
  }

  async subscribe(): Promise<void> {
    const attempt = ++this.#attempts;
    this.#status = "asking";
    const reply = await request<SubscribeReply>(this.#room, SUBSCRIBE, { packing: WIRE_FORMAT });
    if (attempt !== this.#attempts) return;
    if (reply.ok ? reply.packing !== WIRE_FORMAT : reply.reason === WRONG_WIRE_FORMAT) {
      this.#status = "incompatible";
      return this.#onError(
        new CombatError(
          `This view uses wire format ${WIRE_FORMAT}, and the room's plugin uses another, so the fight cannot be drawn. ` +
            "Install the same version of colyseus-combat in the server and the client.",
        ),
      );
    }
    this.#status = reply.ok ? "accepted" : "needed";
    if (reply.ok) this.reply = reply;
  }

  /** The view has lost its place in the packing. An attempt that is under way will restore it anyway. */
  renew(): void {
    if (this.#status === "accepted") this.#status = "needed";
  }

  /** Subscribing again is how a view asks a lean room for a snapshot. That may come a patch after the reply. */
  afterFrame(clock: number, lacksSnapshot: boolean): void {
    if (lacksSnapshot && this.#status === "asking") this.#retriedAt = clock;
    const isNeeded = this.#status === "needed" || (lacksSnapshot && this.#status === "accepted");
    if (!isNeeded || Math.abs(clock - this.#retriedAt) < RETRY_MS) return;
    this.#retriedAt = clock;
    void this.subscribe();
  }

  close(): void {
    const others = viewCounts.get(this.#room)! - 1;
    viewCounts.set(this.#room, others);
    if (others === 0) unsubscribe(this.#room);
  }
}

/**
 * The SDK warns of each batch that finds no handler, so one stays until the server has agreed. If the client is
 * offline or rate-limited, it asks again at the reconnection or the next batch.
 */
function unsubscribe(room: JoinedRoom): void {
  let isAsking = false;
  const ask = async () => {
    if (isAsking) return;
    isAsking = true;
    const hasNewView = viewCounts.get(room)! > 0;
    const reply = hasNewView ? undefined : await request<{ ok: true }>(room, UNSUBSCRIBE, {});
    if (reply?.ok === false) {
      isAsking = false;
    } else {
      // Not in the midst of a signal: the SDK would skip another of its callbacks.
      await Promise.resolve();
      for (const stop of listeners) stop();
    }
  };
  const retry = () => void ask();
  const listeners = [room.onMessage(EVENTS as never, retry as never), listen(room.onReconnect, retry)];
  retry();
}
