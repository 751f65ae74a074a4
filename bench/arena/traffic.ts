import { Protocol } from "@colyseus/core";
import type { Room } from "@colyseus/sdk";
import { EVENTS, type EventBatch } from "../../src/protocol/messages.ts";

export const MESSAGE_TYPES = ["Patch", "Batch", "Empty batch", "Reply", "Other"] as const;
export type MessageType = (typeof MESSAGE_TYPES)[number];

/** The other bits of a message's first byte are flags. */
const CODE_MASK = 0x1f;

/** Reports each message that a client is sent. Its bytes leave out the headers of WebSocket and TCP. */
export function watchTraffic(room: Room, report: (type: MessageType, bytes: number) => void): void {
  // The SDK listened to the socket first, so it has handed over a batch by the time that its bytes are seen here.
  let batch: EventBatch | undefined;
  room.onMessage(EVENTS, (received: EventBatch) => (batch = received));
  const { ws } = room.connection.transport as unknown as { ws: WebSocket };
  ws.addEventListener("message", ({ data }) => {
    const bytes = new Uint8Array(data as ArrayBuffer);
    report(typeOf(bytes[0]! & CODE_MASK, batch), bytes.length);
    batch = undefined;
  });
}

function typeOf(code: number, batch: EventBatch | undefined): MessageType {
  if (batch) return batch.to >= batch.from || batch.notices ? "Batch" : "Empty batch";
  if (code === Protocol.ROOM_STATE_PATCH) return "Patch";
  return code === Protocol.ROOM_RESPONSE ? "Reply" : "Other";
}
