import { CombatError } from "../shared/combat-error.ts";
import { EVENT_SHAPES } from "./event-shapes.ts";
import type { CombatEvent } from "./events.ts";
import { ANGLE_SCALE, LENGTH_SCALE } from "./precision.ts";
import { ANGLE, BOOLEAN, FLAG, ID, LENGTH, TEXT, TIME, type Shape } from "./shape.ts";

// Packing version 1. Everything is made of counts: unsigned varints, low 7 bits first.
//
//   batch   version, number of events, events
//   event   [SEQ_JUMP, seq] when events were omitted; head; [`at`, from the `at` before it] if it differs;
//           the fields, as in `event-shapes.ts`
//   head    4 bits of type code, the NEW_TIME bit, and a bit for each optional field that is present
//   number  steps from a base, zigzagged and plus 1; or 0 and a float64 when steps cannot give it exactly
//   text    2 × index + 1 of a text seen earlier in the batch; or 2 × length and its UTF-16 code units

export const PACKING_VERSION = 1;
export const SEQ_JUMP = 15;
export const NEW_TIME = 16;
export const PRESENT_SHIFT = 5;

/** `from` and `now` are those of the batch. Throws `CombatError` if the bytes are not a whole batch. */
export function unpack(bytes: Uint8Array, from: number, now: number): CombatEvent[] {
  return new Unpacker(bytes, now).batch(from);
}

class Unpacker {
  readonly #bytes: Uint8Array;
  #offset = 0;
  readonly #texts: string[] = [];
  #at: number;
  #id = 0;

  constructor(bytes: Uint8Array, now: number) {
    this.#bytes = bytes;
    this.#at = now;
  }

  batch(from: number): CombatEvent[] {
    const version = this.#count();
    if (version !== PACKING_VERSION) this.#fail(`unknown packing version ${version}`);
    const events: CombatEvent[] = [];
    for (let left = this.#count(), seq = from; left > 0; left--, seq++) {
      let head = this.#count();
      if (head === SEQ_JUMP) {
        seq = this.#number(seq);
        head = this.#count();
      }
      const [type, shape] = EVENT_SHAPES[head % NEW_TIME] ?? this.#fail("unknown type");
      if (head & NEW_TIME) this.#at = this.#number(this.#at);
      events.push(this.#value(shape, { type, seq, at: this.#at }, head >> PRESENT_SHIFT) as CombatEvent);
    }
    if (this.#offset < this.#bytes.length) this.#fail("it goes on after the end");
    return events;
  }

  #value(shape: Shape, into?: Record<string, unknown>, present = 0): unknown {
    if (shape === TEXT) return this.#text();
    if (shape === FLAG) return true;
    if (shape === BOOLEAN) return this.#count() > 0;
    if (shape === ID) return (this.#id = this.#number(this.#id));
    if (typeof shape === "number") {
      return this.#number(
        shape === TIME ? this.#at : 0,
        shape === LENGTH ? LENGTH_SCALE : shape === ANGLE ? ANGLE_SCALE : 1,
      );
    }
    if (Array.isArray(shape)) {
      const items = [];
      for (let left = this.#count(); left > 0; left--) items.push(this.#value(shape[0]));
      return items;
    }
    into ??= {};
    for (const { name, shape: part, bit } of shape.fields)
      if (bit === 0 || present & bit) into[name] = this.#value(part);
    return into;
  }

  #text(): string {
    const head = this.#count();
    if (head % 2 === 1) return this.#texts[(head - 1) / 2] ?? this.#fail("unknown text");
    let text = "";
    for (let left = head / 2; left > 0; left--) text += String.fromCharCode(this.#count());
    this.#texts.push(text);
    return text;
  }

  #number(base: number, scale = 1): number {
    const head = this.#count();
    if (head !== 0) return base + (head % 2 === 1 ? (head - 1) / 2 : -head / 2) / scale;
    if (this.#offset + 8 > this.#bytes.length) this.#fail("it ends early");
    const value = new DataView(this.#bytes.buffer, this.#bytes.byteOffset).getFloat64(this.#offset);
    this.#offset += 8;
    return Number.isFinite(value) ? value : this.#fail("bad number");
  }

  #count(): number {
    let value = 0;
    for (let weight = 1; weight < 2 ** 49; weight *= 128) {
      const byte = this.#bytes[this.#offset++] ?? this.#fail("it ends early");
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
    return this.#fail("bad number");
  }

  #fail(problem: string): never {
    throw new CombatError(`Cannot read the packed events at byte ${this.#offset}: ${problem}.`);
  }
}
