import { Protocol, type Client } from "@colyseus/core";
import { uwsBacklogOf } from "./backpressure.ts";
import { wrap } from "./wrap.ts";

// What we use of the `ws` socket behind a client.

interface Socket {
  cork(): void;
  uncork(): void;
}

interface WebSocket {
  readonly bufferedAmount?: number;
  readonly _socket?: Partial<Socket> | null;
}

/** The bytes that the socket has been given and has not yet sent. */
export function backlogOf(client: Client): number {
  return (client.ref as WebSocket | undefined)?.bufferedAmount || uwsBacklogOf(client);
}

/** All clients are sent a patch in turn, so they share one copy of it. */
let latest: { readonly patch: Uint8Array; readonly copy: Uint8Array } | undefined;

/**
 * Colyseus encodes every patch into the same buffer, and `ws` keeps what it cannot send yet without copying it, so the
 * next patch would overwrite a slow client's. Whether a write will have to wait is not known until it is too late.
 * Other messages, and the patches of a room with `defineInput`, have bytes of their own and are not copied.
 */
export function copyPatches(client: Client): void {
  wrap(client, "raw", (raw, bytes, ...rest) => {
    if (bytes[0] !== Protocol.ROOM_STATE_PATCH && bytes[0] !== Protocol.ROOM_STATE)
      return raw(bytes, ...rest);
    if (latest?.patch !== bytes) latest = { patch: bytes, copy: Buffer.from(bytes) };
    raw(latest.copy, ...rest);
  });
}

const corked = new Set<Socket>();

/** All that the client is sent from now until the running code returns goes out in one system call. */
export function cork(client: Client): void {
  const socket = (client.ref as WebSocket | undefined)?._socket;
  if (!isSocket(socket) || corked.has(socket)) return;
  if (corked.size === 0) process.nextTick(uncorkAll);
  corked.add(socket);
  socket.cork();
}

function uncorkAll(): void {
  for (const socket of corked) {
    corked.delete(socket);
    socket.uncork();
  }
}

function isSocket(socket: WebSocket["_socket"]): socket is Socket {
  return socket?.cork !== undefined;
}
