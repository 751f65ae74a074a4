import { EVENT_SHAPES } from "./event-shapes.ts";
import type { CombatEvent } from "./events.ts";

import { ANGLE_SCALE, LENGTH_SCALE } from "./precision.ts";
import { ANGLE, BOOLEAN, FLAG, ID, LENGTH, NUMBER, TEXT, TIME, type Shape, type Struct } from "./shape.ts";
import { NEW_TIME, PACKING_VERSION, PRESENT_SHIFT, SEQ_JUMP } from "./unpack.ts";

const CODES = new Map(EVENT_SHAPES.map(([type], code) => [type, code]));

/** Packs events without loss. `unpack.ts` describes the format. */
export class Packer {
  #bytes = new Uint8Array(1024);
  #floats = new DataView(this.#bytes.buffer);
  #length = 0;
  readonly #texts = new Map<string, number>();
  #at = 0;
  #id = 0;

  /** `from` and `now` are those of the batch. The result is valid until the next call. */
  pack(events: readonly CombatEvent[], from: number, now: number): Uint8Array {
    this.#length = 0;
    this.#texts.clear();
    this.#at = now;
    this.#id = 0;
    this.#count(PACKING_VERSION);
    this.#count(events.length);
    let seq = from;
    for (const event of events) {
      this.#event(event, seq);
      seq = event.seq + 1;
    }
    return this.#bytes.subarray(0, this.#length);
  }

  #event(event: CombatEvent, expectedSeq: number): void {
    const code = CODES.get(event.type)!;
    const [, shape] = EVENT_SHAPES[code]!;
    const values = event as unknown as Record<string, unknown>;
    if (event.seq !== expectedSeq) {
      this.#count(SEQ_JUMP);
      this.#number(event.seq, expectedSeq);
    }
    let present = 0;
    for (const { name, bit } of shape.fields) if (bit !== 0 && values[name] !== undefined) present |= bit;
    const isNewTime = !Object.is(event.at, this.#at);
    this.#count(code | (isNewTime ? NEW_TIME : 0) | (present << PRESENT_SHIFT));
    if (isNewTime) this.#number(event.at, this.#at);
    this.#at = event.at;
    this.#value(shape, event, present);
  }

  #value(shape: Shape, value: unknown, present = 0): void {
    switch (shape) {
      case TEXT:
        return this.#text(value as string);
      case NUMBER:
        return this.#number(value as number, 0);
      case ID:
        this.#number(value as number, this.#id);
        this.#id = value as number;
        return;
      case TIME:
        return this.#number(value as number, this.#at);
      case LENGTH:
        return this.#number(value as number, 0, LENGTH_SCALE);
      case ANGLE:
        return this.#number(value as number, 0, ANGLE_SCALE);
      case BOOLEAN:
        return this.#count(value ? 1 : 0);
      case FLAG:
        return;
    }
    if (Array.isArray(shape)) {
      this.#count((value as unknown[]).length);
      for (const item of value as unknown[]) this.#value(shape[0], item);
    } else {
      for (const { name, shape: part, bit } of (shape as Struct).fields) {
        if (bit === 0 || present & bit) this.#value(part, (value as Record<string, unknown>)[name]);
      }
    }
  }

  #text(text: string): void {
    const index = this.#texts.get(text);
    if (index !== undefined) return this.#count(index * 2 + 1);
    this.#texts.set(text, this.#texts.size);
    this.#count(text.length * 2);
    for (let i = 0; i < text.length; i++) this.#count(text.charCodeAt(i));
  }

  #number(value: number, base: number, scale = 1): void {
    const steps = Math.round((value - base) * scale) + 0;
    if (Math.abs(steps) < 2 ** 47 && Object.is(base + steps / scale, value)) {
      return this.#count(steps < 0 ? -2 * steps : 2 * steps + 1);
    }
    this.#count(0);
    this.#floats.setFloat64(this.#length, value);
    this.#length += 8;
  }

  /** Also leaves room for a float after it. */
  #count(value: number): void {
    if (this.#length + 16 > this.#bytes.length) this.#grow();
    for (; value > 127; value = Math.floor(value / 128)) this.#bytes[this.#length++] = (value & 127) | 128;
    this.#bytes[this.#length++] = value;
  }

  #grow(): void {
    const bytes = new Uint8Array(this.#bytes.length * 2);
    bytes.set(this.#bytes);
    this.#bytes = bytes;
    this.#floats = new DataView(bytes.buffer);
  }
}
