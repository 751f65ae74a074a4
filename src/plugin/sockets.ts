import { ClientState, Protocol, type Client, type Room } from "@colyseus/core";
import { uwsBacklogOf } from "./backpressure.ts";
import { internalsOf } from "./internals.ts";
import { wrap } from "./wrap.ts";

/** The bytes that the socket has been given and has not yet sent. */
export function backlogOf(client: Client): number {
  return (client.ref as { bufferedAmount?: number } | undefined)?.bufferedAmount || uwsBacklogOf(client);
}

/** The latest patch and its copy. All clients are sent a patch in turn, so they share one copy of it. */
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

const SOCKET_OPEN = 1;

/** Patches the room ahead of time, so that a client whose connection is about to be closed gets the latest events and changes. */
export function sendLastPatch(room: Room, client: Client): void {
  if (client.state !== ClientState.JOINED || Reflect.get(client, "readyState") !== SOCKET_OPEN) return;
  // Every event changes the state's `seq`, so closing many connections at once sends one patch.
  if (!internalsOf(room)._serializer?.encoder?.hasChanges) return;
  // In a room with no timestep a patch ticks the clock, which would run the timer that is closing the room a second time.
  const clock: { tick: unknown } = room.clock;
  const { tick } = clock;
  clock.tick = () => {};
  try {
    room.broadcastPatch();
  } finally {
    clock.tick = tick;
  }
}
