import type { CombatEvent } from "../../events.ts";
import {
  ANGLE,
  BOOLEAN,
  FLAG,
  ID,
  LENGTH,
  NUMBER,
  TEXT,
  TIME,
  type Shape,
  type Struct,
} from "../../shape.ts";
import { ByteReader } from "../bytes.ts";
import {
  ANGLE_SCALE,
  EVENT_SHAPES,
  LENGTH_SCALE,
  NEW_TIME,
  PACKING_VERSION,
  PRESENT_SHIFT,
  SEQ_JUMP,
} from "./format.ts";

/**
 * Reads packing 1 as a view of release 0.1 does, which is what the writer is tested against. `from` and `now` are
 * those of the batch. Throws `CombatError` if the bytes are not a whole batch.
 */
export function unpack(bytes: Uint8Array, from: number, now: number): CombatEvent[] {
  return new Unpacker(bytes, now).batch(from);
}

class Unpacker {
  readonly #in: ByteReader;
  readonly #texts: string[] = [];
  #at: number;
  #id = 0;

  constructor(bytes: Uint8Array, now: number) {
    this.#in = new ByteReader(bytes);
    this.#at = now;
  }

  batch(from: number): CombatEvent[] {
    const input = this.#in;
    const version = input.count();
    if (version !== PACKING_VERSION) input.fail(`unknown packing version ${version}`);
    const events: unknown[] = [];
    for (let left = input.count(), seq = from; left > 0; left--, seq++) {
      let head = input.count();
      if (head === SEQ_JUMP) {
        seq = this.#number(seq);
        head = input.count();
      }
      const [type, shape] = EVENT_SHAPES[head % NEW_TIME] ?? input.fail("unknown type");
      if (head & NEW_TIME) this.#at = this.#number(this.#at);
      events.push(this.#struct(shape, { type, seq, at: this.#at }, head >> PRESENT_SHIFT));
    }
    if (!input.isAtEnd) input.fail("it goes on after the end");
    return events as CombatEvent[];
  }

  /** `present` has a bit for each optional field, the first lowest. */
  #struct({ fields }: Struct, into: Record<string, unknown>, present: number): object {
    for (const { name, shape, optional } of fields) {
      if (!optional || present & 1) into[name] = this.#value(shape);
      if (optional) present >>= 1;
    }
    return into;
  }

  #value(shape: Shape): unknown {
    switch (shape) {
      case TEXT:
        return this.#text();
      case NUMBER:
        return this.#number(0);
      case ID:
        return (this.#id = this.#number(this.#id));
      case TIME:
        return this.#number(this.#at);
      case LENGTH:
        return this.#number(0, LENGTH_SCALE);
      case ANGLE:
        return this.#number(0, ANGLE_SCALE);
      case BOOLEAN:
        return this.#in.count() > 0;
      case FLAG:
        return true;
    }
    if (!Array.isArray(shape)) return this.#struct(shape as Struct, {}, 0);
    const items = [];
    for (let left = this.#in.count(); left > 0; left--) items.push(this.#value(shape[0]));
    return items;
  }

  #text(): string {
    const head = this.#in.count();
    if (head % 2 === 1) return this.#texts[(head - 1) / 2] ?? this.#in.fail("unknown text");
    const text = this.#in.chars(head / 2);
    this.#texts.push(text);
    return text;
  }

  #number(base: number, scale = 1): number {
    const value = this.#in.number(base, scale);
    return Number.isFinite(value) ? value : this.#in.fail("bad number");
  }
}
