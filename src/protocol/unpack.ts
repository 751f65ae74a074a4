import { CombatError } from "./combat-error.ts";
import { EVENT_SHAPES, type FieldKind } from "./event-fields.ts";
import type { CombatEvent } from "./events.ts";
import { ANGLE_SCALE, LENGTH_SCALE } from "./precision.ts";

// Packing version 1. Everything is made of counts: unsigned varints, low 7 bits first.
//
//   batch   version, number of events, events
//   event   [SEQ_JUMP, seq] when events were omitted; type code; `at`, from the `at` before it;
//           a bit for each optional field that is present; the fields, as in `event-fields.ts`
//   number  steps from a base, zigzagged and plus 1; or 0 and a float64 when steps cannot give it exactly
//   text    2 × index + 1 of a text seen earlier in the batch; or 2 × length and its UTF-16 code units

export const PACKING_VERSION = 1;
export const SEQ_JUMP = 127;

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
    if (version !== PACKING_VERSION) this.#fail(`packing version ${version} is not known to this client`);
    const events: CombatEvent[] = [];
    for (let left = this.#count(), seq = from; left > 0; left--, seq++) {
      let code = this.#count();
      if (code === SEQ_JUMP) {
        seq = this.#number(seq);
        code = this.#count();
      }
      const { type, fields } = EVENT_SHAPES[code] ?? this.#fail(`${code} is no event type`);
      const event: Record<string, unknown> = { type, seq, at: (this.#at = this.#number(this.#at)) };
      const present = this.#count();
      for (const { name, kind, bit } of fields)
        if (bit === 0 || present & bit) event[name] = this.#field(kind);
      events.push(event as unknown as CombatEvent);
    }
    if (this.#offset < this.#bytes.length) this.#fail("there are bytes after the last event");
    return events;
  }

  #field(kind: FieldKind): unknown {
    switch (kind) {
      case "text":
        return this.#text();
      case "number":
        return this.#number(0);
      case "id":
        return (this.#id = this.#number(this.#id));
      case "time":
        return this.#number(this.#at);
      case "length":
        return this.#number(0, LENGTH_SCALE);
      case "angle":
        return this.#number(0, ANGLE_SCALE);
      case "boolean":
        return this.#count() !== 0;
      case "flag":
        return true;
      case "point":
        return { x: this.#field("length"), y: this.#field("length") };
      case "texts":
      case "times": {
        const items = [];
        for (let left = this.#count(); left > 0; left--)
          items.push(this.#field(kind === "texts" ? "text" : "time"));
        return items;
      }
    }
  }

  #text(): string {
    const head = this.#count();
    if (head % 2 === 1)
      return this.#texts[(head - 1) / 2] ?? this.#fail("a text is referred to but not given");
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
    return Number.isFinite(value) ? value : this.#fail("a number is not finite");
  }

  #count(): number {
    let value = 0;
    for (let weight = 1; weight < 2 ** 49; weight *= 128) {
      const byte = this.#bytes[this.#offset++] ?? this.#fail("it ends early");
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
    return this.#fail("a number is too long");
  }

  #fail(problem: string): never {
    throw new CombatError(`Cannot read the packed events at byte ${this.#offset}: ${problem}.`);
  }
}
