import { EventEmitter } from "node:events";
import { CloseCode } from "@colyseus/core";
import { inOrder, type Link } from "./links.ts";
import type { VirtualTime } from "./virtual-time.ts";

const OPEN = 1;
const CLOSING = 2;
const CLOSED = 3;

/** The handlers that the SDK gives its transport. */
export interface TransportEvents {
  onmessage?: ((event: { data: ArrayBuffer }) => void) | null;
  onclose?: ((event: { code: number; reason: string }) => void) | null;
}

type Direction = "up" | "down";

/** One end of a connection, with as much of a `ws` socket as Colyseus uses. */
export class VirtualSocket extends EventEmitter {
  readyState = OPEN;
  readonly #carry: (arrive: (peer: VirtualSocket) => void) => void;

  constructor(carry: (arrive: (peer: VirtualSocket) => void) => void) {
    super();
    this.#carry = carry;
  }

  send(bytes: Uint8Array, _options?: unknown, sent?: () => void): void {
    const copy = new Uint8Array(bytes);
    if (this.readyState === OPEN)
      this.#carry((peer) => peer.readyState !== CLOSED && peer.emit("message", Buffer.from(copy.buffer)));
    sent?.();
  }

  /** What has been sent arrives first. This end is closed once the other has answered. */
  close(code: number = CloseCode.NO_STATUS_RECEIVED, reason = ""): void {
    if (this.readyState !== OPEN) return;
    this.readyState = CLOSING;
    this.#carry((peer) => {
      peer.close(code, reason);
      peer.end(code, reason);
    });
  }

  terminate(): void {
    this.end(CloseCode.ABNORMAL_CLOSURE, "");
    this.#carry((peer) => peer.end(CloseCode.ABNORMAL_CLOSURE, ""));
  }

  end(code: number, reason: string): void {
    if (this.readyState === CLOSED) return;
    this.readyState = CLOSED;
    this.emit("close", code, reason);
  }
}

/** One client's link to the server. It stands in for the SDK's WebSocket transport. */
export class Network {
  events: TransportEvents = {};
  readonly #time: VirtualTime;
  readonly #arrivals: Record<Direction, (now: number) => number>;
  readonly #accept: (socket: VirtualSocket, url: URL) => void;
  #ends: Record<"near" | "far", VirtualSocket> | undefined;
  #stalledUntil = 0;
  #downUntil = 0;

  /** `accept` is given the server's end of each new connection. */
  constructor(
    time: VirtualTime,
    link: Link,
    random: () => number,
    accept: (socket: VirtualSocket, url: URL) => void,
  ) {
    this.#time = time;
    this.#arrivals = { up: inOrder(link, random), down: inOrder(link, random) };
    this.#accept = accept;
  }

  get isOpen(): boolean {
    return this.#ends?.near.readyState === OPEN;
  }

  get isStalled(): boolean {
    return this.#time.now < this.#stalledUntil;
  }

  connect(url: string): void {
    this.#ends = undefined;
    this.#carry("up", () => {
      if (this.#time.now < this.#downUntil)
        return this.#carry("down", () =>
          this.events.onclose?.({ code: CloseCode.ABNORMAL_CLOSURE, reason: "" }),
        );
      const near: VirtualSocket = new VirtualSocket((arrive) => this.#carry("up", () => arrive(far)));
      const far: VirtualSocket = new VirtualSocket((arrive) => this.#carry("down", () => arrive(near)));
      near.on("message", ({ buffer }: Buffer<ArrayBuffer>) => this.events.onmessage?.({ data: buffer }));
      near.on("close", (code: number, reason: string) => this.events.onclose?.({ code, reason }));
      this.#ends = { near, far };
      this.#accept(far, new URL(url));
    });
  }

  send(bytes: Uint8Array): void {
    this.#ends?.near.send(bytes);
  }

  sendUnreliable(bytes: Uint8Array): void {
    this.send(bytes);
  }

  close(code?: number, reason?: string): void {
    this.#ends?.near.close(code, reason);
  }

  /** What either side sends meanwhile leaves when the stall is over. */
  stall(ms: number): void {
    this.#stalledUntil = Math.max(this.#stalledUntil, this.#time.now + ms);
  }

  /** Both sides notice at once, and what was on its way is lost. For `ms`, no new connection can be made. */
  cut(ms: number): void {
    this.#downUntil = this.#time.now + ms;
    for (const socket of Object.values(this.#ends ?? {})) socket.end(CloseCode.ABNORMAL_CLOSURE, "");
  }

  /** The client's end is closed, and nobody is told. */
  unplug(): void {
    if (this.#ends) this.#ends.near.readyState = CLOSED;
  }

  #carry(direction: Direction, arrive: () => void): void {
    const time = this.#time;
    time.at(this.#arrivals[direction](Math.max(time.now, this.#stalledUntil)), arrive);
  }
}
