import type { Client, Room } from "@colyseus/core";
import { growBuffersAsNeeded } from "./encoder-buffers.ts";
import { internalsOf, type SerializerInternals } from "./internals.ts";
import { continueRefIds } from "./ref-ids.ts";
import { wrap } from "./wrap.ts";

/** Must call `encode`, and returns the bytes that a joining or reconnecting client is to be sent. */
type FullStateFilter = (client: Client, encode: () => Uint8Array) => Uint8Array;

/** Works round the faults of Colyseus that would corrupt a fight or slow it down, in this room alone. */
export function repairRoom(room: Room, fullStateFor: FullStateFilter): void {
  repairSerializers(room, fullStateFor);
  stopSecondClockTimer(room);
}

/** Each assignment to `room.state` makes a new serializer, and then an encoder for that. */
function repairSerializers(room: Room, fullStateFor: FullStateFilter): void {
  const internals = internalsOf(room);
  const repair = (serializer: Partial<SerializerInternals> | undefined) => {
    if (!hasEncoder(serializer)) return;
    growBuffersAsNeeded(serializer);
    wrap(serializer, "getFullState", (getFullState, client, timing) =>
      client ? fullStateFor(client, () => getFullState(client, timing)) : getFullState(),
    );
  };
  repair(internals._serializer);
  wrap(internals, "setSerializer", (setSerializer, serializer) => {
    const previous = internals._serializer?.encoder;
    setSerializer(serializer);
    wrap(serializer, "reset", (reset, state) => {
      if (previous) continueRefIds(previous, state, () => (reset(state), serializer.encoder));
      else reset(state);
      repair(serializer);
    });
  });
}

function hasEncoder(serializer: Partial<SerializerInternals> | undefined): serializer is SerializerInternals {
  return serializer?.encoder !== undefined;
}

/**
 * With patches off and no timestep yet, Colyseus ticks the clock from a timer of its own. That timer outlives the start
 * of a timestep, which then gets only a part of the time that passes. Assigning `patchRate` again stops it.
 */
function stopSecondClockTimer(room: Room): void {
  const timesteps = room as unknown as Record<
    "setTimestep" | "setFixedTimestep",
    (...args: unknown[]) => void
  >;
  for (const name of ["setTimestep", "setFixedTimestep"] as const) {
    wrap(timesteps, name, (setTimestep, ...args) => {
      setTimestep(...args);
      const { patchRate } = room;
      if (!patchRate) room.patchRate = patchRate;
    });
  }
}
