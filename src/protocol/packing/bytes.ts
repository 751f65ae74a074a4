import { CombatError } from "../../shared/combat-error.ts";

// What the packed stream is made of.
//
//   count   an unsigned varint, low 7 bits first
//   number  a count: the steps from a base, zigzagged and plus 1; or 0 and a float64 when steps cannot give it exactly
//   chars   a count for each UTF-16 code unit

export class ByteWriter {
  length = 0;
  #bytes = new Uint8Array(1024);
  #floats = new DataView(this.#bytes.buffer);

  /** Valid until the next write. */
  bytesFrom(offset: number): Uint8Array {
    return this.#bytes.subarray(offset, this.length);
  }

  byte(value: number): void {
    this.#makeRoom();
    this.#bytes[this.length++] = value;
  }

  /** Sets bits in a byte that has been written. */
  setBits(offset: number, bits: number): void {
    this.#bytes[offset]! |= bits;
  }

  count(value: number): void {
    this.#makeRoom();
    const bytes = this.#bytes;
    let { length } = this;
    for (; value >= 2 ** 31; value = Math.floor(value / 128)) bytes[length++] = (value & 127) | 128;
    let rest = value | 0;
    for (; rest > 127; rest >>= 7) bytes[length++] = rest | 128;
    bytes[length++] = rest;
    this.length = length;
  }

  /** A step is `1 / scale`. */
  number(value: number, base: number, scale = 1): void {
    // Adding 0 turns -0 into 0.
    const steps = Math.round((value - base) * scale) + 0;
    if (Math.abs(steps) < 2 ** 47 && Object.is(base + steps / scale, value)) {
      return this.count(steps < 0 ? -2 * steps : 2 * steps + 1);
    }
    this.count(0);
    this.#floats.setFloat64(this.length, value);
    this.length += 8;
  }

  chars(text: string): void {
    for (let i = 0; i < text.length; i++) this.count(text.charCodeAt(i));
  }

  /** Enough for a count and a float. */
  #makeRoom(): void {
    if (this.length + 16 <= this.#bytes.length) return;
    const bytes = new Uint8Array(this.#bytes.length * 2);
    bytes.set(this.#bytes);
    this.#bytes = bytes;
    this.#floats = new DataView(bytes.buffer);
  }
}

/** Throws `CombatError` rather than read past the end. */
export class ByteReader {
  readonly #bytes: Uint8Array;
  #offset = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get isAtEnd(): boolean {
    return this.#offset >= this.#bytes.length;
  }

  byte(): number {
    return this.#bytes[this.#offset++] ?? this.fail("it ends early");
  }

  count(): number {
    let value = 0;
    for (let weight = 1; weight < 2 ** 49; weight *= 128) {
      const byte = this.byte();
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
    return this.fail("bad number");
  }

  number(base: number, scale = 1): number {
    const head = this.count();
    if (head !== 0) return base + (head % 2 === 1 ? (head - 1) / 2 : -head / 2) / scale;
    if (this.#offset + 8 > this.#bytes.length) this.fail("it ends early");
    const value = new DataView(this.#bytes.buffer, this.#bytes.byteOffset).getFloat64(this.#offset);
    this.#offset += 8;
    return value;
  }

  chars(length: number): string {
    let text = "";
    for (let left = length; left > 0; left--) text += String.fromCharCode(this.count());
    return text;
  }

  fail(problem: string): never {
    throw new CombatError(`Cannot read the packed events at byte ${this.#offset}: ${problem}.`);
  }
}
