import { ClientState, Protocol, enqueueClientRaw, getMessageBytes, type Room } from "@colyseus/core";
import { Room as SdkRoom } from "@colyseus/sdk";

// A real room and real SDK clients, with a function call where the socket would be. This is the only file
// that does what the matchmaker and the transport would, so it is the only one that uses their private parts.

/** The room has no timers: the caller steps it and calls `broadcastPatch`. */
export async function createOffline<R extends Room>(room: R): Promise<R> {
  room.autoDispose = false;
  room["__init"]();
  // With no timestep, turning patches off starts a clock timer instead.
  room.setTimestep(() => {});
  room.patchRate = null;
  room.setTimestep();
  await room.onCreate?.({});
  return room;
}

/** The server's side of a connection, once it has been seated. */
export async function seat(room: Room, sessionId: string, send: (bytes: Uint8Array) => void) {
  const client = {
    sessionId,
    reconnectionToken: `token-${sessionId}`,
    state: ClientState.JOINING,
    _enqueuedMessages: [],
    raw: send,
    enqueueRaw: (bytes: Uint8Array) => enqueueClientRaw(client as never, bytes),
  };
  const inputs = room["_inputController"];
  inputs?.allocate(client as never);
  room.clients.push(client as never);
  inputs?.register(sessionId, client as never);
  await room.onJoin?.(client as never);
  const serializer = room["_serializer"];
  send(
    getMessageBytes[Protocol.JOIN_ROOM](
      client.reconnectionToken,
      serializer.id,
      serializer.handshake?.(),
      inputs?.handshakeSections(),
    ),
  );
  return {
    receive: (bytes: Uint8Array) => room["_onMessage"](client as never, Buffer.from(bytes)),
    leave: () => void room.clients.delete(client as never),
  };
}

/** The client's side of a connection. */
export function sdkRoom(sessionId: string, send: (bytes: Uint8Array) => void) {
  const room = new SdkRoom("offline");
  room.sessionId = sessionId;
  room.connection = { isOpen: true, send } as never;
  return { room, receive: (bytes: Uint8Array) => room["onMessageCallback"]({ data: bytes } as never) };
}
