import type { Room } from "@colyseus/core";
import { sdkRoom, seat } from "./offline-room.ts";

/**
 * Joins an SDK client to an offline room, with no delay. What the server sends from then on goes to `wire.carry`,
 * which by default has the client decode it in a microtask.
 */
export async function connect(room: Room, sessionId: string) {
  const handshake: Uint8Array[] = [];
  const wire = { carry: (bytes: Uint8Array): unknown => handshake.push(bytes) };
  const server = await seat(room, sessionId, (bytes) => wire.carry(bytes));
  const { room: client, receive } = sdkRoom(sessionId, server.receive);
  wire.carry = (bytes) => receive(Uint8Array.from(bytes));
  handshake.forEach(wire.carry);
  // Not at once: the SDK starts to wait for a reply only after it has sent the request, so it would drop the reply.
  wire.carry = (bytes) => Promise.resolve(Uint8Array.from(bytes)).then(receive);
  return { client, wire, receive };
}
