import type { Room } from "@colyseus/sdk";

/** How long to hold a message that is sent or received at `now`, in real ms. */
export type Delay = (now: number) => number;

/** Holds up a room's socket traffic in both directions. As over TCP, no message overtakes another. */
export function delayTraffic({ connection }: Pick<Room, "connection">, delay: Delay): void {
  const incoming = new DelayLine(delay);
  const outgoing = new DelayLine(delay);
  const { onmessage, onclose } = connection.events;
  const send = connection.send.bind(connection);

  connection.events.onmessage = (event: unknown) => incoming.push(() => onmessage?.(event));
  connection.send = (data) => {
    // The SDK writes its next message into the same buffer.
    const copy = Uint8Array.from(data);
    outgoing.push(() => connection.isOpen && send(copy));
  };
  connection.events.onclose = (event: unknown) => {
    incoming.clear();
    outgoing.clear();
    onclose?.(event);
  };
}

class DelayLine {
  readonly #delay: Delay;
  #queue: { readonly dueAt: number; readonly deliver: () => void }[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(delay: Delay) {
    this.#delay = delay;
  }

  push(deliver: () => void): void {
    const now = performance.now();
    this.#queue.push({ dueAt: now + this.#delay(now), deliver });
    this.#drain();
  }

  clear(): void {
    this.#queue = [];
  }

  #drain(): void {
    while (this.#queue[0] && this.#queue[0].dueAt <= performance.now()) this.#queue.shift()!.deliver();
    clearTimeout(this.#timer);
    const [next] = this.#queue;
    if (next) this.#timer = setTimeout(() => this.#drain(), Math.ceil(next.dueAt - performance.now()));
  }
}
