import {
  SUBSCRIBE,
  UNSUBSCRIBE,
  WIRE_FORMAT,
  WRONG_WIRE_FORMAT,
  type Refusal,
  type SubscribeReply,
} from "../../protocol/messages.ts";
import { CombatError } from "../../shared/combat-error.ts";
import type { RoomLink } from "./room-link.ts";
import { NO_PLUGIN } from "./room.ts";

/** The least time between two attempts to subscribe, in ms of the local clock. */
const RETRY_MS = 250;

/** One view's part in the subscription that all views of a room share. It keeps asking until the server agrees. */
export class Subscription {
  readonly #link: RoomLink;
  readonly #onError: (error: Error) => void;
  #status: "needed" | "asking" | "accepted" | "impossible" = "needed";
  #attempts = 0;
  #retriedAt = -Infinity;

  constructor(link: RoomLink, onError: (error: Error) => void) {
    this.#link = link;
    this.#onError = onError;
    link.views++;
  }

  get isAccepted(): boolean {
    return this.#status === "accepted";
  }

  async subscribe(wantsSnapshot: boolean): Promise<void> {
    if (this.#status === "impossible") return;
    const { outbox } = this.#link;
    const attempt = ++this.#attempts;
    this.#status = "asking";
    const reply = await outbox.send<SubscribeReply>({
      type: SUBSCRIBE,
      payload: { packing: WIRE_FORMAT, snapshot: wantsSnapshot },
    });
    if (attempt !== this.#attempts) return;
    const problem = whyImpossible(reply);
    this.#status = problem ? "impossible" : reply.ok ? "accepted" : "needed";
    if (problem) this.#onError(new CombatError(problem));
    else if (reply.ok) outbox.budget.limits = reply;
  }

  /**
   * Call this when the view can no longer unpack the stream. If an attempt to subscribe is under way, that will restore
   * it.
   */
  renew(): void {
    if (this.#status === "accepted") this.#status = "needed";
  }

  /** A view asks for a snapshot by subscribing again. The snapshot may arrive one patch after the reply. */
  afterFrame(clock: number, wantsSnapshot: boolean): void {
    if (wantsSnapshot && this.#status === "asking") this.#retriedAt = clock;
    const isNeeded = this.#status === "needed" || (wantsSnapshot && this.#status === "accepted");
    if (!isNeeded || Math.abs(clock - this.#retriedAt) < RETRY_MS) return;
    this.#retriedAt = clock;
    void this.subscribe(wantsSnapshot);
  }

  close(): void {
    if (--this.#link.views === 0) unsubscribe(this.#link);
  }
}

/** The error message for a reply that asking again will not change. */
function whyImpossible(reply: SubscribeReply | Refusal): string | undefined {
  if (reply.ok ? reply.packing !== WIRE_FORMAT : reply.reason === WRONG_WIRE_FORMAT)
    return (
      `This view uses wire format ${WIRE_FORMAT}, and the room's plugin uses another, so the fight cannot be drawn. ` +
      "Install the same version of colyseus-combat in the server and the client."
    );
  if (!reply.ok && reply.reason === NO_PLUGIN)
    return "The room has no CombatPlugin, so there is no fight to draw. Add one to the room's `plugins`.";
  return undefined;
}

/**
 * The SDK warns of each batch that finds no handler, so a listener stays until the server has agreed. If the client is
 * offline or rate-limited, the listener asks again at the reconnection or at the next batch.
 */
function unsubscribe(link: RoomLink): void {
  let isAsking = false;
  const ask = async () => {
    if (isAsking) return;
    isAsking = true;
    const hasNewView = link.views > 0;
    const isDone =
      hasNewView || (await link.outbox.send<{ ok: true }>({ type: UNSUBSCRIBE, payload: {} })).ok;
    if (isDone) stopListening();
    isAsking = false;
  };
  const retry = () => void ask();
  const stopListening = link.events.listen({
    onBatch: retry,
    onReconnect: retry,
    onState: () => link.outbox.flush(),
  });
  retry();
}
