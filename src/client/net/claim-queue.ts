import { CLAIMS_PER_MESSAGE, listClaims, type ClaimListReply } from "../../protocol/claims.ts";
import { CLAIMS, type Claim } from "../../protocol/messages.ts";
import type { Outbox } from "./outbox.ts";
import type { Message } from "./waiting-messages.ts";

interface WaitingClaim extends Required<Claim> {
  readonly resolve: (reason: string | undefined) => void;
}

interface ClaimMessage extends Message {
  claims: readonly WaitingClaim[];
}

/** Gathers a frame's claims into as few messages as will hold them. */
export class ClaimQueue {
  readonly #outbox: Outbox;
  #unsent: WaitingClaim[] = [];
  #latest: ClaimMessage | undefined;

  constructor(outbox: Outbox) {
    this.#outbox = outbox;
  }

  /** Resolves to the reason if the server rejects the claim. */
  add(claim: Required<Claim>): Promise<string | undefined> {
    return new Promise((resolve) => this.#unsent.push({ ...claim, resolve }));
  }

  /**
   * Call this at the end of a frame. If the previous message still waits in the outbox, new claims are added to it
   * first.
   */
  send(): void {
    if (this.#unsent.length > 0 && this.#latest && this.#outbox.isWaiting(this.#latest))
      this.#fill(this.#latest);
    while (this.#unsent.length > 0) {
      const message: ClaimMessage = (this.#latest = { type: CLAIMS, payload: {}, claims: [] });
      this.#fill(message);
      void this.#outbox.send<ClaimListReply>(message).then((reply) => {
        message.claims.forEach(({ resolve }, i) =>
          resolve("reasons" in reply ? (reply.reasons[i] ?? undefined) : reply.reason),
        );
      });
    }
  }

  #fill(message: ClaimMessage): void {
    const claims = message.claims.concat(this.#unsent);
    const { list, count } = listClaims(claims);
    this.#unsent = claims.splice(count);
    message.claims = claims;
    message.payload = list;
    message.weight = 1 + count / CLAIMS_PER_MESSAGE;
  }
}
