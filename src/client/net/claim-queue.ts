import { listClaims, type ClaimListReply } from "../../protocol/claims.ts";
import { CLAIMS, type Claim } from "../../protocol/messages.ts";
import { request, type JoinedRoom } from "./room.ts";

/** Of the messages that a room allows in a second, the share that claims may use, and the share to use at once. */
const STEADY_SHARE = 0.5;
const BURST_SHARE = 0.25;

interface WaitingClaim extends Required<Claim> {
  readonly resolve: (reason: string | undefined) => void;
}

/** Sends a frame's claims together, and no faster than the room allows: Colyseus disconnects a client that floods. */
export class ClaimQueue {
  readonly #room: JoinedRoom;
  readonly #waiting: WaitingClaim[] = [];
  /** A token bucket: the messages sent, less those that time has paid for. */
  #spent = 0;
  #clock = 0;

  constructor(room: JoinedRoom) {
    this.#room = room;
  }

  /** Resolves to the reason if the server rejects the claim. */
  add(claim: Required<Claim>): Promise<string | undefined> {
    return new Promise((resolve) => this.#waiting.push({ ...claim, resolve }));
  }

  send(clock: number, messagesPerSecond: number): void {
    const waiting = this.#waiting;
    const seconds = Math.max(0, clock - this.#clock) / 1000;
    this.#clock = clock;
    this.#spent = Math.max(0, this.#spent - seconds * messagesPerSecond * STEADY_SHARE);
    while (waiting.length > 0 && this.#spent + 1 <= Math.max(1, messagesPerSecond * BURST_SHARE)) {
      this.#spent++;
      void this.#sendList();
    }
  }

  async #sendList(): Promise<void> {
    const { list, count } = listClaims(this.#waiting);
    const sent = this.#waiting.splice(0, count);
    const reply = await request<ClaimListReply>(this.#room, CLAIMS, list);
    sent.forEach(({ resolve }, i) =>
      resolve("reasons" in reply ? (reply.reasons[i] ?? undefined) : reply.reason),
    );
  }
}
