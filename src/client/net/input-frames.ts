import type { InputHandle } from "@colyseus/sdk";
import type { InputInfo } from "../../protocol/notices.ts";
import { guarded } from "../../shared/callbacks.ts";
import { CombatError } from "../../shared/combat-error.ts";
import { MAX_SAVED_MS, type InputFrame } from "../../shared/movement/movement.ts";
import { linkTo } from "./room-link.ts";
import { isOffline, type JoinedRoom } from "./room.ts";

/** How many of the latest frames are kept for replaying. */
const KEPT = 512;

/** By schema type, an array that rounds a number as the wire does. The server's `step` gets the rounded number. */
const ROUNDERS: Record<string, Record<number, number> | undefined> = {
  int8: new Int8Array(1),
  uint8: new Uint8Array(1),
  int16: new Int16Array(1),
  uint16: new Uint16Array(1),
  int32: new Int32Array(1),
  uint32: new Uint32Array(1),
  float32: new Float32Array(1),
};

type Handle = InputHandle<Record<string, unknown>>;

/** Sends the player's input through Colyseus's own channel, at the room's rate, and keeps what it has sent. */
export class InputFrames {
  readonly #room: JoinedRoom;
  readonly #read: () => unknown;
  readonly #onError: (error: unknown) => void;
  /** Undefined until the first frame is due, because the SDK throws if the room has no inputs. */
  #handle: Handle | undefined;
  readonly #kept = new Map<number, InputFrame>();
  /** How much of the latest frame has been drawn, from 0 to 1. */
  #share = 1;
  #clock = -Infinity;
  #isClosed = false;

  constructor(room: JoinedRoom, input: () => unknown, onError: (error: unknown) => void) {
    const link = linkTo(room);
    if (link.sendsFrames)
      throw new CombatError(
        "movement: another view of this room sends its input frames. Dispose of that view first, or give this one no `movement`.",
      );
    link.sendsFrames = true;
    this.#room = room;
    this.#read = guarded("input", input, onError);
    this.#onError = onError;
  }

  /** A number that changes when the connection drops. Frames are then counted from 0 again. */
  get epoch(): number {
    return this.#handle?.epoch ?? 0;
  }

  /** How many frames the latest patch includes. */
  get acknowledged(): number {
    return this.#open()?.lastProcessed ?? 0;
  }

  /** How many frames have been drawn. A frame is sent first, and then drawn over its length. */
  get drawn(): number {
    return this.#sent - 1 + this.#share;
  }

  /** The value of `frame` for a command that is given now. */
  get place(): number {
    return this.#sent + Math.min(Math.floor(this.#share * 100), 99) / 100;
  }

  get #sent(): number {
    return this.#handle?.sentCount ?? 0;
  }

  /** Frames are numbered from 0. Undefined for one that this view did not send, or has forgotten. */
  at(frame: number): InputFrame | undefined {
    return this.#kept.get(frame);
  }

  /**
   * Sends the input frames that are due. Call this in each of the view's frames while the client drives a unit. `clock`
   * is in ms.
   */
  send(clock: number, stepMs: number, info: InputInfo): void {
    const handle = this.#open();
    const elapsedMs = Math.max(clock - this.#clock, 0);
    this.#clock = clock;
    // After a longer gap, as in a hidden tab, the server has filled the frames in.
    this.#share = elapsedMs > MAX_SAVED_MS ? 1 : this.#share + elapsedMs / stepMs;
    if (!handle || isOffline(this.#room)) this.#share = Math.min(this.#share, 1);
    else if (this.#share >= 1) this.#sendDue(handle, info);
  }

  close(): void {
    if (!this.#isClosed) linkTo(this.#room).sendsFrames = false;
    this.#isClosed = true;
  }

  #sendDue(handle: Handle, info: InputInfo): void {
    // Waiting commands leave first, so that each reaches the server before the frames that follow it.
    linkTo(this.#room).outbox.flush();
    const frame = this.#frameOf(this.#read(), info, handle.data);
    for (; this.#share >= 1; this.#share--) {
      this.#kept.set(handle.sentCount, frame);
      this.#kept.delete(handle.sentCount - KEPT);
      handle.send();
    }
  }

  /** Writes the game's input to `data`, and returns it as the server will get it. A field that is missing or NaN has its default. */
  #frameOf(given: unknown, { blank, types }: InputInfo, data: Handle["data"]): InputFrame {
    const input = Object(given) as InputFrame;
    const names = Object.keys(blank);
    if (Object.keys(input).length > 0 && !names.some((name) => name in input))
      this.#onError(
        new CombatError(
          `input: it returned none of the fields of the room's input, which are ${names.join(", ")}`,
        ),
      );

    const frame: Record<string, unknown> = {};
    for (const name of names) {
      data[name] = asSent(input[name] ?? blank[name], types[name]!) ?? blank[name];
      frame[name] = data[name];
    }
    return frame;
  }

  #open(): Handle | undefined {
    if (this.#handle || this.#isClosed) return this.#handle;
    const handle = this.#room.input!() as Handle;
    if (handle.mode === "reliable") return (this.#handle = handle);
    this.close();
    this.#onError(
      new CombatError(
        'movement: it needs reliable input frames. Remove the call of `room.input({ mode: "unreliable" })`.',
      ),
    );
    return undefined;
  }
}

function asSent(value: unknown, type: string): unknown {
  if (type === "string") return String(value);
  if (type === "boolean") return Boolean(value);
  const rounder = ROUNDERS[type] ?? [0];
  rounder[0] = Number(value);
  return Number.isFinite(Number(value)) && Number.isFinite(rounder[0]) ? rounder[0] : undefined;
}
