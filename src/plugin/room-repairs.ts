import type { Client, Room } from "@colyseus/core";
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

/**
 * Makes one room's buffers grow with its state. They start at 16 KB, and with a `StateView` Colyseus silently cuts off
 * a full state, or a view's new entries, that do not fit.
 */
export function growBuffersAsNeeded(serializer: SerializerInternals): void {
  const { encoder } = serializer;

  // Colyseus's own version logs a warning and does not tell the serializer, which goes on reading the old buffer.
  encoder._resizeBuffer = (buffer, neededLength) => {
    const grown = new Uint8Array(2 * neededLength);
    grown.set(buffer);
    if (buffer === encoder.sharedBuffer) encoder.sharedBuffer = grown;
    if (buffer === serializer.fullEncodeBuffer) serializer.fullEncodeBuffer = grown;
    return grown;
  };

  // `encodeView` cannot start again after an overflow, because it clears the view's changes. So they are kept for it.
  wrap(encoder, "encodeView", (encodeView, view, sharedOffset, it) => {
    const { changes } = view;
    if (changes.size === 0) return encodeView(view, sharedOffset, it);
    const start = it.offset;
    changes.clear = keepChanges;
    try {
      for (;;) {
        const capacity = encoder.sharedBuffer.length;
        const patch = encodeView(view, sharedOffset, it);
        if (it.offset <= capacity) return patch;
        it.offset = start;
      }
    } finally {
      Reflect.deleteProperty(changes, "clear");
      changes.clear();
    }
  });
}

function keepChanges(): void {}
