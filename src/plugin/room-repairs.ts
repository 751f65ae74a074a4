import type { Room } from "@colyseus/core";
import { growBuffersAsNeeded } from "./encoder-buffers.ts";
import { internalsOf, type SerializerInternals } from "./internals.ts";
import { continueRefIds } from "./ref-ids.ts";
import { wrap } from "./wrap.ts";

/** Works round the faults of Colyseus that would corrupt a fight or slow it down, in this room alone. */
export function repairRoom(room: Room): void {
  repairEncoders(room);
  stopSecondClockTimer(room);
}

/** Each assignment to `room.state` makes a new serializer, and then a new encoder for that. */
function repairEncoders(room: Room): void {
  const internals = internalsOf(room);
  if (internals._serializer?.encoder) growBuffersAsNeeded(internals._serializer as SerializerInternals);
  wrap(internals, "setSerializer", (setSerializer, serializer) => {
    let previous = internals._serializer?.encoder;
    setSerializer(serializer);
    wrap(serializer, "reset", (reset, state) => {
      if (previous) continueRefIds(previous, state, () => (reset(state), serializer.encoder));
      else reset(state);
      previous = undefined;
      if (serializer.encoder) growBuffersAsNeeded(serializer);
    });
  });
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
