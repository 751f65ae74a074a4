import { ClientState, type Client, type Room } from "@colyseus/core";
import { internalsOf } from "./internals.ts";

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
