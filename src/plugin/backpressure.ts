import type { Client } from "@colyseus/core";
import { wrap } from "./wrap.ts";

// uWebSockets.js drops a message once a socket has `maxBackpressure` bytes waiting, 1 MiB by default, and its Colyseus
// transport does not check. A client that misses one patch has a wrong state for good.

interface UwsSocket {
  send: (bytes: Uint8Array, ...flags: unknown[]) => number;
  getBufferedAmount(): number;
  close(): void;
}

/** What `send` returns for a message that it has dropped. */
const DROPPED = 2;
const RETRY_MS = 20;
/** A client that is this far behind is disconnected, so that it cannot use up the server's memory. */
const MAX_QUEUED_BYTES = 16 * 2 ** 20;

const queuedBytes = new WeakMap<UwsSocket, number>();

function uwsSocketOf(client: Client): UwsSocket | undefined {
  const socket = (client.ref as { ws?: Partial<UwsSocket> } | undefined)?.ws;
  return socket?.getBufferedAmount && (socket as UwsSocket);
}

/** The bytes that are waiting for a uWebSockets.js client. Under another transport, 0. */
export function uwsBacklogOf(client: Client): number {
  const socket = uwsSocketOf(client);
  try {
    return socket ? socket.getBufferedAmount() + (queuedBytes.get(socket) ?? 0) : 0;
  } catch {
    // Every method of a closed socket throws.
    return 0;
  }
}

/** Queues the messages that uWebSockets.js would drop, and sends them in order once it has room. */
export function queueDroppedMessages(client: Client): void {
  const socket = uwsSocketOf(client);
  if (!socket) return;
  const queue: { readonly size: number; readonly send: () => number }[] = [];
  const count = (bytes: number) => queuedBytes.set(socket, (queuedBytes.get(socket) ?? 0) + bytes);

  const retry = (): void => {
    try {
      while (queue[0] && queue[0].send() !== DROPPED) count(-queue.shift()!.size);
      if (queuedBytes.get(socket)! > MAX_QUEUED_BYTES) socket.close();
      else if (queue.length > 0) setTimeout(retry, RETRY_MS).unref();
    } catch {
      // The socket has closed, and the queue is freed with it.
    }
  };

  wrap(socket, "send", (send, bytes, ...flags) => {
    if (queue.length === 0) {
      const status = send(bytes, ...flags);
      if (status !== DROPPED) return status;
      setTimeout(retry, RETRY_MS).unref();
    }
    const copy = Buffer.from(bytes);
    queue.push({ size: copy.length, send: () => send(copy, ...flags) });
    count(copy.length);
    return 0;
  });
}
