import type { Client } from "@colyseus/core";

// What we use of the `ws` socket behind a client. Under another transport these do nothing.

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
  return (client.ref as WebSocket | undefined)?.bufferedAmount ?? 0;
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

/** Call it before a patch is encoded. A corked socket may hold the last one, whose buffer Colyseus uses again. */
export function uncorkAll(): void {
  for (const socket of corked) {
    corked.delete(socket);
    socket.uncork();
  }
}

function isSocket(socket: WebSocket["_socket"]): socket is Socket {
  return socket?.cork !== undefined;
}
