import type { Client, InputAPI, Room } from "@colyseus/core";
import type { ChangeTree, Iterator, Schema, StateView } from "@colyseus/schema";

// The private parts of a Colyseus room that the plugin uses. `compatibility.ts` checks that they are there.

interface RoomInternals {
  /** Made by `defineInput`. */
  _inputController: InputController | undefined;
  /** Has an encoder only while the room's state is a schema. */
  _serializer: Partial<SerializerInternals> | undefined;
  setSerializer: (serializer: SerializerInternals) => void;
  /** Runs a new connection's `onAuth` and `onJoin`, or its `onReconnect`. */
  _onJoin: (client: Client, ...rest: unknown[]) => Promise<void>;
  /** Takes a client out of `clients`, however its connection ends, and runs `onDrop` or `onLeave`. */
  _onLeave: (client: Client, code?: number) => Promise<void>;
}

export interface InputController {
  readonly api: InputAPI<unknown>;
  readonly options: {
    readonly ctor: new () => object;
    readonly bufferMaxSize: number;
    readonly tickRate?: number;
  };
}

export interface SerializerInternals {
  encoder: EncoderInternals;
  fullEncodeBuffer: Uint8Array;
  getFullState: (client?: Client, timing?: unknown) => Uint8Array;
  /** Makes an encoder for a state that has been assigned to the room. */
  reset: (state: Schema) => void;
}

export interface EncoderInternals {
  readonly state: Schema;
  readonly hasChanges: boolean;
  readonly root: {
    nextUniqueId: number;
    readonly changeTrees: Record<number, ChangeTree>;
    readonly refCount: Record<number, number>;
  };
  sharedBuffer: Uint8Array;
  encodeView: (view: StateView, sharedOffset: number, it: Iterator) => Uint8Array;
  _resizeBuffer: (buffer: Uint8Array, neededLength: number) => Uint8Array;
}

export function internalsOf(room: Room): RoomInternals {
  return room as unknown as RoomInternals;
}
